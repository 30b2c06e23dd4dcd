"""The lecture's methods that work on features, played round by round."""

from gdssl_core.figures.viewers import rounds
from gdssl_core.scene import Scene
from pages.parts import display


def self_training(scene: Scene) -> None:
    display.viewer(lambda: rounds.self_training(scene), "self-training")


def co_training(scene: Scene) -> None:
    display.viewer(lambda: rounds.co_training(scene), "co-training")


def low_density(scene: Scene) -> None:
    method = scene.settings.density_method
    display.viewer(lambda: rounds.low_density(scene, method), "low-density")
