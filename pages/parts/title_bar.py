"""A page's title, its method's sources, and its buttons: Present, Share and the next page."""

from collections.abc import Callable, Sequence

import streamlit as st

from gdssl_core.common.papers import Paper
from gdssl_core.scene.settings import TABLE
from pages.parts import page_picture, share, state, text
from pages.parts.streamlit_internals import Container

KEYS = "→ or Page Down: next. ← or Page Up: back. Space: play. Comma and full stop: one step."
# Nothing on these is for projecting, so the presenter's keys pass over them.
FOR_READING = ("upload", "take_away", "glossary", "marks")


def set_path(pages: Sequence[st.Page], current: st.Page) -> None:
    """`pages` are in the order in which each leads to the next."""
    if state.get("presenting"):
        pages = [page for page in pages if page.url_path not in FOR_READING or page is current]
    at = [page.url_path for page in pages].index(current.url_path)
    if st.session_state.get("path", (None, None))[1] != current.url_path:
        lead_back(None)
    st.session_state["path"] = pages[:at][-1:], current.url_path, pages[at + 1 :][:1]


def lead_back(to_screen: Callable[[], None] | None) -> None:
    """Until the page is left, Back leads to this screen of it, and not to the page before."""
    st.session_state["way back"] = to_screen


def begin(title: str, sources: Sequence[Paper] = ()) -> Container:
    """Gives the place for more buttons."""
    page_picture.current().title = title
    with st.container(key="bar", horizontal=True, vertical_alignment="center", gap="xsmall"):
        st.title(text.literal(title), anchor=False, width="stretch")
        if sources:
            st.html(f'<p class="sources">{text.citations(sources)}</p>', width="content")
        bar = st.container(
            horizontal=True, vertical_alignment="center", gap="xsmall", width="content"
        )
    with bar:
        if state.get("presenting"):
            leave = ("presenting", False)
            st.button("Leave", "go-leave", on_click=state.put, args=leave, type="tertiary")
            return bar
        if st.session_state["path"][1] not in FOR_READING:
            explanation = f"{TABLE['presenting'].help} {KEYS} Esc: leave."
            st.button("Present", on_click=state.put, args=("presenting", True), help=explanation)
        share.button()
    return bar


def turn_buttons(bar: Container, *, back: bool = True) -> None:
    before, _, after = st.session_state["path"]
    presenting = state.get("presenting")
    if presenting and back:
        if to_screen := st.session_state["way back"]:
            bar.button("Back", key="go-back", on_click=to_screen)
        elif before:
            bar.container(key="go-back", width="content").page_link(before[0], label="Back")
    for page in after:
        label = "Next" if presenting else f"Next: {page.title} →"
        bar.container(key="go-next", width="content").page_link(page, label=label)
