"""The pictured data sets with which the data menu leads."""

from functools import partial

import streamlit as st

from gdssl_core.datasets.menu import LEADING, thumbnail
from pages.parts import inbox, state


def show() -> None:
    chosen = state.get("dataset")
    with st.container(key="data-tiles", horizontal=True, gap=None):
        for name, caption in LEADING.items():
            inbox.button(
                f"![]({thumbnail(name)}){caption}",
                f"data-{name}",
                partial(state.put, "dataset", name),
                type="secondary" if name == chosen else "tertiary",
                wrap=True,
            )
