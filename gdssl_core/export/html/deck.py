"""A deck of lessons as one page of slides, which a browser prints to PDF with its figures."""

from collections.abc import Callable, Sequence

from gdssl_core.browser.bundles import style_sheet
from gdssl_core.common import progress
from gdssl_core.common.errors import InputError
from gdssl_core.export.html.frame import single_file
from gdssl_core.figures import registry
from gdssl_core.figures.blocks import Figure, stored_spec
from gdssl_core.figures.viewer.encoding import Spec
from gdssl_core.lessons.expressions import Scenes
from gdssl_core.lessons.steps import Lesson, Step
from gdssl_core.lessons.texts import Template
from gdssl_core.scene import Scene


def _words(step: Step, phase: str, scenes: Scenes) -> list[Spec]:
    """Each has its kind as its one key: "text", "bold", or the "choices" of a list."""

    def filled(template: Template, numbers_from: Scenes = scenes) -> str:
        return "".join(template.fill(numbers_from))

    if phase == "explain" and step.explanation:
        return [{"text": filled(step.explanation.text)}]
    if step.challenge:
        goal = {"bold": filled(step.challenge.goal)}
        return [{"text": filled(step.text)}, goal, {"text": filled(step.result)}]
    question = {"bold": filled(step.question, step.scenes(step.scene))}
    if phase == "ask":
        choices = [option.text for option in step.choices]
        return [{"text": filled(step.text)}, question, {"choices": choices}]
    texts = [f"Answer: {step.answer()}", filled(step.result)]
    if step.claims.holds(scenes):
        texts.append(filled(step.why))
    return [question, *({"text": text} for text in texts)]


def deck_page(
    lessons: Sequence[Lesson],
    *,
    with_notes: bool = False,
    draw: Callable[[str, Scene], Figure] = registry.draw,
) -> bytes:
    """A slide for each screen of each lesson."""
    screens = [(lesson, *screen) for lesson in lessons for screen in lesson.screens]
    slides, has_charts = [], False
    for lesson, number, phase in progress.counted(screens, len(screens), "Slides"):
        step = lesson.steps[number - 1]
        link, name = step.screen(phase)
        try:
            scenes = step.scenes(link)
            figure, words = draw(name, scenes.now), _words(step, phase, scenes)
        except InputError as error:
            raise InputError(f'{lesson.title}, step {number} ("{step.title}"): {error}') from error
        has_charts = has_charts or figure.has_charts
        slides.append(
            {
                "lesson": lesson.title,
                "title": step.title,
                "words": words,
                "notes": step.notes if with_notes and phase == step.phases[-1] else "",
                "figure": stored_spec(figure),
            }
        )
    return single_file(
        "deck",
        "Slides",
        {"slides": slides},
        with_plotly=has_charts,
        own_style=style_sheet("deck.css"),
    )
