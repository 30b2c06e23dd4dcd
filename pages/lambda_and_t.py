"""Accuracy against λ and T."""

import streamlit as st

from gdssl_core.studies import verdicts
from pages.parts import state, text
from pages.parts.controls import control_row
from pages.views import accuracy_by_setting


def main() -> None:
    text.heading(
        "λ and T",
        "Click the map to set both. At λ = 1 the teacher is ignored, but that is not the learner "
        "alone: it still fits every unlabelled point, to 1/C.",
    )
    scene = state.scene()
    control_row("scored_on", "label_weight", "temperature", "seed_count", buttons=True)
    accuracy_by_setting.show(scene)
    if not verdicts.why_unknown(scene, state.get("scored_on")):
        st.markdown(
            ":material/warning: Choosing λ and T by test accuracy flatters the result: report it "
            "on points that you did not tune on."
        )
    text.cautions(scene)


if __name__ == "__main__":
    main()
