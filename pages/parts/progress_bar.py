"""Shows the core's progress reports, once the work has grown long."""

import time

import streamlit as st

from pages.parts.text import literal

PATIENCE_SECONDS = 0.4


class ProgressBar:
    """Each update also lets Streamlit abandon the work when the visitor has moved on."""

    def __init__(self) -> None:
        self.place = st.empty()
        self.started, self.shown = time.monotonic(), False

    def __call__(self, text: str, share: float) -> None:
        if time.monotonic() - self.started > PATIENCE_SECONDS:
            self.place.progress(share, literal(text))
            self.shown = True

    def clear(self) -> None:
        if self.shown:
            self.place.empty()
