"""This browser's lectures. Each goes by the name of its file, and one is the current one."""

import re
from collections.abc import Callable, Mapping
from contextlib import suppress
from hashlib import sha256
from typing import TypeVar

import streamlit as st

from gdssl_core.common.errors import InputError
from gdssl_core.common.jobs import run_in_worker
from gdssl_core.lessons.catalogue import lesson_files
from gdssl_core.lessons.drafts import Checked, Draft, check, new_slide
from gdssl_core.lessons.expressions import excerpt
from gdssl_core.lessons.sections import read_sections
from gdssl_core.lessons.steps import Lesson
from gdssl_core.readers.files import File
from gdssl_core.server.uploads.lectures import LectureStore, file_name
from gdssl_core.server.uploads.memory import UploadMemory
from pages.parts import gestures, state, uploads
from pages.parts.streamlit_internals import Session

Result = TypeVar("Result")
# The current lecture's name in links. No listed file can have it.
OWN = ".own"
FIRST_TITLE = "My lecture"
# A longer file is read in a worker.
QUICK_BYTES = 30_000
# In the session: the lecture that this tab has open, whichever another tab goes on to.
_OPEN = "open lecture"


def store() -> LectureStore:
    lectures = LectureStore(uploads.store())
    lectures.take_over_upload()
    return lectures


def _memory() -> UploadMemory:
    if "lectures" not in st.session_state:
        st.session_state.lectures = UploadMemory(Session().is_open)
    return st.session_state.lectures


def current() -> str | None:
    lectures = store()
    if st.session_state.get(_OPEN) not in lectures.names():
        st.session_state[_OPEN] = lectures.current()
    return st.session_state[_OPEN]


def choose(name: str) -> None:
    store().choose(name)
    st.session_state[_OPEN] = name


def _check(file: File) -> Checked:
    return run_in_worker(f"Reading {file.name}", check, file, long=file.size > QUICK_BYTES)


def checked(name: str) -> Checked:
    """It is shared among runs, so change a lecture only by `edit`."""
    file = store().open(name)
    return _memory().get(name, (name, sha256(file.content).digest()), lambda: _check(file))


def lesson() -> Lesson:
    """The current lecture, if it is sound."""
    if (name := current()) is None:
        raise InputError("This link needs a lecture of your own. Build one, or load its file.")
    if (found := checked(name)).lesson is None:
        raise InputError(found.fault)
    return found.lesson


def drafts() -> dict[str, Draft | None]:
    """By name, each lecture, or None if its file cannot be read."""
    found: dict[str, Draft | None] = dict.fromkeys(store().names())
    for name in found:
        with suppress(InputError):
            found[name] = checked(name).draft
    return found


def all() -> dict[str, Lesson]:
    """The sound lectures, by their lessons' names."""
    found = {}
    for name in store().names():
        with suppress(InputError):
            if sound := checked(name).lesson:
                found[sound.name] = sound
    return found


def start(draft: Draft) -> str:
    """Its name comes from its title, and is none that the server's own lessons have."""
    wanted = "-".join(re.findall(r"\w+", draft.title.lower()))
    # A file's leading number would not be part of the lesson's name.
    wanted = re.sub(r"^(?=\d+-)", "lecture-", wanted)
    taken = [f"{name}.ini" for name in lesson_files()]
    choose(name := store().add(wanted, draft.written(), taken))
    return name


def load(file: File) -> str:
    """Adds a lesson file as it is, unless it is here already. It may have slides to mend."""
    _check(file)
    lectures, content = store(), file.unpacked()
    name = file_name(file.name)
    if name not in lectures.names() or lectures.open(name).content != content:
        name = lectures.add(name, content)
    choose(name)
    return name


def delete(name: str) -> None:
    store().delete(name)
    _memory().release()


def edit(name: str, change: Callable[[Draft], Result]) -> Result:
    """Changes the lecture as it is on disk now, so that what another tab did stays."""
    results = []

    def rewrite(file: File) -> bytes:
        results.append(change(draft := Draft.read(file)))
        # A file that is past a limit could not be opened again.
        read_sections(File(name, content := draft.written()))
        return content

    store().change(name, rewrite)
    return results[0]


def add_slide(title: str, fields: Mapping[str, str]) -> str:
    """Adds a section of format 3 to the lecture that was used last, and says where it is."""

    def append(draft: Draft) -> str:
        draft.add(len(draft.slides), slide := new_slide(title, fields))
        slide.parse(in_assignment=draft.is_assignment)
        return f"Slide {len(draft.slides)} of “{excerpt(draft.title)}”."

    name = store().current() or start(Draft.new(FIRST_TITLE))
    st.session_state[_OPEN] = name
    return edit(name, append)


def rename(name: str, wanted: str) -> str:
    st.session_state[_OPEN] = new = store().rename(name, wanted)
    return new


def image_url(content: bytes) -> str:
    from gdssl_core.lessons import own_images  # Slow to import.

    return run_in_worker("Reading the image", own_images.image_url, content)


def open_builder(slide: int = 0) -> None:
    """A callback for any page. `slide` counts from 1."""
    state.adopt({"build": "1"} | ({"step": str(slide)} if slide else {}))
    if st.session_state.get("page before") != "lessons":
        gestures.ask_for_page("lessons")
