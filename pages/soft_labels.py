"""How the temperature turns the teacher's scores into soft labels."""

import streamlit as st

from gdssl_core.experiments.one_point import follow
from gdssl_core.figures import scene_viewers, scores
from gdssl_core.figures.style import plain
from gdssl_core.scene import Scene
from pages.parts import chosen_point, display, state, text
from pages.parts.controls import control


def view(scene: Scene) -> None:
    graph, charts = st.columns([11, 9])
    with graph:
        display.viewer(
            lambda: scene_viewers.soft_labels(scene, chosen_point.get(scene)),
            "soft-labels",
            on_pick=chosen_point.choose,
        )
    with charts:
        point = chosen_point.get(scene)
        title = plain(chosen_point.describe(scene, point))
        display.chart(scores.point_bars(follow(scene, point), scene.dataset.class_names, title))
        display.chart(scores.entropy_chart(scene))


def main() -> None:
    text.heading(
        "Soft labels",
        "Drag **T**: the colours fade as the teacher hedges, but no point changes class. Click a "
        "point to see its scores become the learner's target.",
    )
    scene = state.scene()
    view(scene)
    dial, equation = st.columns([1, 3], vertical_alignment="center")
    with dial:
        weight = control("label_weight")
    equation.latex(
        rf"S = \operatorname{{softmax}}(F \,/\, {scene.settings.temperature:g}) \qquad "
        rf"P = {weight:g}\, Y + (1 - {weight:g})\, S"
    )
    text.cautions(scene)


if __name__ == "__main__":
    main()
