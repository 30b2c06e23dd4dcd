"""What the Upload page asks about a visitor's files, and what comes of the answers."""

from collections.abc import Sequence
from typing import Any

import streamlit as st

from gdssl_core.common.errors import InputError
from gdssl_core.datasets import UPLOAD
from gdssl_core.datasets.readers.notes import Caution
from gdssl_core.studies import teacher_quality
from gdssl_core.uploads import reading
from gdssl_core.uploads.shelf import Record, Stored
from pages.parts import display, state, text, uploads
from pages.views import column_roles
from pages.views.upload_answers import Form, given

ROLES = ("privileged", "learner")


def _ask_about_table(form: Form) -> dict[str, Any]:
    answers = form.reading()
    outline = uploads.read("outline", reading.outline, form.files, dict(answers))
    if outline is None:
        return {}
    if choices := outline.id_choices:
        chosen = form.column("id_column", "Id column of both files", choices, choices[0])
        if chosen != choices[0]:
            answers["id_column"] = chosen
            outline = uploads.read("joined", reading.outline, form.files, dict(answers)) or outline
    if outline.fault:
        raise InputError(outline.fault)
    display.text_table(outline.preview, wrap=False)
    label, marker, *boxes = st.columns([3, 3, 6, 6])
    with label:
        answers["label"] = form.column("label", "Label", outline.columns, outline.label)
    with marker:
        unlabelled = given({"unlabelled": form.unlabelled()})
    if answers["label"] != outline.label:
        outline = uploads.read("labelled", reading.outline, form.files, dict(answers)) or outline
    return answers | unlabelled | column_roles.ask(form, outline, boxes)


def _cautions(notes: Sequence[str]) -> None:
    for note in notes:
        if isinstance(note, Caution):
            st.warning(text.literal(note), icon=":material/warning:")


def _what_is_done(notes: Sequence[str]) -> None:
    st.subheader("What is done to it", anchor=False)
    plain = (note for note in notes if not isinstance(note, Caution))
    st.markdown("\n".join(f"- {text.literal(note)}" for note in plain))


def _rows_and_classes(record: Record) -> object:
    """What decides which example a row number means, and which class a class number."""
    answers = {name: value for name, value in record.details.items() if name not in ROLES}
    return [file.path for file in record.files], answers


def _use_table(record: Record) -> None:
    earlier = uploads.in_use("table")
    # The first upload after opening a link is the file that the link's edits are about.
    if earlier and _rows_and_classes(earlier) != _rows_and_classes(record):
        state.put("edits", ())
    uploads.use("table", record)
    state.put("dataset", UPLOAD)


def offer_table(files: Sequence[Stored]) -> None:
    # The next step stands above the questions, which fill a laptop's screen.
    above = st.container()
    record = Record(tuple(files), _ask_about_table(Form("table", files)))
    dataset = uploads.read("table", reading.table, files, record.details)
    with above:
        _cautions(dataset.notes)
        _next_step(record)
    images = f"{len(dataset.truth):,} images of {dataset.n_classes} classes, in two views."
    labels = (
        "Your labels are used as they are, but for a test share held out to measure accuracy."
        if dataset.partly_labelled
        else "Every row has a label. To try learning from few labels, the app hides most of them: "
        "Labels per class, in the sidebar, sets how many it keeps."
    )
    _what_is_done([*(dataset.notes or [images]), labels])


def _next_step(record: Record) -> None:
    if state.get("dataset") == UPLOAD and uploads.in_use("table") == record:
        with st.spinner("Solving…", show_time=True):
            text.verdict(teacher_quality.verdict(state.scene()))
        with st.container(horizontal=True, gap="medium"):
            st.page_link("pages/start.py", label="Every page now uses it: **Start** →")
            st.page_link("pages/trust.py", label="GDSSLCV checks the teacher first: **see how** →")
            st.page_link("pages/take_away.py", label="**Take the predictions away** →")
    else:
        with st.container(horizontal=True, vertical_alignment="center"):
            st.button("Use this data", type="primary", on_click=_use_table, args=(record,))
            st.markdown("First check below that the file is read as you meant it.")


def offer_graph(files: Sequence[Stored]) -> None:
    form = Form("graph", files)
    answers, (left, right) = form.reading(), st.columns([1, 3])
    with left:
        answers |= given({"unlabelled": form.unlabelled()})
    found = uploads.read("guessed-graph", reading.graph, files, dict(answers))
    if len(found.label_choices) > 1:
        with left:
            label = form.column("label", "Label", found.label_choices, found.label)
        if label != found.label:
            answers["label"] = label
            found = uploads.read("graph", reading.graph, files, answers)
    with right:
        st.caption("The first edges, as they were read")
        display.text_table(found.preview, wrap=False)
    _cautions(found.notes)
    if st.button("Use this graph", type="primary"):
        uploads.use("graph", Record(tuple(files), answers))
        state.put("network", "upload")
        st.switch_page("pages/graph_only.py", query_params=state.parameters())
    _what_is_done(found.notes)
