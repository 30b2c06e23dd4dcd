"""The questions that the Upload page asks about a visitor's files."""

from collections.abc import Callable, Hashable, Sequence
from dataclasses import asdict
from typing import Any, TypeVar

import streamlit as st

from gdssl_core.datasets.readers import roles
from gdssl_core.datasets.readers.files import File, Reading
from gdssl_core.datasets.readers.table import Table, join, read_table, shared_ids
from gdssl_core.datasets.readers.two_view_npz import read_two_view_npz
from gdssl_core.datasets.structure import Dataset
from gdssl_core.export.script import Origin
from pages.parts import display

Result = TypeVar("Result")
PREVIEW_ROWS, PREVIEW_COLUMNS = 4, 60
HEADERS = {"Work it out": None, "Names the columns": True, "Is data": False}
DECIMALS = {"Work it out": None, "Point: 1,234.5": "point", "Comma: 1.234,5": "comma"}


def held(slot: str, key: Hashable, compute: Callable[[], Result]) -> Result:
    """The latest result for each slot, kept in this visitor's session and in no shared cache."""
    drafts = st.session_state.setdefault("upload-drafts", {})
    if slot not in drafts or drafts[slot][0] != key:
        with st.spinner("Reading…", show_time=True):
            drafts[slot] = (key, compute())
    return drafts[slot][1]


def _kept(name: str) -> dict[str, Any]:
    """Answers last across pages, until other files come."""
    return {"key": f"{name}-{st.session_state.get('upload-round')}", "persist_state": "session"}


def _markers(label: str, name: str, explanation: str) -> tuple[str, ...]:
    typed = st.text_input(label, help=f"{explanation} Part several with “;”.", **_kept(name))
    return tuple(filter(None, map(str.strip, typed.split(";"))))


def ask_unlabelled() -> tuple[str, ...]:
    return _markers("Unlabelled marker", "unlabelled", "Beside an empty cell, NA and ?.")


def ask_reading() -> Reading:
    with st.expander("If the file is misread"), st.container(horizontal=True):
        header = st.selectbox("The first row", HEADERS, **_kept("header"))
        decimal = st.selectbox("Decimal mark", DECIMALS, **_kept("decimal"))
        sheet = st.text_input("Sheet", placeholder="The largest", **_kept("sheet"))
        missing = _markers("Missing values", "missing", "Beside an empty cell, NA and ?.")
    return Reading(HEADERS[header], DECIMALS[decimal], sheet.strip() or None, missing)


def _ask_table(files: Sequence[File], reading: Reading) -> tuple[Table, str | None]:
    first, *others = held("tables", reading, lambda: [read_table(f, reading) for f in files])
    if not others:
        return first, None
    on = st.selectbox("Id column of both files", shared_ids(first, others[0]), **_kept("id"))
    return held("joined", (reading, on), lambda: join(first, others[0], on)), on


def _ask_roles(table: Table) -> roles.Roles:
    names, (left, middle, right) = list(table.columns), st.columns([2, 3, 4])
    # Each answer is guessed afresh when one before it changes.
    layout = hash(tuple(names))
    with left:
        guess = names.index(roles.guess_label(table))
        label = st.selectbox("Label", names, guess, **_kept(f"label{layout}"))
        unlabelled = ask_unlabelled()
    others = [name for name in names if name != label]
    privileged = middle.multiselect(
        "Privileged: seen by the teacher, in training only",
        others,
        roles.guess_privileged(table, label),
        **_kept(f"privileged{hash((layout, label))}"),
    )
    usual = [name for name in others if table.columns[name].unfit is None]
    picked = right.multiselect(
        "For the learner, unless privileged", others, usual, **_kept(f"x{hash((layout, label))}")
    )
    learner = [name for name in picked if name not in privileged]
    return roles.assign(table, label, privileged, learner, unlabelled)


def ask_dataset(files: Sequence[File]) -> tuple[Dataset, Origin, list[str]]:
    names = [file.name for file in files]
    if finished := held("finished", None, lambda: read_two_view_npz(files)):
        about = f"{len(finished.truth):,} images of {finished.n_classes} classes, in two views."
        return finished, Origin(names, {}), [about]
    reading = ask_reading()
    table, on = _ask_table(files, reading)
    display.text_table(table.preview(PREVIEW_ROWS, PREVIEW_COLUMNS), wrap=False)
    chosen = _ask_roles(table)
    prepared = held("prepared", (reading, on, chosen), lambda: roles.prepare(table, chosen))
    arguments = {**asdict(chosen), **asdict(reading), "id_column": on}
    return prepared.dataset, Origin(names, arguments), prepared.notes
