"""One step of a lesson: a question first, then the answer from the solver."""

from typing import Any

import streamlit as st

from gdssl_core.common.errors import InputError
from gdssl_core.lessons.expressions import Scenes, Template
from gdssl_core.lessons.file_format import SETTABLE
from gdssl_core.lessons.steps import Lesson, Step
from gdssl_core.scene.settings import NAMES, TABLE
from pages.parts import presenter, share, shown, state
from pages.parts.controls import control
from pages.parts.text import literal
from pages.views.by_name import VIEWS


def go(lesson: str, step: int = 1, phase: str = "ask", pick: int = 0) -> None:
    """An empty `lesson` leads back to the list."""
    presenting = state.get("presenting")
    state.adopt({"lesson": lesson, "step": str(step)} if lesson else {})
    for setting, value in (("phase", phase), ("prediction", pick), ("presenting", presenting)):
        state.put(setting, value)


def _set_scene(step: Step, revealed: bool) -> None:
    """The step's own settings, but for those that its controls and picture can change."""
    view = VIEWS[step.reveal if revealed else step.show]
    free, held = {*step.controls * revealed, *view.changes}, state.parameters()
    link = step.link(revealed)
    if state.get("step_applied"):
        link = {key: text for key, text in link.items() if key not in free}
    link |= {key: text for key, text in held.items() if key in free or key not in SETTABLE}
    held.clear()
    held.update(link | {TABLE["step_applied"].key: "1"})


def _markdown(template: Template, scenes: Scenes) -> str:
    pieces = template.fill(scenes)
    shown.words("".join(pieces))
    return "".join(f"**{one}**" if at % 2 else one for at, one in enumerate(map(literal, pieces)))


def _ask(name: str, number: int, step: Step, scenes: Scenes) -> None:
    st.markdown(_markdown(step.text, scenes))
    with st.container(horizontal=True, vertical_alignment="center", key="question"):
        st.markdown(_markdown(step.question, scenes), width="content")
        for pick, option in enumerate(step.choices, 1):
            arguments = (name, number, "reveal", pick)
            st.button(literal(option.text), f"pick-{pick}", on_click=go, args=arguments)


def _answer(step: Step, scenes: Scenes) -> None:
    right, pick = step.right_choices(), state.get("prediction") - 1
    answer = " or ".join(f"“{literal(step.choices[at].text)}”" for at in right) or "none of these"
    solved = f"{_markdown(step.question, step.scenes(step.scene))} **{answer}**"
    shown.words(" or ".join(step.choices[at].text for at in right))
    if pick in right:
        st.success(f"{solved}, as you predicted.", icon=":material/check:")
    elif 0 <= pick < len(step.choices):
        said = literal(step.choices[pick].text)
        st.warning(f"{solved}. You said “{said}”.", icon=":material/lightbulb:")
    else:
        st.info(f"{solved}.", icon=":material/lightbulb:")
    words, *places = st.columns([4] + [1] * len(step.controls), gap="medium")
    for column, key in zip(places, step.controls, strict=True):
        with column:
            control(NAMES[key])
    told = [step.result, step.why] if step.claims.holds(scenes) else [step.result]
    words.markdown(" ".join(_markdown(template, scenes) for template in told))


def _bar(name: str, lesson: Lesson, number: int, revealed: bool) -> None:
    count = len(lesson.steps)
    places = [(name, at, phase) for at in range(1, count + 1) for phase in ("ask", "reveal")]
    here = 2 * number - 1 + revealed
    back, _, onward = [("", 1, "ask"), *places, ("", 1, "ask")][here - 1 : here + 2]
    label = "Reveal" if not revealed else "Next" if number < count else "Finish"
    st.caption(f"{literal(lesson.title)}: step {number} of {count}", width="content")
    if not state.get("presenting"):
        st.button("All lessons", on_click=go, args=("",), type="tertiary")
        presenter.start_button()
        share.button()
    st.button("Back", key="go-back", on_click=go, args=back)
    kind: Any = "primary" if revealed else "secondary"
    st.button(label, key="go-next", on_click=go, args=onward, type=kind)


def show(name: str, lesson: Lesson) -> None:
    number = state.get_at_most("step", len(lesson.steps))
    step, revealed = lesson.steps[number - 1], state.get("phase") == "reveal"
    top = st.container(horizontal=True, vertical_alignment="center", gap="xsmall", key="lesson-bar")
    words = st.container(gap="xsmall")
    _set_scene(step, revealed)
    with top:
        st.title(literal(step.title), anchor=False, width="stretch")
        _bar(name, lesson, number, revealed)
    shown.title(f"{lesson.title}: {step.title}")
    try:
        scenes = step.scenes(state.parameters())
        shown.credit(scenes.now.dataset.credit)
        with words:
            if revealed:
                _answer(step, scenes)
            else:
                _ask(name, number, step, scenes)
        VIEWS[step.reveal if revealed else step.show].show(scenes.now)
    except InputError as error:
        raise InputError(f'Step {number} ("{step.title}"): {error}') from error
