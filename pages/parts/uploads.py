"""A visitor's uploads: on disk for their browser, and in memory while their tab is open."""

import asyncio
import gc
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from typing import Any, TypeVar

import streamlit as st

from gdssl_core.common.workers import apart
from gdssl_core.uploads.holder import Holder
from gdssl_core.uploads.shelf import Shelf, Stored, delete_expired, with_files
from pages.parts import browser_cookie
from pages.parts.streamlit_internals import Session

Result = TypeVar("Result")
SECONDS_BETWEEN_TIDYINGS = 10


@dataclass(eq=False)
class _Visitor:
    session: Session
    shelf: Shelf
    has_cookie: bool
    holder: Holder
    # The files from which the holder's values were made.
    files: set[Stored] = field(default_factory=set)


_visitors: set[_Visitor] = set()


def _visitor() -> _Visitor:
    if "uploads" not in st.session_state:
        session, secret = Session(), browser_cookie.secret_in(st.context.cookies)
        own = Shelf(secret or browser_cookie.new_secret())
        st.session_state.uploads = _Visitor(session, own, bool(secret), Holder(session.is_open))
    _visitors.add(visitor := st.session_state.uploads)
    return visitor


def shelf() -> Shelf:
    return _visitor().shelf


def outlasts_a_reload() -> bool:
    return _visitor().has_cookie


def take(widget: str, slot: str) -> bool:
    """Moves an uploader's file to the shelf, and says whether there was one."""
    if (given := st.session_state[widget]) is None:
        return False
    try:
        shelf().add(slot, given.name, given.getvalue())
    finally:
        # A new key empties the uploader, so that the shelf has the only copy.
        st.session_state["uploads-taken"] = st.session_state.get("uploads-taken", 0) + 1
        _visitor().session.drop_uploaded_file(given.file_id)
    _release_if_gone(_visitor())
    return True


def uploader_key(slot: str) -> str:
    return f"{slot}-{st.session_state.get('uploads-taken', 0)}"


def remove(file: Stored) -> None:
    shelf().remove(file)
    _release_if_gone(_visitor())


def held(slot: str, key: object, compute: Callable[[], Result]) -> Result:
    """The slot's latest value. All that this run caches from here on goes when the upload does."""
    holder = _visitor().holder
    holder.owner.take_charge()
    return holder.get(slot, key, compute)


def read(
    slot: str, reader: Callable[..., Result], files: Sequence[Stored], *arguments: Any
) -> Result:
    """`reader(opened files, *arguments)`, which runs in a worker process and is then held."""
    _visitor().files.update(files)
    doing = f"Reading {' and '.join(file.name for file in files)}"
    key = reader, tuple(files), arguments
    return held(slot, key, lambda: apart(doing, with_files, reader, files, *arguments))


def _release_if_gone(visitor: _Visitor) -> None:
    """A file can also expire, or be removed in another tab or by another process."""
    if not all(file.path.exists() for file in list(visitor.files)):
        visitor.files = set()
        visitor.holder.release()


async def keep_tidy() -> None:
    """Runs for as long as the server does."""
    while True:
        await asyncio.to_thread(delete_expired)
        closed = [visitor for visitor in list(_visitors) if not visitor.session.is_open()]
        _visitors.difference_update(closed)
        for visitor in list(_visitors):
            _release_if_gone(visitor)
        if [visitor for visitor in closed if _see_off(visitor)]:
            # A session's parts refer to each other, so only a collection frees its arrays.
            gc.collect()
        await asyncio.sleep(SECONDS_BETWEEN_TIDYINGS)


def _see_off(visitor: _Visitor) -> bool:
    """Whether the closed tab had data in memory."""
    if not visitor.has_cookie:
        visitor.shelf.clear()
    if had_data := bool(visitor.files):
        visitor.holder.release()
        visitor.session.end()
    return had_data
