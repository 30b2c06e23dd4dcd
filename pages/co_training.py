"""Co-training, round by round."""

import streamlit as st

from gdssl_core.lecture import replay, viewers
from gdssl_core.scene import Scene
from pages.parts import display, lecture, state, text


def view(scene: Scene) -> None:
    display.viewer(lambda: viewers.co_training(scene), "co-training")


def main() -> None:
    text.heading(
        "Co-training",
        "Each half of the columns labels its surest points for the other. Press **Play**: a point "
        "that is easy in one view is often news to the other.",
    )
    lecture.dials("co_training", "dependence")
    scene = state.scene()
    view(scene)
    lecture.verdict("co_training", replay.verdict(scene, "co_training"))
    st.caption(
        "It assumes that each view suffices, and that the two are independent given the class. "
        "With dependent views, each is told only what it already believes. Unlike GDSSL's "
        "learner, it needs both views of a new point."
    )


if __name__ == "__main__":
    main()
