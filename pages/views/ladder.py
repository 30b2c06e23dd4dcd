"""The ladder of where GDSSL's gain comes from."""

import streamlit as st

from gdssl_core.figures.charts.ladder_of_gains import ladder_chart
from gdssl_core.scene import Scene
from gdssl_core.studies import ladder, verdicts
from pages.parts import display


def show(scene: Scene) -> None:
    if unknown := verdicts.why_unknown(scene):
        st.info(unknown)
    else:
        display.chart(ladder_chart(ladder.climb(scene)))
