"""The teacher's and the learner's graphs, side by side."""

import streamlit as st

from pages.parts import state, text
from pages.parts.controls import control_row
from pages.views import both_graphs


def main() -> None:
    text.heading(
        "Graphs",
        "Labels travel along edges, so each **red edge** is a way to go wrong. Hover over a point "
        "to compare its neighbours in the two views; scroll to zoom, drag to pan.",
    )
    scene = state.scene()
    both_graphs.show(scene)
    dials, equation = st.columns([3, 1], vertical_alignment="center")
    with dials:
        planar = scene.dataset.teacher.is_planar or scene.dataset.learner.is_planar
        control_row("n_neighbors", "kernel_width", *["original_coordinates"] * planar)
    width, k = scene.settings.kernel_width, scene.settings.n_neighbors
    if width == "local":
        equation.latex(r"w_{ij} = e^{-4\, d_{ij}^2 / r_i^2}")
        equation.caption(f"rᵢ: how far the last of i's {k} neighbours is")
    else:
        equation.latex(rf"w_{{ij}} = e^{{-d_{{ij}}^2 / (2 \cdot {width:g}^2)}}")
    text.cautions(scene)


if __name__ == "__main__":
    main()
