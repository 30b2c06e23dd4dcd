"""A visitor's settings. They live in the session as the text of the link, and mirror the URL."""

from typing import TYPE_CHECKING, Any

import numpy as np
import streamlit as st
from streamlit.runtime.scriptrunner import get_script_run_ctx

from gdssl_core.datasets import SOURCES, UPLOAD
from gdssl_core.datasets.model import Dataset
from gdssl_core.errors import InputError
from gdssl_core.scene import Scene
from gdssl_core.settings import TABLE, Settings, from_parameters
from gdssl_core.settings.kinds import Setting

if TYPE_CHECKING:
    from gdssl_core.export.script import Origin

# A row number means another point once any of these changes.
_RENUMBERING = ("dataset", "size", "classes", "sample", "drawing")


def parameters() -> dict[str, str]:
    return st.session_state.setdefault("parameters", {})


def read_url() -> None:
    """Adopts the URL on arrival and on Back. Otherwise the session leads, as a page switch clears
    the URL and a quick second click can still carry the old one."""
    went_back = getattr(get_script_run_ctx(), "is_history_navigation", False)
    if went_back or "parameters" not in st.session_state:
        st.session_state.parameters = st.query_params.to_dict()
    for key, notice in from_parameters(parameters())[1].items():
        _drop(key, notice)


def write_url() -> None:
    if st.query_params.to_dict() != parameters():
        st.query_params.from_dict(parameters())


def _drop(key: str, notice: str) -> None:
    del parameters()[key]
    notices()[key] = f"In the link, {notice} The default is used instead."


def notices() -> dict[str, str]:
    """About bad values in the link. They stay until the visitor changes a setting."""
    return st.session_state.setdefault("notices", {})


def get(setting: str | Setting) -> Any:
    """The value of a shared setting, by name, or of a page's own."""
    setting = TABLE[setting] if isinstance(setting, str) else setting
    if setting.key in parameters():
        try:
            return setting.parse(parameters()[setting.key])
        except InputError as error:
            _drop(setting.key, str(error))
    return setting.default


def put(setting: str | Setting, value: Any) -> None:
    setting = TABLE[setting] if isinstance(setting, str) else setting
    if value == get(setting):
        return
    notices().clear()
    if setting in (TABLE[name] for name in _RENUMBERING):
        put("edits", ())
    if setting == TABLE["dataset"]:
        _follow_suggestions(get(setting), value)
    parameters().pop(setting.key, None)
    if value != setting.default:
        parameters()[setting.key] = setting.format(value)


def _follow_suggestions(old: str, new: str) -> None:
    for name, value in SOURCES[old].suggested.items():
        if get(name) == value:
            put(name, TABLE[name].default)
    for name, value in SOURCES[new].suggested.items():
        put(name, value)


def adopt(link: dict[str, str]) -> None:
    st.session_state.parameters = dict(link)
    notices().clear()


def reset() -> None:
    adopt({})


def settings() -> Settings:
    return from_parameters(parameters())[0]


def scene() -> Scene:
    chosen, own = settings(), st.session_state.get("uploaded-dataset")
    with st.spinner("Loading the data…"):
        return Scene(chosen, own if chosen.dataset == UPLOAD else None)


def use_upload(dataset: Dataset, origin: "Origin") -> None:
    """It is held by this visitor's session alone."""
    earlier = st.session_state.get("uploaded-dataset")
    # The first upload after opening a link is the file that the link's edits are about.
    if earlier is not None and not np.array_equal(earlier.truth, dataset.truth):
        put("edits", ())
    st.session_state.update({"uploaded-dataset": dataset, "uploaded-origin": origin})
    put("dataset", UPLOAD)


def upload_origin() -> "Origin | None":
    return st.session_state.get("uploaded-origin") if get("dataset") == UPLOAD else None
