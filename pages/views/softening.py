"""The teacher's soft labels on its graph, beside one point's numbers."""

import streamlit as st

from gdssl_core.figures.charts import scores
from gdssl_core.figures.charts.blocks import plain
from gdssl_core.figures.viewers import explorer
from gdssl_core.scene import Scene
from gdssl_core.studies.one_point import follow
from pages.parts import chosen_point, display


def show(scene: Scene) -> None:
    graph, charts = st.columns([11, 9])
    with graph:
        display.viewer(
            lambda: explorer.soft_labels(scene, chosen_point.get(scene)),
            "soft-labels",
            on_pick=chosen_point.choose,
        )
    with charts:
        point = chosen_point.get(scene)
        title = plain(chosen_point.describe(scene, point))
        display.chart(scores.point_bars(follow(scene, point), scene.dataset.class_names, title))
        display.chart(scores.entropy_chart(scene))
