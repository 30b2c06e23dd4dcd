"""Labels spreading over the graph, step by step. A click on a point edits its label."""

import time

import streamlit as st

from gdssl_core.common.errors import InputError
from gdssl_core.figures.viewers import explorer
from gdssl_core.scene import Scene
from gdssl_core.scene.label_edits import edit_label
from pages.parts import display, state, text

PREVIEW_HEAD_START = 0.08


def _edit(scene: Scene, row: int) -> None:
    try:
        edits = edit_label(scene.changed(edits=state.get("edits")), row, state.get("click_tool"))
    except InputError as error:
        st.session_state["refused-edit"] = str(error)
    else:
        state.put("edits", edits)


@st.fragment
def show(scene: Scene, *, beside: bool = False) -> None:
    """A click reruns only this, for a quick preview. The rest of the page follows."""
    edited, beside = scene.changed(edits=state.get("edits")), beside or state.get("learner_beside")
    preview = edited.settings != scene.settings
    display.viewer(
        lambda: explorer.propagation(edited, with_learner=beside, preview=preview),
        "propagation",
        on_pick=lambda row: _edit(scene, row),
    )
    if reason := st.session_state.pop("refused-edit", None):
        st.toast(text.literal(reason))
    if preview:
        # Lets the preview out before the rerun takes the processor.
        time.sleep(PREVIEW_HEAD_START)
        st.rerun()
