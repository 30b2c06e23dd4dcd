"""How the temperature turns the teacher's scores into soft labels."""

import streamlit as st

from pages.parts import state, text
from pages.parts.controls import control
from pages.views import softening


def main() -> None:
    text.heading(
        "Soft labels",
        "Drag **T**: the colours fade as the teacher hedges, but no point changes class. Click a "
        "point to see its scores become the learner's target.",
    )
    scene = state.scene()
    softening.show(scene)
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
