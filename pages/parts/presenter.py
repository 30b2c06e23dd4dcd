"""The presenter view: large type, no sidebar, and the keyboard for steps and playback."""

from collections.abc import Sequence

import streamlit as st

from gdssl_core.figures.browser_code import viewer_script
from gdssl_core.scene.settings import TABLE
from pages.parts import state
from pages.parts.streamlit_internals import style_sheet

KEYS = "→ or Page Down: next. ← or Page Up: back. Space: play. Comma and full stop: one step."


def start_button() -> None:
    st.button(
        "Present",
        on_click=state.put,
        args=("presenting", True),
        help=f"{TABLE['presenting'].help} {KEYS}",
    )


def show(pages: Sequence[st.Page], current: st.Page, *, own_steps: bool) -> None:
    """With `own_steps`, the page has the Back and Next buttons; otherwise they turn the pages."""
    st.html(style_sheet("presenter.css"))
    place = [page.url_path for page in pages].index(current.url_path)
    with st.container(key="presenter-bar", horizontal=True, gap="xsmall", width="content"):
        st.components.v2.component("presenter_keys", js=viewer_script("presenter_keys.js"))(width=1)
        turns = {} if own_steps else {"back": place - 1, "next": place + 1}
        for name, target in turns.items():
            there = 0 <= target < len(pages)
            if st.button(name.title(), key=f"go-{name}", disabled=not there, type="tertiary"):
                st.switch_page(pages[target], query_params=state.parameters())
        st.button(
            "Leave (Esc)",
            key="go-leave",
            on_click=state.put,
            args=("presenting", False),
            type="tertiary",
            help=KEYS,
        )
