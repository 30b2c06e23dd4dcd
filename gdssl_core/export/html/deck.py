"""A deck of lessons as one page of slides, which a browser prints to PDF with its figures."""

from collections.abc import Callable, Sequence
from operator import attrgetter

from gdssl_core.browser.bundles import style_sheet
from gdssl_core.common import progress
from gdssl_core.common.errors import InputError
from gdssl_core.export.html.frame import single_file
from gdssl_core.figures import registry
from gdssl_core.figures.blocks import Figure, stored_spec
from gdssl_core.figures.viewer.encoding import Spec
from gdssl_core.lessons.expressions import Scenes
from gdssl_core.lessons.steps import Lesson, Step
from gdssl_core.scene import Scene


def _words(step: Step, phase: str, scenes: Scenes) -> list[Spec]:
    """Each has HTML under its one key: "text", "question", or the "choices" of a list."""
    if phase == "explain" and step.explanation:
        return [{"text": step.explanation.text.to_html(scenes)}]
    text = {"text": step.text.to_html(scenes)}
    if step.challenge:
        goal = {"question": step.challenge.goal.to_html(scenes)}
        return [text, goal, {"text": step.result.to_html(scenes)}]
    question = {"question": step.question.to_html(step.scenes(step.scene))}
    if phase == "ask":
        return [text, question, {"choices": [option.words.html for option in step.choices]}]
    texts = [f"Answer: {step.answer(write=attrgetter('words.html'))}", step.result.to_html(scenes)]
    if step.claims.holds(scenes):
        texts.append(step.why.to_html(scenes))
    return [question, *({"text": text} for text in texts)]


def deck_page(
    lessons: Sequence[Lesson],
    *,
    with_notes: bool = False,
    draw: Callable[[str, Scene], Figure] = registry.draw,
) -> bytes:
    """A slide for each screen of each lesson. An assignment gives its first variant, unsolved."""
    screens = [(lesson, *screen) for lesson in lessons for screen in lesson.screens]
    slides, has_charts = [], False
    for lesson, number, phase in progress.counted(screens, len(screens), "Slides"):
        step = lesson.steps[number - 1].with_variant(0)
        link, name = step.screen(phase)
        try:
            scenes = step.scenes(link)
            figure = draw(name, scenes.now) if name else Figure([])
            words = _words(step, phase, scenes)
        except InputError as error:
            raise InputError(f'{lesson.title}, step {number} ("{step.title}"): {error}') from error
        has_charts = has_charts or figure.has_charts
        has_notes = with_notes and phase == step.phases[-1] and not lesson.is_assignment
        slides.append(
            {
                "lesson": lesson.title,
                "title": step.title,
                "words": words,
                "notes": step.notes if has_notes else "",
                "figure": stored_spec(figure) if name else None,
                "image": step.image.html if step.image and not name else "",
            }
        )
    return single_file(
        "deck",
        "Slides",
        {"slides": slides},
        with_plotly=has_charts,
        own_style=style_sheet("deck.css"),
    )
