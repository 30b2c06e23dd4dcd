"""Paint a data set."""

import streamlit as st

from gdssl_core.datasets import drawing
from gdssl_core.experiments import report
from gdssl_core.figures import scene_viewers
from gdssl_core.figures.viewer import PALETTE, viewer_script, viewer_style
from gdssl_core.settings import TABLE
from pages.parts import display, state, text
from pages.parts.controls import control


def _use(painted: str) -> None:
    state.put("dataset", "drawing")
    state.put("drawing", TABLE["drawing"].parse(painted))


def _painted() -> None:
    _use(drawing.encode([drawing.Dot(*dot) for dot in st.session_state["sketch"].dots]))


def _canvas() -> None:
    component = st.components.v2.component(
        "sketch",
        js=viewer_script("sketch.js"),
        css=viewer_style("viewer.css") + viewer_style("sketch.css"),
    )
    data = {
        "dots": drawing.decode(state.get("drawing")),
        "size": [drawing.WIDTH, drawing.HEIGHT],
        "most": drawing.MOST_POINTS,
        "classNames": list(drawing.CLASS_NAMES),
        "palette": PALETTE,
    }
    component(key="sketch", data=data, on_dots_change=_painted)


def main() -> None:
    text.heading(
        "Draw",
        "Paint what the teacher sees; the learner gets it with noise. **Label** picks the labelled "
        "points, and a class with none picked gets them at random.",
    )
    canvas, side = st.columns([5, 2], gap="medium")
    with canvas:
        _canvas()
    with side:
        control("noise")
        if state.get("dataset") != "drawing":
            st.button(
                "Use this drawing", type="primary", on_click=_use, args=(state.get("drawing"),)
            )
            return
        scene = state.scene()
        text.verdict(report.verdict(scene))
        st.caption("Every page now uses the drawing, and the link carries it.")
    display.viewer(lambda: scene_viewers.overview(scene), "overview")
    text.cautions(scene)


if __name__ == "__main__":
    main()
