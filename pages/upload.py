"""Bring your own table, arrays or graph."""

import streamlit as st

from gdssl_core.common.errors import InputError
from gdssl_core.datasets.readers.files import LIMITS
from pages.parts import text
from pages.parts.controls import control
from pages.views import upload_forms, uploaded_files

OFFERS = {"table": upload_forms.offer_table, "graph": upload_forms.offer_graph}


def main() -> None:
    text.heading("Upload", uploaded_files.how_long_kept())
    kind = control("upload_kind", buttons=True)
    try:
        if files := uploaded_files.ask_files(kind):
            OFFERS[kind](files)
    except InputError as error:
        st.error(text.literal(str(error)), icon=":material/error:")
    st.caption(LIMITS)


if __name__ == "__main__":
    main()
