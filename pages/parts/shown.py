"""Notes what a page shows while the Share dialog is open, so that it can be exported."""

import html

import plotly.graph_objects as go
import streamlit as st

from gdssl_core.export.html_page import Shown
from gdssl_core.figures.viewers.content import Viewer


def watch(wanted: bool) -> None:
    st.session_state["shown"] = Shown() if wanted else None


def so_far() -> Shown | None:
    return st.session_state.get("shown")


def start_page() -> None:
    watch(so_far() is not None)


def _notes() -> Shown:
    return so_far() or Shown()


def title(text: str) -> None:
    _notes().title = text


def add(block: Viewer | go.Figure | str) -> None:
    _notes().blocks.append(block)


def words(text: str) -> None:
    add(html.escape(text))


def credit(text: str) -> None:
    """The last call counts, as a page can load a scene and then show other data."""
    _notes().credit = text
