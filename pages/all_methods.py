"""The lecture's methods and GDSSL, on the same data and labels."""

import streamlit as st

from gdssl_core.lecture import all_methods
from gdssl_core.methods.registry import METHODS
from gdssl_core.scene import Scene
from gdssl_core.settings.kinds import Choices
from pages.parts import display, presets, state, text
from pages.parts.controls import control

SHOWN = Choices(
    "shown",
    "Methods",
    ("gdssl", "labels_only", "self_training", "co_training", "entropy", "tsvm", "propagation"),
    "Every method gets the same points and labels. Only GDSSL and SVM+ see privileged features.",
    {name: method.title for name, method in METHODS.items()},
)
ACROSS = 4


def view(scene: Scene) -> None:
    # GDSSL is the lecture's last step.
    names = sorted(state.get(SHOWN), key=lambda name: name.startswith("gdssl"))
    accuracies, refusals = all_methods.accuracy_by_labels(scene, names)
    for refusal in refusals.values():
        st.warning(text.literal(refusal))
    if not accuracies:
        st.info("Choose a method to see its accuracy.")
        return
    if not scene.dataset.learner.is_planar:
        display.chart(all_methods.label_curves(accuracies, 380))
        st.caption("On two-dimensional data, each method's decision regions are shown too.")
        return
    curves, pictures = st.columns([2, 3], gap="medium")
    with curves:
        display.chart(all_methods.label_curves(accuracies, 380))
    with pictures:
        st.markdown("**Decision regions and test accuracy, with the sidebar's labels**")
        columns = st.columns(ACROSS, gap="xsmall")
        for place, name in enumerate(accuracies):
            with columns[place % ACROSS]:
                display.chart(all_methods.regions(scene, name))


def main() -> None:
    text.heading(
        "All methods, up to GDSSL",
        "GDSSL is the last step: propagation on a better view guesses the labels, and a linear "
        "model learns from those guesses, as in self-training.",
    )
    control(SHOWN)
    scene = state.scene()
    view(scene)
    if scene.dataset.partly_labelled:
        st.info("Your file fixes which rows are labelled, so the number of labels cannot vary.")
    with st.container(horizontal=True, vertical_alignment="center"):
        presets.buttons("all_methods")
        st.page_link("pages/start.py", label="**See GDSSL step by step** →")


if __name__ == "__main__":
    main()
