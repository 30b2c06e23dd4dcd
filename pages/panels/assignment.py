"""An assignment in the app: whose problems to show, and the place for each answer.

The browser keeps the id and the answers. It tells the server only which variants the id chooses.
"""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

import streamlit as st

from gdssl_core.common.wording import message
from gdssl_core.lessons.expressions import Scenes
from gdssl_core.lessons.file_format import SETTABLE
from gdssl_core.lessons.steps import Challenge, Lesson, Step
from gdssl_core.scene.settings import BY_KEY, NAMES, TABLE
from pages.parts import hand_in, inbox, lesson_text, state
from pages.parts.streamlit_internals import came_by_back_or_forward

HAND_IN = "hand_in"
# In the session: the component that reports a student's problems, and the task that is under way.
STUDENT, UNDER_WAY = "student", "task under way"


@dataclass(frozen=True)
class Sitting:
    """One id in one tab. A presenter has no token, and the first variant of each task."""

    token: str
    variants: dict[str, int]

    def problem(self, step: Step) -> Step:
        return step.with_variant(self.variants.get(step.id, 0))


def _reported() -> Any:
    return st.session_state.get(STUDENT, {}).get("problems") or {"token": "", "variants": {}}


def sitting(lesson: Lesson) -> Sitting | None:
    """None until the browser has an id, and has said what that chooses in this very lesson."""
    if state.get("presenting"):
        return Sitting("", {})
    found = Sitting(**_reported())
    is_whole = all(
        found.variants.get(task.id) in range(max(1, len(task.variants))) for task in lesson.tasks
    )
    return found if found.token and is_whole else None


def student_bar(here: int | str, turn_to: Callable[[int, str], None]) -> None:
    """The box for the id, or else the id and the tasks. `here` is a step's number, or HAND_IN."""
    if not state.get("presenting"):
        inbox.listen("assignment", open=turn_to)
        data = {"part": "student", "here": here, "problems": _reported()}
        hand_in.mount(data, key=STUDENT, on_problems_change=lambda: None)


def overview(seat: Sitting) -> None:
    hand_in.mount({"part": "overview", "token": seat.token}, key="overview")


def _drop_settings(kept: tuple[str, ...] = ()) -> bool:
    """Says whether the link had any."""
    held = state.parameters()
    dropped = [key for key in held if key in SETTABLE and key not in kept]
    for key in [*dropped, TABLE["step_applied"].key]:
        held.pop(key, None)
    return bool(dropped)


def begin_task(seat: Sitting, step: Step, phase: str) -> None:
    """A task starts afresh, so that no link can bring another student's problem or solution."""
    if came_by_back_or_forward() or st.session_state.get(UNDER_WAY) != (seat.token, step.id, phase):
        st.session_state[UNDER_WAY] = seat.token, step.id, phase
        _drop_settings()


def question_link(step: Step) -> dict[str, str]:
    """It stays out of the page's link, or the next page in the menu would work the answer out."""
    if _drop_settings(kept=step.free_on("ask")):
        st.toast(message("assignment.fixed"))
    return {**step.scene, **state.parameters()}


def answer_box(seat: Sitting, step: Step) -> None:
    assert step.assigned is not None
    if seat.token:
        choices = [option.words.html for option in step.choices]
        data = {"part": "answer", "token": seat.token, "task": step.id, "choices": choices}
        hand_in.mount(data, key="answer")
        return
    st.markdown(f"**{step.assigned.worth}** {step.assigned.tolerance}")
    if step.choices:
        st.markdown("\n".join(f"- {lesson_text.label(option)}" for option in step.choices))


def outcome(seat: Sitting, step: Step, challenge: Challenge, scenes: Scenes) -> None:
    is_met = challenge.met.holds(scenes)
    if is_met and seat.token:
        attempt = {key: BY_KEY[key].format(state.get(NAMES[key])) for key in step.controls}
        hand_in.note_attempt(step.id, seat.token, attempt)
    with st.container(key="outcome", gap="xsmall"):
        if is_met:
            st.success(f"**{message('challenge.met')}**")
        else:
            st.info(f"{message('challenge.unmet')} {step.allowed}")
