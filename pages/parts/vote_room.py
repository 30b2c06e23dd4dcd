"""The room that this tab leads. The right to lead it is the browser's cookie, and nothing else."""

from collections.abc import Callable
from contextlib import closing, suppress
from typing import Any, TypeVar

import streamlit as st

from gdssl_core.common.errors import InputError
from gdssl_core.votes import limits
from gdssl_core.votes.counts import counts_table
from gdssl_core.votes.questions import Question
from gdssl_core.votes.rooms import Room, Rooms
from pages.parts import browser_cookie, state

Result = TypeVar("Result")
LEADS = "leads a vote"


def _secret() -> str:
    if secret := browser_cookie.secret_in(st.context.cookies):
        return secret
    raise InputError(
        "A vote needs a cookie, by which the server knows its presenter. Allow cookies for this "
        "address, and reload the page."
    )


def _with_rooms(act: Callable[..., Result], secret: str, *arguments: Any) -> Result:
    with closing(Rooms()) as rooms:
        return act(rooms, secret, *arguments)


def current(screen: str) -> Room | None:
    """A new tab takes over its browser's room if it presents, or opens where the room is.

    So a reload keeps the room, while a look ahead in an ordinary tab gives no answer away.
    Those who lead no vote cost one look at the file in a whole session.
    """
    if LEADS not in st.session_state:
        room = None
        with suppress(InputError):
            room = _with_rooms(Rooms.owned_by, _secret())
        st.session_state[LEADS] = room is not None and (
            room.closed or room.screen == screen or state.get("presenting")
        )
    if not st.session_state[LEADS]:
        return None
    try:
        if room := _with_rooms(Rooms.owned_by, _secret()):
            return room
        st.toast(f"Your vote has ended. A vote expires after {limits.HOURS_KEPT} hours unused.")
    except InputError as error:
        st.toast(str(error))
        return None
    st.session_state[LEADS] = False
    return None


def open_room() -> None:
    _with_rooms(Rooms.open_room, _secret(), st.context.ip_address or "")
    st.session_state[LEADS] = True


def show(screen: str, asked: Question | None = None, right: list[int] | None = None) -> Room | None:
    return _with_rooms(Rooms.show, _secret(), screen, asked, right)


def ask_again() -> None:
    _with_rooms(Rooms.ask_again, _secret())


def close_room() -> None:
    _with_rooms(Rooms.close_room, _secret())


def table() -> Callable[[], str]:
    """The table is made at the click, in a thread that cannot see the cookie."""
    secret = _secret()
    return lambda: _with_rooms(counts_table, secret)
