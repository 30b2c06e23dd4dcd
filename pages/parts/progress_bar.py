"""Shows the core's progress reports, once the work has grown long."""

import time

import streamlit as st

from pages.parts.text import literal

PATIENCE_SECONDS = 0.4
SECONDS_BEFORE_BUSY = 1.0
BUSY = "The server is busy with other visitors."


class ProgressBar:
    """Each update also lets Streamlit abandon the work when the visitor has moved on."""

    def __init__(self) -> None:
        self.place = st.empty()
        self.started = self.told = time.monotonic()
        self.shown = False

    def __call__(self, text: str, share: float) -> None:
        if time.monotonic() - self.started > PATIENCE_SECONDS:
            self.place.progress(share, literal(text))
            self.shown = True

    def wait(self, ahead: int) -> None:
        """While the run stands in the queue. It ends here if the visitor has asked for another."""
        # Any use of the session lets Streamlit abandon the run.
        st.session_state.get("parameters")
        if time.monotonic() - self.told > SECONDS_BEFORE_BUSY:
            self.told = time.monotonic()
            self(f"{BUSY} Requests ahead of yours: {ahead:,}. Your latest change will follow.", 0)

    def restart(self) -> None:
        """The wait in the queue does not count as work."""
        self.clear()
        self.started, self.shown = time.monotonic(), False

    def clear(self) -> None:
        if self.shown:
            self.place.empty()
