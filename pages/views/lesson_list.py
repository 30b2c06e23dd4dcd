"""The list of lessons, and the box that loads a visitor's own."""

from pathlib import Path

import streamlit as st

from gdssl_core.common.errors import InputError
from gdssl_core.datasets.readers.files import File
from gdssl_core.lessons.catalogue import SHIPPED, lesson_files
from gdssl_core.lessons.file_format import read_lesson
from gdssl_core.lessons.steps import Lesson
from pages.parts import state, text
from pages.views import lesson_step
from pages.views.by_name import VIEWS

# The name in links of a visitor's own lesson. No listed file can have it.
OWN = ".own"
EXAMPLE = SHIPPED / "5-teacher.ini"
COLUMNS = 3


def _read(path: Path) -> Lesson:
    return read_lesson(File.open(path), VIEWS)


def find(name: str) -> Lesson:
    if name in (files := lesson_files()):
        return _read(files[name])
    if name != OWN:
        raise InputError(f'This server has no lesson "{name[:60]}". Choose one below.')
    if "own-lesson" not in st.session_state:
        raise InputError("This link needs a lesson file of your own. Load it below.")
    return st.session_state["own-lesson"]


def _load_own() -> None:
    if given := st.session_state["lesson-file"]:
        try:
            lesson = read_lesson(File(given.name, given.getvalue()), VIEWS)
        except InputError as error:
            st.session_state["lesson-fault"] = str(error)
        else:
            st.session_state["own-lesson"] = lesson
            if state.get("lesson") != OWN:
                lesson_step.go(OWN)


def _card(number: int, name: str) -> None:
    try:
        lesson = find(name)
    except InputError as error:
        st.error(text.literal(str(error)), icon=":material/error:")
        return
    label = f"**{number} · {text.literal(lesson.title)}** →"
    st.button(label, f"open-{name}", on_click=lesson_step.go, args=(name,), type="tertiary")
    st.markdown(text.literal(lesson.summary))


def show() -> None:
    text.heading("Lessons", "Each takes five to ten minutes. You predict; the solver answers.")
    names = [*lesson_files(), *[OWN] * ("own-lesson" in st.session_state)]
    for first in range(0, len(names), COLUMNS):
        for at, column in zip(range(first, len(names)), st.columns(COLUMNS), strict=False):
            with column.container(border=True, height="stretch", gap=None):
                _card(at + 1, names[at])
    with st.container(horizontal=True, vertical_alignment="bottom"):
        st.file_uploader(
            "Load a lesson of your own", key="lesson-file", on_change=_load_own, max_upload_size=1
        )
        st.download_button(
            "An example to edit", EXAMPLE.read_bytes, "my-lesson.ini", on_click="ignore"
        )
    if fault := st.session_state.pop("lesson-fault", None):
        st.error(text.literal(fault), icon=":material/error:")
