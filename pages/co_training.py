"""Co-training, round by round."""

import streamlit as st

from gdssl_core.studies.lecture import replay
from pages.parts import method_page, state, text
from pages.views import method_rounds


def main() -> None:
    text.heading(
        "Co-training",
        "Each half of the columns labels its surest points for the other. Press **Play**: a point "
        "that is easy in one view is often news to the other.",
    )
    method_page.controls("co_training", "dependence")
    scene = state.scene()
    method_rounds.co_training(scene)
    method_page.verdict("co_training", replay.verdict(scene, "co_training"))
    st.caption(
        "It assumes that each view suffices, and that the two are independent given the class. "
        "With dependent views, each is told only what it already believes. Unlike GDSSL's "
        "learner, it needs both views of a new point."
    )


if __name__ == "__main__":
    main()
