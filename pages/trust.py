"""This project's extension: a learner that knows when not to listen."""

import streamlit as st

from gdssl_core.scene import Scene
from gdssl_core.trust import dial
from pages.parts import display, state, text
from pages.parts.controls import control_row


def view(scene: Scene) -> None:
    curves, choice = st.columns(2, gap="medium")
    with choice:
        with st.spinner("Solving…", show_time=True):
            _, results, reason = dial.careful(scene)
        display.chart(dial.share_chart(results), key="shares")
        st.caption(reason)
    with curves:
        display.chart(dial.dial_chart(scene), key="dial")


def main() -> None:
    text.heading(
        "When to trust a teacher",
        ":orange-badge[This project's extension, not the paper's] Turn **Teacher quality** down. "
        "The paper's learner follows the teacher; GDSSLCV checks it against the given labels.",
    )
    control_row("teacher_quality", "labels_per_class")
    scene = state.scene()
    view(scene)
    text.verdict(dial.verdict(scene))
    st.caption(
        "Except in the paper's candidate, GDSSLCV uses the balanced teacher, which expects each "
        "class to be as common among the points as among the labels."
    )
    text.cautions(scene)


if __name__ == "__main__":
    main()
