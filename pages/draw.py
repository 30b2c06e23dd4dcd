"""Paint a data set."""

import streamlit as st

from gdssl_core.studies import verdicts
from pages.parts import state, text
from pages.parts.controls import control
from pages.views import overview, sketch


def main() -> None:
    text.heading(
        "Draw",
        "Paint what the teacher sees; the learner gets it with noise. **Label** picks the labelled "
        "points, and a class with none picked gets them at random.",
    )
    canvas, side = st.columns([5, 2], gap="medium")
    with canvas:
        sketch.show()
    with side:
        control("noise")
        if state.get("dataset") != "drawing":
            st.button("Use this drawing", type="primary", on_click=sketch.use)
            return
        scene = state.scene()
        text.verdict(verdicts.verdict(scene))
        st.caption("Every page now uses the drawing, and the link carries it.")
    overview.show(scene)
    text.cautions(scene)


if __name__ == "__main__":
    main()
