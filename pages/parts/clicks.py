"""Clicks and drags on a viewer's points. Each is acted on exactly once, in order.

Streamlit drops an event when the next comes before the first is handled, as on a busy server. So a
viewer sends the list of all its clicks each time, and the session counts those that are done.
"""

import threading
from collections import Counter
from collections.abc import Callable
from dataclasses import dataclass, field

import streamlit as st


@dataclass
class _Ledger:
    # By the viewer's key, and by the name of a list.
    handlers: dict[str, Callable[..., None]] = field(default_factory=dict)
    done: Counter[str] = field(default_factory=Counter)
    # An abandoned run can still be at work when the next one starts.
    lock: threading.Lock = field(default_factory=threading.Lock)


def _ledger() -> _Ledger:
    return st.session_state.setdefault("clicks", _Ledger())


def _sent(key: str) -> tuple[str, list[int | list[float]]]:
    """The name of the viewer's list, and the rows in it."""
    picks = st.session_state.get(key, {}).get("picks") or {"name": "", "rows": []}
    return picks["name"], picks["rows"]


def received(key: str) -> dict[str, int]:
    """By the name of the viewer's list, how many of its clicks the page now reflects."""
    name, rows = _sent(key)
    return {name: len(rows)}


def listen(key: str, on_pick: Callable[..., None]) -> None:
    """Call it below the viewer. `on_pick` gets the point's row, and after a drag its x and y."""
    ledger, (name, rows) = _ledger(), _sent(key)
    if key not in ledger.handlers:
        # Clicks from before this session, as after a restart, are already in the link.
        ledger.done[name] = len(rows)
    ledger.handlers[key] = on_pick


def handle_new() -> None:
    ledger = _ledger()
    with ledger.lock:
        for key, on_pick in list(ledger.handlers.items()):
            name, rows = _sent(key)
            for event in rows[ledger.done[name] :]:
                row, *place = event if isinstance(event, list) else [event]
                on_pick(int(row), *place)
                ledger.done[name] += 1
