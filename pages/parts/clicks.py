"""Clicks on a viewer's points. Each is acted on exactly once, in order.

Streamlit drops an event when the next comes before the first is handled, as on a busy server. So a
viewer sends the list of all its clicks each time, and the session counts those that are done.
"""

import secrets
import threading
from collections import Counter
from collections.abc import Callable
from dataclasses import dataclass, field

import streamlit as st


@dataclass
class _Ledger:
    # A list from an earlier session, as after a restart, is already in the link.
    session: str = field(default_factory=lambda: secrets.token_hex(8))
    # By the viewer's key, and by the name of a list.
    handlers: dict[str, Callable[[int], None]] = field(default_factory=dict)
    done: Counter[str] = field(default_factory=Counter)
    # An abandoned run can still be at work when the next one starts.
    lock: threading.Lock = field(default_factory=threading.Lock)


def _ledger() -> _Ledger:
    return st.session_state.setdefault("clicks", _Ledger())


def listen(key: str, on_pick: Callable[[int], None]) -> str:
    """`on_pick` gets each clicked point's row. Returns a mark for the viewer's list."""
    _ledger().handlers[key] = on_pick
    return _ledger().session


def handle_new() -> None:
    ledger = _ledger()
    with ledger.lock:
        for key, on_pick in list(ledger.handlers.items()):
            sent = st.session_state.get(key, {}).get("picks")
            if sent and sent["session"] == ledger.session:
                for row in sent["rows"][ledger.done[sent["name"]] :]:
                    on_pick(int(row))
                    ledger.done[sent["name"]] += 1
