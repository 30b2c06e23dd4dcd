"""Results as files, and a script and a notebook that reproduce them."""

import streamlit as st

from gdssl_core.datasets import SOURCES, UPLOAD
from pages.panels import own_predictions, result_files
from pages.parts import page_picture, sidebar, slide, state, text, uploads
from pages.parts.controls import control


def of_an_example() -> None:
    slide.plain(
        "Take away",
        "Download the results for the data and settings in the sidebar: the learner's predictions, "
        "the teacher's soft labels, or a Python script or notebook that repeats the run.",
        sidebar.GDSSL,
    )
    if waiting := uploads.store().get("table-0"):
        title, name = SOURCES[state.get("dataset")].title, waiting.files[0].name
        st.warning(text.literal(f"These results are for the example “{title}”, not for {name}."))
        st.page_link("pages/upload.py", label="← To use your file, press **Use this data**")
    control("predictor", buttons=True, among=("gdssl", "gdssl_cv"))
    result_files.show(scene := state.scene())
    text.cautions(scene)
    remark = "It pictures these results: the teacher, and the learner alone and taught by GDSSL."
    page_picture.note("overview", scene.settings, title="Teacher and learners", remark=remark)


def of_an_upload() -> None:
    method, is_experiment_open = state.get("predictor"), st.session_state.get("experiment")
    slide.plain(
        "Take away",
        "A prediction for every row of your file, learnt from all your labels as they are.",
        sidebar.GDSSL if is_experiment_open else sidebar.of_model(method),
    )
    control("predictor", buttons=True)
    scene = state.scene()
    own_predictions.show(scene.dataset, method, result_files.origin_of(scene))
    title = "The experiment on the other pages: soft labels, a notebook and pictures"
    with (fold := st.expander(title, key="experiment", on_change="rerun")):
        if fold.open:
            st.caption("These follow the sidebar, which can hide labels and change them.")
            result_files.show(scene)
            text.cautions(scene)


def main() -> None:
    if state.get("dataset") == UPLOAD:
        of_an_upload()
    else:
        of_an_example()


if __name__ == "__main__":
    main()
