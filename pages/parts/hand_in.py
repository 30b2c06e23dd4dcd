"""A student's progress. Their browser keeps it, and corrects what this session believes of it."""

import secrets
from dataclasses import dataclass, field
from typing import Any

import streamlit as st

from gdssl_core.browser.bundles import bundle, style_sheet


@dataclass
class _Progress:
    # From `Course.spec`.
    course: dict[str, Any] = field(default_factory=dict)
    # Sent with every run until the list of lessons shows them: a busy browser can miss a run.
    answers: dict[str, int] = field(default_factory=dict)
    met: dict[str, dict[str, str]] = field(default_factory=dict)
    # By an assignment's task, with the sitting that made it: see progress_component.js.
    attempts: dict[str, dict[str, Any]] = field(default_factory=dict)
    # By step, what the browser holds from other tabs and other days.
    reported: dict[str, dict[str, Any]] = field(default_factory=dict)
    step_on_screen: str = ""


def _progress() -> _Progress:
    return st.session_state.setdefault("student's progress", _Progress())


def note_answer(step: str, pick: int) -> None:
    _progress().answers.setdefault(step, pick)


def note_met(step: str, attempt: dict[str, str]) -> None:
    _progress().met[step] = attempt


def note_attempt(task: str, token: str, attempt: dict[str, str]) -> None:
    _progress().attempts[task] = {"token": token, "stamp": secrets.token_hex(8), "attempt": attempt}


def first_prediction(step: str) -> int | None:
    """None if the student has neither predicted nor seen the answer."""
    reported = _progress().reported.get(step, {}).get("pick")
    return _progress().answers.get(step) if reported is None else reported


def was_met(step: str) -> bool:
    return step in _progress().met or _progress().reported.get(step, {}).get("isMet", False)


def _take_report() -> None:
    if recorded := st.session_state["progress report"].recorded:
        _progress().reported[recorded["step"]] = recorded


def mount(data: dict[str, Any], **options: Any) -> None:
    """`data["part"]` names a part in progress_component.js."""
    progress = _progress()
    data = data | {"course": progress.course}
    data["unsent"] = {
        "answers": progress.answers,
        "met": progress.met,
        "attempts": progress.attempts,
    }
    style = "".join(style_sheet(f"{name}.css") for name in ("buttons", "lesson_text", "hand_in"))
    script = bundle("progress_component.js")
    st.components.v2.component("progress", js=script, css=style)(data=data, **options)


def open_course(course: dict[str, Any], step_on_screen: str = "") -> None:
    _progress().course, _progress().step_on_screen = course, step_on_screen


def send() -> None:
    """Call it at the end of every run."""
    progress, believed = _progress(), None
    if step := progress.step_on_screen:
        believed = {"step": step, "pick": first_prediction(step), "isMet": was_met(step)}
    if step or progress.answers or progress.met or progress.attempts:
        mount(
            {"believed": believed}, key="progress report", on_recorded_change=_take_report, width=1
        )


def save_reminder(*, brief: bool = False) -> None:
    mount({"part": "brief_reminder" if brief else "reminder"}, key=f"save-reminder-{brief}")


def show() -> None:
    mount({"part": "hand_in"}, key="hand-in")
    # The student can now load or delete progress, so the browser alone knows it.
    st.session_state["student's progress"] = _Progress()
