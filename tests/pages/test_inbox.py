"""A gesture changes the link once and as a whole, whatever becomes of its run."""

import pytest
import streamlit as st

from pages.parts import inbox, state


class Abandoned(BaseException):
    """As when Streamlit stops a run."""


@pytest.fixture
def send(monkeypatch):
    monkeypatch.setattr(st, "session_state", {})

    def gestures(*names):
        sent = [
            {"number": number, "to": "picture", "name": name, "values": []}
            for number, name in enumerate(names, 1)
        ]
        session = inbox._inbox().session
        st.session_state[inbox.KEY] = {"sent": {"session": session, "gestures": sent}}

    return gestures


def next_seed():
    state.put("seed", state.get("seed") + 1)


def test_a_gesture_that_is_abandoned_half_way_is_made_once_by_the_next_run(send):
    def interrupted():
        next_seed()
        raise Abandoned

    send("next", "next")
    inbox.listen("picture", next=interrupted)
    with pytest.raises(Abandoned):
        inbox.handle_new()
    inbox.listen("picture", next=next_seed)
    for _ in range(2):
        inbox.handle_new()
    assert (state.parameters(), inbox.done()) == ({"seed": "2"}, 2)


def test_a_gesture_that_fails_or_that_nothing_takes_holds_up_no_other(send):
    inbox.listen("picture", fail=lambda: 1 / 0, next=next_seed)
    inbox.catch_up()
    send("fail", "unknown", "next")
    with pytest.raises(ZeroDivisionError):
        inbox.handle_new()
    inbox.handle_new()
    assert (state.parameters(), inbox.done()) == ({"seed": "1"}, 3)
