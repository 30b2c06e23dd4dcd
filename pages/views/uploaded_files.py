"""A visitor's files: the boxes that take them, and what is made of them."""

import streamlit as st

from gdssl_core.datasets import UPLOAD
from gdssl_core.datasets.readers.edge_lists import read_network
from gdssl_core.datasets.readers.files import File
from gdssl_core.studies import teacher_quality
from pages.parts import state, text
from pages.views import upload_forms

SLOTS = {
    "table": ("CSV, TSV, Excel, NPZ or MAT", "Optional: a second table with the same id column"),
    "graph": ("Edges: two nodes and perhaps a weight", "Labels: a node and its class"),
}


def _take(slot: str) -> None:
    """Streamlit's uploader forgets its file on another page, so the session keeps it."""
    given, kept = st.session_state[slot], st.session_state.setdefault("upload-files", {})
    kept[slot] = None if given is None else (given.name, given.getvalue())
    _start_afresh()


def _start_afresh() -> None:
    st.session_state["upload-drafts"] = {}
    st.session_state["upload-round"] = st.session_state.get("upload-round", 0) + 1


def _drop(slot: str) -> None:
    del st.session_state["upload-files"][slot]
    _start_afresh()


def ask_files(kind: str) -> list[File]:
    found = []
    for number, (column, label) in enumerate(zip(st.columns(2), SLOTS[kind], strict=True)):
        slot = f"file-{kind}-{number}"
        shown = column.file_uploader(label, key=slot, on_change=_take, args=(slot,))
        if kept := st.session_state.get("upload-files", {}).get(slot):
            found.append(kept)
            if shown is None:
                column.button(f"Remove {text.literal(kept[0])}", on_click=_drop, args=(slot,))
    return [File(*kept) for kept in found]


def _what_is_done(notes: list[str]) -> None:
    st.subheader("What is done to it", anchor=False)
    st.markdown("\n".join(f"- {text.literal(note)}" for note in notes))


def offer_table(files: list[File]) -> None:
    dataset, origin, notes = upload_forms.ask_dataset(files)
    if state.get("dataset") == UPLOAD and st.session_state.get("uploaded-dataset") is dataset:
        with st.spinner("Solving…", show_time=True):
            text.verdict(teacher_quality.verdict(state.scene()))
        with st.container(horizontal=True, gap="medium"):
            st.page_link("pages/start.py", label="Every page now uses it: **Start** →")
            st.page_link("pages/trust.py", label="GDSSLCV checks the teacher first: **see how** →")
            st.page_link("pages/take_away.py", label="**Take the predictions away** →")
    else:
        st.button(
            "Use this data", type="primary", on_click=state.use_upload, args=(dataset, origin)
        )
    labels = (
        "Your labels are used as they are, but for a test share held out to measure accuracy."
        if dataset.partly_labelled
        else "Every row has a label, so most are hidden: see Labels per class in the sidebar."
    )
    _what_is_done([*notes, labels])


def offer_graph(files: list[File]) -> None:
    reading, unlabelled = upload_forms.ask_reading(), upload_forms.ask_unlabelled()
    network, notes = upload_forms.held(
        "network",
        (reading, unlabelled),
        lambda: read_network(files[0], files[1], reading, unlabelled),
    )
    if st.button("Use this graph", type="primary"):
        st.session_state["uploaded-network"] = network
        state.put("network", "upload")
        st.switch_page("pages/graph_only.py", query_params=state.parameters())
    _what_is_done(notes)
