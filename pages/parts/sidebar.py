"""The settings that every page shares."""

import streamlit as st

from gdssl_core.datasets import cifar
from gdssl_core.scene.chosen_dataset import adjustable_options
from pages.parts import fixed_labels, state
from pages.parts.controls import control

ALWAYS_SHOWN = ("dataset", "labels_per_class", "teacher_quality", "seed")
FOLDED = {
    "Split and labels": ("test_share", "wrong_share"),
    "Graphs and teacher": ("n_neighbors", "kernel_width", "teacher", "temperature"),
    "Learner": ("kernel", "rbf_width", "label_weight", "smoothness", "ridge", "unlabeled_weight"),
}


def show(page: str = "") -> None:
    """`page` is the path of the page that the sidebar stands beside."""
    with st.sidebar:
        idle = fixed_labels.idle_controls(page)
        for name in ALWAYS_SHOWN:
            control(name, place="sidebar", idle=idle)
        if state.get("dataset") == "cifar100":
            st.caption(cifar.SUBSTITUTION)
        for title, names in {
            "Data options": adjustable_options(state.settings()),
            **FOLDED,
        }.items():
            # Folded widgets are left out, which shortens every rerun.
            fold = st.expander(title, key=f"fold-{title}", on_change="rerun") if names else None
            if fold is not None and fold.open:
                with fold:
                    for name in names:
                        control(name, place="sidebar")
        with st.container(horizontal=True):
            st.button("Reset", on_click=state.reset, help="Puts every setting back to its default.")
            if edits := state.get("edits"):
                st.button(
                    f"Undo label edits ({len(edits)})", on_click=state.put, args=("edits", ())
                )
