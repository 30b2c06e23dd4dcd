"""Keeps the server from naming a large element that the browser has just forgotten.

Each request lists the elements that the browser has cached, and the answer only names those. But an
earlier answer that is still on its way can age one out of that cache, which kills the page. So the
browser keeps elements for long (.streamlit/config.toml), and the server hears only of recent ones.
"""

from pages.parts import streamlit_internals

# In finished runs since an element was last sent or named.
OLDEST_NAMED = 2


class NameOnlyRecent:
    def __init__(self) -> None:
        self._ages: dict[str, int] = {}

    def note_answer(self, sent: bytes) -> None:
        element, ends_a_run = streamlit_internals.read_answer(sent)
        if element:
            self._ages[element] = 0
        if ends_a_run:
            self._ages = {name: age + 1 for name, age in self._ages.items() if age < OLDEST_NAMED}

    async def pass_on(self, request: bytes) -> bytes:
        return streamlit_internals.listing_only(self._ages, request)
