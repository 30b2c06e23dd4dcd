"""What surrounds every page: settings from the link, the sidebar, and errors as sentences."""

from itertools import chain

import streamlit as st

from gdssl_core.common import progress
from gdssl_core.common.errors import InputError
from gdssl_core.common.paths import ASSETS
from pages.parts import clicks, display, presenter, share, shown, sidebar, state
from pages.parts.progress_bar import ProgressBar
from pages.parts.streamlit_internals import rerun_on_reconnecting, style_sheet
from pages.parts.text import literal

ICON = (ASSETS / "icon.svg").read_text(encoding="utf-8")


def run(sections: dict[str, list[st.Page]]) -> None:
    page = st.navigation(sections, position="top")
    st.set_page_config(f"{page.title} · GDSSL Explorer", ICON, "wide", initial_sidebar_state=250)
    st.html(style_sheet("app.css", "viewer/blocks.css"))
    state.read_url()
    # This floats above the page, so what it holds takes no room.
    with st.container(key="progress", gap=None):
        rerun_on_reconnecting()
        bar = ProgressBar()
    # There even when empty, so that the page below keeps its place and is not mounted afresh.
    around = st.container()
    with progress.listening(bar):
        clicks.handle_new()
        state.write_url()
        display.start_page()
        shown.start_page()
        with around:
            _controls(page, [*chain(*sections.values())])
        try:
            with st.container(gap="xsmall"):
                page.run()
        except InputError as error:
            st.error(literal(str(error)), icon=":material/error:")
        share.open_if_asked(page.url_path)
    bar.clear()
    for notice in state.notices().values():
        around.warning(literal(notice), icon=":material/link_off:")
    state.write_url()


def _controls(page: st.Page, pages: list[st.Page]) -> None:
    # A lesson shows only the controls that its step needs.
    in_lesson = page.url_path == "lessons" and "lesson" in state.parameters()
    if state.get("presenting"):
        presenter.show(pages, page, own_steps=in_lesson)
    elif not in_lesson:
        with st.sidebar.container(horizontal=True):
            presenter.start_button()
            share.button()
        sidebar.show(page.url_path)
