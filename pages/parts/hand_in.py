"""A student's progress, which their browser keeps, and the code that hands it in."""

from typing import Any

import streamlit as st

from gdssl_core.common.wording import say
from gdssl_core.figures.browser_code import viewer_script, viewer_style


def _unsent() -> dict[str, dict[str, Any]]:
    """Sent with every run until the list of lessons shows it: a busy browser can miss a run."""
    return st.session_state.setdefault("unsent progress", {"answers": {}, "met": {}})


def note_answer(step: str, pick: int) -> None:
    _unsent()["answers"].setdefault(step, pick)


def note_met(step: str, attempt: dict[str, str]) -> None:
    _unsent()["met"][step] = attempt


def _mount(data: dict[str, Any], **options: Any) -> None:
    script, style = viewer_script("progress_component.js"), viewer_style("hand_in.css")
    st.components.v2.component("progress", js=script, css=style)(data=data, **options)


def send() -> None:
    """Call it at the end of every run."""
    if any(_unsent().values()):
        _mount(_unsent(), width=1)


def show(course: dict[str, Any]) -> None:
    """`course` is from `result_code.course_spec`."""
    st.subheader(say("lesson.hand_in"), anchor=False)
    _mount({**_unsent(), "course": course})
    del st.session_state["unsent progress"]
