"""Paint a data set."""

import streamlit as st

from gdssl_core.studies import verdicts
from pages.parts import sidebar, slide, state, text
from pages.views import sketch, viewers


def main() -> None:
    page = slide.begin(
        "Draw",
        "Paint your own data set: choose a class, then drag on the canvas. The teacher sees your "
        "points, and the learner sees them with noise. The **Label** tool picks which points are "
        "labelled.",
    )
    in_use = state.get("dataset") == "drawing"
    page.controls(*["noise"] * in_use, shared=sidebar.without(sidebar.GDSSL, "dataset") * in_use)
    with page.picture:
        sketch.show()
    if not in_use:
        page.aside.button("Use this drawing", type="primary", on_click=sketch.use)
        page.aside.markdown(
            "Painting uses it too. GDSSL then runs on the drawing, and its results appear here. A "
            "class in which you label no point gets a label at random."
        )
        return
    scene = state.scene()
    page.verdict(verdicts.verdict(scene))
    with page.aside:
        st.caption("Every page now uses the drawing, and the link carries it.")
        text.cautions(scene)
    with page.foot:
        viewers.overview(scene)


if __name__ == "__main__":
    main()
