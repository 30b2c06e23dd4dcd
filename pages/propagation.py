"""Labels spreading over the graph, step by step."""

import streamlit as st

from gdssl_core.model.teachers import TEACHERS
from gdssl_core.studies import verdicts
from pages.parts import state, text
from pages.parts.controls import control
from pages.views import propagation_player


def main() -> None:
    scene = state.scene()
    scene.require_two_classes()
    teacher = TEACHERS[scene.settings.teacher]
    fixed = " The given labels stay fixed." * teacher.clamped
    text.heading("Propagation", f"Press **Play**. {teacher.rule}{fixed}")
    propagation_player.show(scene)
    tool, beside, equation = st.columns([5, 4, 8], vertical_alignment="bottom")
    with tool:
        control("click_tool", buttons=True)
    with beside:
        control("learner_beside")
    equation.latex(teacher.equation)
    if unknown := verdicts.why_unknown(scene, "unlabelled"):
        st.info(unknown)
    text.cautions(scene)


if __name__ == "__main__":
    main()
