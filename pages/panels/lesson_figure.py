"""What a lesson's step shows: a figure of the registry, or a panel that only the app has."""

from collections.abc import Callable

from gdssl_core.figures.registry import chosen_figure
from gdssl_core.lessons.expressions import Scenes
from gdssl_core.lessons.steps import Step
from gdssl_core.scene import Scene
from pages.panels import point_equations, result_files, sketch, terms, theorems
from pages.parts import figures, lesson_text

_PANELS: dict[str, Callable[[Scene], None]] = {
    "learner": point_equations.show,
    "theory": theorems.show,
    "draw": lambda _: sketch.show(),
    "take_away": result_files.show,
    "glossary": lambda _: terms.show(),
}


def show(name: str, scene: Scene) -> None:
    name = chosen_figure(name, scene)
    if name in _PANELS:
        _PANELS[name](scene)
    else:
        figures.show(name, scene)


def of_screen(step: Step, phase: str, scenes: Scenes | None) -> None:
    """The screen's figure, or else the step's image, or nothing on a slide of text."""
    if scenes and (name := step.screen(phase)[1]):
        show(name, scenes.now)
    elif step.image:
        lesson_text.image(step.image)
    else:
        lesson_text.no_picture()
