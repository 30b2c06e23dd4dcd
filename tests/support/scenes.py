"""A scene that is quick to solve."""

from gdssl_core.scene.settings import Settings

SMALL = Settings(dataset="moons", size=150, classes=3, labels_per_class=3)
