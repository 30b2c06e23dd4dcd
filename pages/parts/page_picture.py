"""What this run's page can give to a lecture. The page notes it, and add_to_lecture.py adds it."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from typing import NamedTuple

import streamlit as st

from gdssl_core.scene.settings import Settings

KEY = "page's picture"


class NewSlide(NamedTuple):
    title: str
    fields: Mapping[str, str]
    # What the visitor should know of it.
    remark: str = ""


@dataclass
class PagePicture:
    title: str = ""
    # The page's first figure, which is its main one.
    figure: tuple[str, Settings] | None = None
    # The names of the settings that its slide could offer, best first.
    controls: list[str] = field(default_factory=list)
    remark: str = ""
    # For a page that makes its slide itself, from the picture's pose. It can raise `InputError`.
    make: Callable[[str], NewSlide] | None = None


def start_page() -> None:
    st.session_state[KEY] = PagePicture()


def current() -> PagePicture:
    return st.session_state.setdefault(KEY, PagePicture())


def note(figure: str, settings: Settings, *, title: str = "", remark: str = "") -> None:
    """Only a run's first call counts. So a page can name another figure than it goes on to show."""
    if (picture := current()).figure is None:
        picture.figure, picture.remark = (figure, settings), remark
        picture.title = title or picture.title


def offer(*controls: str) -> None:
    current().controls += controls
