"""Labels spreading over the graph, step by step. A click on a point edits its label."""

import time
from functools import partial

import streamlit as st

from gdssl_core.common.errors import InputError
from gdssl_core.figures.views import VIEWS
from gdssl_core.scene import Scene
from gdssl_core.scene.label_edits import edit_label
from pages.parts import display, state, text

PREVIEW_HEAD_START = 0.08


def _edit(row: int) -> None:
    try:
        edits = edit_label(state.scene(), row, state.get("click_tool"))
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
    make, preview = VIEWS[name].viewer, st.session_state.pop("just-edited", False)
    assert make is not None
    display.viewer(partial(make, scene, preview=preview), name, on_pick=_edit)
    if reason := st.session_state.pop("refused-edit", None):
        st.toast(text.literal(reason))
    if preview:
        # Lets the preview out before the rerun takes the processor.
        time.sleep(PREVIEW_HEAD_START)
        st.rerun()
