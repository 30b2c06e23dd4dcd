"""The learner alone, the teacher and the taught learner, side by side."""

from gdssl_core.figures.viewers import explorer
from gdssl_core.scene import Scene
from pages.parts import display


def show(scene: Scene) -> None:
    display.viewer(lambda: explorer.overview(scene), "overview")
