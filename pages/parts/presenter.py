"""The presenter view: large type, no sidebar, and the keyboard for steps and playback."""

from collections.abc import Sequence

import streamlit as st
from streamlit.navigation.page import StreamlitPage

from gdssl_core.paths import ASSETS
from gdssl_core.settings.kinds import Switch
from pages.parts import state

PRESENTING = Switch("present", "Present", False, "Large type and no sidebar.")
KEYS = "→ or Page Down: next. ← or Page Up: back. Space: play. Comma and full stop: one step."
_SCRIPT = (ASSETS / "presenter.js").read_text(encoding="utf-8")


def start_button() -> None:
    st.button(
        "Present", on_click=state.put, args=(PRESENTING, True), help=f"{PRESENTING.help} {KEYS}"
    )


def show(pages: Sequence[StreamlitPage], current: StreamlitPage, *, own_steps: bool) -> None:
    """With `own_steps`, the page has the Back and Next buttons; otherwise they turn the pages."""
    st.html(ASSETS / "presenter.css")
    place = [page.url_path for page in pages].index(current.url_path)
    with st.container(key="presenter-bar", horizontal=True, gap="xsmall", width="content"):
        st.components.v2.component("presenter_keys", js=_SCRIPT)(width=1)
        turns = {} if own_steps else {"back": place - 1, "next": place + 1}
        for name, target in turns.items():
            there = 0 <= target < len(pages)
            if st.button(name.title(), key=f"go-{name}", disabled=not there, type="tertiary"):
                st.switch_page(pages[target], query_params=state.parameters())
        st.button(
            "Leave (Esc)",
            key="go-leave",
            on_click=state.put,
            args=(PRESENTING, False),
            type="tertiary",
            help=KEYS,
        )
