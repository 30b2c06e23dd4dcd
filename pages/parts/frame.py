"""What surrounds every page: settings from the link, the sidebar, and errors as sentences."""

import streamlit as st
from streamlit.navigation.page import StreamlitPage

from gdssl_core.errors import InputError
from gdssl_core.paths import ASSETS
from pages.parts import display, sidebar, state
from pages.parts.text import literal

ICON = (ASSETS / "icon.svg").read_text(encoding="utf-8")


def run(page: StreamlitPage) -> None:
    st.set_page_config(f"{page.title} · GDSSL Explorer", ICON, "wide", initial_sidebar_state=250)
    st.html(ASSETS / "app.css")
    state.read_url()
    state.write_url()
    display.start_page()
    sidebar.show()
    # One container whether or not it holds notices, so that the viewer below keeps its place.
    notices = st.container()
    try:
        with st.container(gap="xsmall"):
            page.run()
    except InputError as error:
        st.error(literal(str(error)), icon=":material/error:")
    for notice in state.notices().values():
        notices.warning(literal(notice), icon=":material/link_off:")
    state.write_url()
