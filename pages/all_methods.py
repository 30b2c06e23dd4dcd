"""The lecture's methods and GDSSL, on the same data and labels."""

import streamlit as st

from pages.parts import preset_buttons, state, text
from pages.parts.controls import control
from pages.views import method_comparisons


def main() -> None:
    text.heading(
        "All methods, up to GDSSL",
        "GDSSL is the last step: propagation on a better view guesses the labels, and a linear "
        "model learns from those guesses, as in self-training.",
    )
    control("shown_methods")
    scene = state.scene()
    method_comparisons.by_label_count(scene)
    if scene.dataset.partly_labelled:
        st.info("Your file fixes which rows are labelled, so the number of labels cannot vary.")
    with st.container(horizontal=True, vertical_alignment="center"):
        preset_buttons.show("all_methods")
        st.page_link("pages/start.py", label="**See GDSSL step by step** →")


if __name__ == "__main__":
    main()
