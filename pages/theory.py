"""The paper's theorems, and what a teacher really does to the learner."""

import streamlit as st

from pages.parts import state, text
from pages.parts.controls import control
from pages.views import theorems

TOPICS = {"capacity": theorems.capacity, "bounds": theorems.bounds, "seven": theorems.seventh}


def main() -> None:
    text.heading(
        "Theory",
        "The paper argues that a teacher helps by making the learner simpler. But a **random** "
        "teacher makes it just as simple.",
    )
    topic = control("theory_topic", buttons=True)
    scene = state.scene()
    if topic != "seven" and not scene.unlabelled.any():
        st.info("Every training point is labelled. Lower the labels per class.")
        return
    TOPICS[topic](scene)


if __name__ == "__main__":
    main()
