"""Bring your own table, arrays or graph."""

import streamlit as st

from gdssl_core.common.errors import InputError
from gdssl_core.datasets import UPLOAD
from gdssl_core.datasets.packaged import sample_table
from gdssl_core.datasets.readers.files import LIMITS
from pages.parts import downloads, slide, state, text
from pages.parts.controls import control
from pages.views import upload_forms, uploaded_files

OFFERS = {"table": upload_forms.offer_table, "graph": upload_forms.offer_graph}


def main() -> None:
    slide.plain(
        "Upload",
        "Try GDSSL on your own table. It needs a row for each example, and a column of labels, in "
        "which cells may be blank. You then choose which columns are privileged features: known "
        "for these rows, but not for future ones.",
        ["labels_per_class", "seed", "test_share", "class_weight"]
        * (state.get("dataset") == UPLOAD),
    )
    kind = control("upload_kind", buttons=True)
    try:
        if files := uploaded_files.ask_files(kind):
            OFFERS[kind](files)
    except InputError as error:
        st.error(text.literal(str(error)), icon=":material/error:")
    if kind == "table":
        downloads.button("Download a sample table", sample_table, "wine-sample.csv")
    st.caption(f"{uploaded_files.how_long_kept()} {LIMITS}")


if __name__ == "__main__":
    main()
