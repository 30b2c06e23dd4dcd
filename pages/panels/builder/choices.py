"""A question's choices: each has its words, and a tick box or a condition."""

from functools import partial
from typing import Any

import streamlit as st

from gdssl_core.lessons.choice_rows import Row, rows_of, text_of
from gdssl_core.lessons.drafts import Draft, Slide
from pages.panels.builder.editor import Form, Part, action, icon_button

# More are edited as text.
MOST_ROWS = 12
SOLVER = (
    "Each choice gets a condition, such as `taught > alone + 5%`. The answer then stays right "
    "when a setting changes, and can differ from student to student."
)


def _rows(slide: Slide) -> list[Row]:
    return rows_of(slide.fields.get("choices", ""))


def _cell(at: int, column: str) -> Part:
    def write(_: Draft, slide: Slide, value: Any) -> None:
        rows = _rows(slide)
        rows += [_blank(rows)] * (at + 1 - len(rows))
        rows[at] = rows[at]._replace(**{column: value})
        slide.put("choices", text_of(rows))

    def read(slide: Slide) -> Any:
        return getattr(rows[at], column) if at < len(rows := _rows(slide)) else None

    return Part(f"{column}-{at}", read, write)


def _blank(rows: list[Row]) -> Row:
    return Row(condition=None if rows[0].condition is None else "")


def _add(_: Draft, slide: Slide) -> None:
    slide.put("choices", text_of([*(rows := _rows(slide)), _blank(rows)]))


def _row(form: Form, at: int, rows: list[Row]) -> None:
    def remove(_: Draft, slide: Slide) -> None:
        slide.put("choices", text_of(row for n, row in enumerate(_rows(slide)) if n != at))

    def tick(label: str, value: bool, **common: Any) -> bool:
        return st.checkbox(label, value, label_visibility="collapsed", **common)

    name, hidden = f"Choice {at + 1}", {"label_visibility": "collapsed"}
    if rows[at].condition is None:
        form.box(f"{name} is right", _cell(at, "is_ticked"), tick)
    form.line(name, _cell(at, "words"), placeholder=name, **hidden)
    if rows[at].condition is not None:
        form.line(
            f"{name} is right when", _cell(at, "condition"), placeholder="Right when", **hidden
        )
    key, edit = f"{form.handle.key}-remove-{at}", action(form.handle.edit)
    icon_button(f"Remove {name.lower()}", "close", edit, remove, key=key, disabled=len(rows) <= 2)


def show(form: Form) -> None:
    if len(rows := _rows(form.slide)) > MOST_ROWS:
        form.area("Choices, one to a line", "choices", 250)
        return
    is_ticked = rows[0].condition is None
    st.caption("Tick the right choice." if is_ticked else "Each choice, and when it is right.")
    for at in range(len(rows)):
        with st.container(horizontal=True, wrap=False, vertical_alignment="center", gap="xsmall"):
            _row(form, at, rows)
    solver = Part(
        "solver",
        lambda slide: _rows(slide)[0].condition is not None,
        lambda _, slide, is_on: slide.let_the_solver_decide(is_on),
    )
    with st.container(
        horizontal=True, vertical_alignment="center", horizontal_alignment="distribute"
    ):
        form.button("Add a choice", _add, icon=":material/add:", type="tertiary")
        form.box(
            "The solver decides",
            solver,
            partial(st.toggle, help=SOLVER),
        )
