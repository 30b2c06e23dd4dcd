"""A visitor's settings. They live in the session as the text of the link, and mirror the URL."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import replace
from typing import Any

import streamlit as st

from gdssl_core.common.errors import InputError
from gdssl_core.datasets import SOURCES, UPLOAD
from gdssl_core.scene import Scene
from gdssl_core.scene.declarations import Sidebar
from gdssl_core.scene.links import notice_of, parse
from gdssl_core.scene.setting_kinds import Number
from gdssl_core.scene.settings import RENUMBERING, TABLE, Settings
from pages.parts import uploads
from pages.parts.streamlit_internals import came_by_back_or_forward


def parameters() -> dict[str, str]:
    return st.session_state.setdefault("parameters", {})


def read_url() -> bool:
    """Adopts the URL on arrival and on Back, and says whether it did.

    Otherwise the session leads, as a page switch clears the URL, and a quick second click can
    still carry the old one.
    """
    if by_link := came_by_back_or_forward() or "parameters" not in st.session_state:
        st.session_state.parameters = st.query_params.to_dict()
    parsed = parse(parameters())
    # An abandoned run may still be putting a gesture in the link, which a copy would lack.
    if parsed.parameters != parameters():
        st.session_state.parameters = parsed.parameters
    notices().update({key: notice_of(key, fault) for key, fault in parsed.faults.items()})
    return by_link


def write_url() -> None:
    """Even if the request had the same URL: an earlier answer may have changed it since."""
    st.query_params.from_dict(parameters())


def in_request(name: str) -> Any:
    """A setting's value in the URL that the browser had when it asked for this run."""
    return getattr(parse(st.query_params.to_dict()).settings, name)


def notices() -> dict[str, str]:
    """About faults in the link. They stay until the visitor changes a setting."""
    return st.session_state.setdefault("notices", {})


def get(name: str) -> Any:
    """The value of a setting, by its name in the table."""
    setting = TABLE[name]
    text = parameters().get(setting.key)
    return setting.default if text is None else setting.parse(text)


def get_at_most(name: str, highest: int) -> int:
    """For a number whose limit only the page knows. One above it is a fault in the link."""
    setting = TABLE[name]
    assert isinstance(setting, Number)
    try:
        replace(setting, high=highest).parse(str(get(name)))
    except InputError as error:
        del parameters()[setting.key]
        notices()[setting.key] = notice_of(setting.key, str(error))
    return get(name)


def put(name: str, value: Any) -> None:
    setting, link = TABLE[name], parameters()
    if value == get(name):
        return
    notices().clear()
    if name in RENUMBERING:
        for of_rows in ("edits", "followed_row", "tested_row"):
            put(of_rows, TABLE[of_rows].default)
    if name == "dataset":
        _follow_suggestions(get(name), value)
    # Streamlit can abandon a run at any use of the session, so none may come between these lines.
    link.pop(setting.key, None)
    if value != setting.default:
        link[setting.key] = setting.format(value)
    elif setting.scope == "scene" or setting.sidebar == Sidebar.NETWORK:
        # A link that is left with nothing would open on its page's example, and not on this scene.
        link.setdefault("data", Settings.dataset)


@contextmanager
def all_or_nothing() -> Iterator[None]:
    """Takes back what was put within it, if that is refused or the run is abandoned half way."""
    link = parameters()
    before = dict(link)
    try:
        yield
    except BaseException:
        link.clear()
        link.update(before)
        raise


def _follow_suggestions(old: str, new: str) -> None:
    for name, value in SOURCES[old].suggested.items():
        if get(name) == value:
            put(name, TABLE[name].default)
    for name, value in SOURCES[new].suggested.items():
        put(name, value)


def adopt(link: dict[str, str]) -> None:
    st.session_state.parameters = dict(link)
    notices().clear()


def settings() -> Settings:
    return parse(parameters()).settings


def settings_only() -> Scene:
    """For a page with data of its own, which must open even if the chosen data set cannot."""
    return Scene(replace(settings(), dataset=TABLE["dataset"].default))


def scene() -> Scene:
    chosen = settings()
    return Scene(chosen, uploads.table() if chosen.dataset == UPLOAD else None)
