"""Labels spreading over the graph, step by step. A click on a point edits its label."""

import time
from contextlib import nullcontext
from functools import partial

import streamlit as st

from gdssl_core.common.errors import InputError
from gdssl_core.figures.views import VIEWS
from gdssl_core.scene import Scene
from gdssl_core.scene.label_edits import edit_label
from pages.parts import display, state, text

PREVIEW_HEAD_START = 0.08


def edit(row: int, tool: str = "") -> None:
    try:
        edits = edit_label(state.scene(), row, tool or state.get("click_tool"))
    except InputError as error:
        st.session_state["refused-edit"] = str(error)
    else:
        st.session_state["just-edited"] = True
        state.put("edits", edits)


def show(scene: Scene, name: str = "propagation") -> None:
    """After a click, a quick preview goes out first. The rest of the page follows.

    This is no fragment: on a busy server, Streamlit takes a fragment off the page for a moment
    when a click meets the end of a run, and the next click then hits nothing.
    """
    view, just_edited = VIEWS[name], st.session_state.pop("just-edited", False)
    assert view.viewer is not None
    preview = just_edited and view.spreads
    make = partial(view.viewer, scene, **{"preview": True} if preview else {})
    blocks = view.blocks(scene) if view.blocks else []
    left, right = st.columns([5, 4]) if blocks else (nullcontext(), nullcontext())
    with left:
        display.viewer(make, name, on_pick=edit)
    with right:
        display.blocks(blocks, name)
    if reason := st.session_state.pop("refused-edit", None):
        st.toast(text.literal(reason))
    if preview:
        # Lets the preview out before the rerun takes the processor.
        time.sleep(PREVIEW_HEAD_START)
        st.rerun()
