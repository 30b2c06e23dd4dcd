"""Bring your own table, arrays or graph."""

import streamlit as st

from gdssl_core.common.errors import InputError
from gdssl_core.datasets.readers.files import LIMITS
from pages.parts import text
from pages.parts.controls import control
from pages.views import uploaded_files


def main() -> None:
    text.heading(
        "Upload", "Your file stays in this server's memory while your tab is open, for you alone."
    )
    kind = control("upload_kind", buttons=True)
    try:
        files = uploaded_files.ask_files(kind)
        if kind == "table" and files:
            uploaded_files.offer_table(files)
        elif len(files) == 2:
            uploaded_files.offer_graph(files)
    except InputError as error:
        st.error(text.literal(str(error)), icon=":material/error:")
    st.caption(LIMITS)


if __name__ == "__main__":
    main()
