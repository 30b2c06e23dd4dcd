"""Keeps a turn of the page from overtaking the change that a visitor made just before it.

The request for another page has none of this page's controls, and it stops the run before it. So
it waits until that run has drawn something, by when the controls' callbacks have been called.
"""

import asyncio
from contextlib import suppress

from pages.parts import streamlit_internals

MOST_SECONDS = 5


class WaitForLastChange:
    def __init__(self) -> None:
        self._last_page: str | None = None
        self._has_started, self._has_drawn = False, asyncio.Event()

    def note_answer(self, sent: bytes) -> None:
        if not self._has_drawn.is_set():
            starts, draws = streamlit_internals.starts_or_draws(sent)
            self._has_started = self._has_started or starts
            if self._has_started and draws:
                self._has_drawn.set()

    async def pass_on(self, request: bytes) -> bytes:
        if (page := streamlit_internals.page_asked_for(request)) is None:
            return request
        if self._last_page not in (None, page):
            with suppress(TimeoutError):
                await asyncio.wait_for(self._has_drawn.wait(), MOST_SECONDS)
        self._last_page, self._has_started = page, False
        self._has_drawn.clear()
        return request
