"""Which of the visitor's own data this run has read, and so could put into a file."""

from collections.abc import Sequence

import streamlit as st

from gdssl_core.datasets.structure import Dataset

GRAPH = "your graph's nodes, edges and names, and all its labels, hidden ones too"
TEXT = "the text that you pasted, with its labels"


def start_page() -> None:
    st.session_state["own data"] = {}


def note(contents: str) -> None:
    """`contents` is what a picture of that data gives away."""
    st.session_state.setdefault("own data", {})[contents] = None


def note_table(dataset: Dataset) -> None:
    has_images = dataset.learner.images is not None or dataset.teacher.images is not None
    images = "copies of your images, " if has_images else ""
    note(f"{images}your rows as points or numbers, and all their labels, hidden ones too")


def question(file: str, contents: Sequence[str]) -> str:
    """The words beside the box that lets `contents` into a file. Empty if there are none."""
    seen = "; ".join(contents)
    return seen and f"Include my data in {file}. Whoever gets it can see {seen}."


def read_so_far() -> list[str]:
    return list(st.session_state.get("own data", ()))
