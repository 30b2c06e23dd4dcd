"""The teacher's and the learner's graphs, side by side."""

from gdssl_core.figures.viewers import explorer
from gdssl_core.scene import Scene
from pages.parts import display


def show(scene: Scene) -> None:
    original = scene.settings.original_coordinates
    display.viewer(lambda: explorer.both_graphs(scene, original=original), "graphs")
