"""One screen of a lesson: an explanation, a question, or the answer from the solver."""

from collections.abc import Callable
from functools import partial
from typing import Any

import streamlit as st

from gdssl_core.common.errors import InputError
from gdssl_core.lessons.expressions import Scenes, Template
from gdssl_core.lessons.file_format import SETTABLE
from gdssl_core.lessons.steps import Lesson, Step
from gdssl_core.scene.links import parse
from gdssl_core.scene.settings import NAMES, TABLE
from pages.parts import shown, slide, state, text
from pages.parts.controls import control
from pages.parts.text import literal
from pages.views.by_name import VIEWS


def go(lesson: str, step: int = 0, phase: str = "", pick: int = 0) -> None:
    """With no `step`, the lesson opens on its first screen. With no `lesson`, the list opens."""
    kept = {key: value for key, value in state.parameters().items() if key in ("present", "deck")}
    place = {"lesson": lesson, "step": step, "phase": phase, "pick": pick}
    state.adopt(kept | {key: str(value) for key, value in place.items() if value})


def _controls(step: Step, phase: str) -> tuple[str, ...]:
    return step.controls if phase == step.phases[-1] else ()


def _set_scene(step: Step, phase: str) -> None:
    """The screen's own settings, but for those that its controls and picture can change."""
    (link, view), held = step.screen(phase), state.parameters()
    free = {*_controls(step, phase), *VIEWS[view].changes}
    if state.get("step_applied"):
        link = {key: value for key, value in link.items() if key not in free}
    link |= {key: value for key, value in held.items() if key in free or key not in SETTABLE}
    held.clear()
    held.update(link | {TABLE["step_applied"].key: "1"})


def write(scenes: Scenes, *templates: Template, style: str = "") -> None:
    """An author's text stays text. Its numbers are bold, and its terms get their tooltips."""
    words = []
    for template in templates:
        pieces = template.fill(scenes)
        shown.words("".join(pieces))
        words += [
            f"<b>{literal(one)}</b>" if at % 2 else text.with_terms(one, literal)
            for at, one in enumerate(pieces)
        ]
        words.append(" ")
    markup = "".join(words).strip()
    st.markdown(f"<{style}>{markup}</{style}>" if style else markup, unsafe_allow_html=True)


def _ask(name: str, number: int, step: Step, scenes: Scenes) -> None:
    write(scenes, step.text)
    with st.container(key="choices", gap="xsmall"):
        st.markdown("**Your prediction:**")
        for pick, option in enumerate(step.choices, 1):
            arguments = (name, number, "reveal", pick)
            st.button(
                literal(option.text), f"pick-{pick}", on_click=go, args=arguments, width="stretch"
            )


def _banner(step: Step, scenes: Scenes) -> None:
    pick, answer = state.get("prediction") - 1, literal(step.answer())
    shown.words(step.answer())
    own, now = parse(step.link(revealed=True)).settings, scenes.now.settings
    if own != now and (changed := literal(step.answer(scenes))) != answer:
        st.info(f"With your changes, the answer is **{changed}**. It was {answer}.")
    elif pick in step.right_choices():
        st.success(f"**{answer}**, as you predicted.")
    elif 0 <= pick < len(step.choices):
        st.warning(f"The answer is **{answer}**. You said “{literal(step.choices[pick].text)}”.")
    else:
        st.info(f"Answer: **{answer}**")


def turn_buttons(back: Callable[[], None] | None, label: str, onward: Callable[[], None]) -> None:
    if back:
        st.button("Back", key="go-back", on_click=back)
    kind: Any = "secondary" if label == "Reveal" else "primary"
    st.button(label, key="go-next", on_click=onward, type=kind)


def _turns(
    name: str, lesson: Lesson, screen: tuple[int, str], find: Callable[[str], Lesson]
) -> None:
    """In a deck, the lessons before and after this one take the place of the list."""
    deck = state.get("deck").split(",")
    at = deck.index(name) if name in deck else None
    before, after = ("", "") if at is None else ["", *deck, ""][at : at + 3 : 2]

    def to_the_end_of_the_one_before() -> None:
        try:
            go(before, *find(before).screens[-1])
        except InputError:
            go(before)

    moves: list[Callable[[], None]] = [partial(go, name, *one) for one in lesson.screens]
    here = lesson.screens.index(screen)
    last = here == len(moves) - 1 and not after
    moves = [to_the_end_of_the_one_before, *moves, partial(go, after)]
    back, _, onward = moves[here : here + 3]
    turn_buttons(back, "Reveal" if screen[1] == "ask" else "Finish" if last else "Next", onward)


def _screen_in_link(lesson: Lesson) -> tuple[int, str]:
    """A link to a step opens its question. A link to the whole lesson opens its first screen."""
    if not state.parameters().keys() & {"step", "phase"}:
        return lesson.screens[0]
    number = state.get_at_most("step", len(lesson.steps))
    phases, wanted = lesson.steps[number - 1].phases, state.get("phase")
    return number, wanted if wanted in phases else phases[0]


def show(name: str, lesson: Lesson, find: Callable[[str], Lesson]) -> None:
    """`find` reads another lesson of the deck."""
    number, phase = _screen_in_link(lesson)
    step = lesson.steps[number - 1]
    _set_scene(step, phase)
    page = slide.begin(step.title, turns=False, more="Notes" * bool(step.notes))
    shown.title(f"{lesson.title}: {step.title}")
    with page.bar:
        if not state.get("presenting"):
            st.button("All lessons", on_click=go, args=("",))
        _turns(name, lesson, (number, phase), find)
    where = f"{literal(lesson.title)}: step {number} of {len(lesson.steps)}"
    words = page.aside.container(key="story" if phase == "explain" else None, gap="xsmall")
    with page.aside:
        for key in _controls(step, phase):
            control(NAMES[key])
        if not (presenting := state.get("presenting")):
            st.caption(where)
        if step.notes:
            notes = (
                page.foot if presenting else st.popover("Notes for the lecturer", type="tertiary")
            )
            notes.markdown(literal(step.notes))
    try:
        scenes = step.scenes(state.parameters())
        shown.credit(scenes.now.dataset.credit)
        if phase != "explain":
            with page.lead:
                write(step.scenes(step.scene), step.question, style="strong")
        with words:
            if phase == "ask":
                _ask(name, number, step, scenes)
            elif phase == "reveal":
                _banner(step, scenes)
                write(scenes, step.result, *[step.why] * step.claims.holds(scenes))
            elif step.explanation:
                write(scenes, step.explanation.text)
        with page.picture:
            VIEWS[step.screen(phase)[1]].show(scenes.now)
    except InputError as error:
        raise InputError(f'Step {number} ("{step.title}"): {error}') from error
