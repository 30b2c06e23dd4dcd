"""Paint a data set."""

from dataclasses import replace

import streamlit as st

from gdssl_core.common.errors import InputError
from gdssl_core.common.wording import message
from gdssl_core.scene import Scene
from gdssl_core.studies import verdicts
from pages.panels import sketch
from pages.parts import figures, page_picture, sidebar, slide, state, text

ON_A_SLIDE = "It shows your points, as the teacher and the learner see them."


def main() -> None:
    page = slide.begin("Draw", message("page.draw"))
    in_use = state.get("dataset") == "drawing"
    # Nothing may appear above or left of the canvas after a stroke, or it would move under the pen.
    own = ["noise"] if in_use else []
    page.controls(*own, shared=sidebar.without(sidebar.GDSSL, "dataset"))
    with page.picture:
        sketch.show()
    settings = state.settings()
    try:
        scene = Scene(replace(settings, dataset="drawing", edits=settings.edits if in_use else ()))
        page.verdict(verdicts.verdict(scene))
    except InputError as error:
        page.aside.info(text.literal(str(error)))
        return
    page_picture.note("data", scene.settings, title="A drawing", remark=ON_A_SLIDE)
    with page.aside:
        if in_use:
            st.caption("Every page now uses the drawing, and the link carries it.")
        else:
            st.button("Use this drawing on every page", on_click=sketch.use)
        text.cautions(scene)
    page.secondary_panel.caption(
        "A class in which you label no point gets a label at random. The learner's boundaries are "
        "below."
    )
    with page.foot:
        figures.show("overview", scene)


if __name__ == "__main__":
    main()
