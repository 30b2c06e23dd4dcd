"""Choose or generate a data set, and see both views of it."""

import streamlit as st

from gdssl_core.datasets import SOURCES
from gdssl_core.figures.charts import points
from gdssl_core.scene.chosen_dataset import adjustable_options
from pages.parts import display, state, text
from pages.parts.controls import control, control_row
from pages.views import examples


def main() -> None:
    settings = state.settings()
    text.heading("Data", SOURCES[settings.dataset].point)
    control_row("dataset", *adjustable_options(settings))
    scene = state.scene()
    examples.show(scene)
    bars, sliders = st.columns([2, 1], gap="medium")
    with bars:
        display.chart(points.split_bars(scene))
    with sliders:
        control("test_share")
        control("wrong_share")
        st.caption(text.credit(scene))


if __name__ == "__main__":
    main()
