"""Self-training, round by round."""

import streamlit as st

from gdssl_core.studies.lecture import replay
from pages.parts import method_page, state, text
from pages.views import method_rounds


def main() -> None:
    text.heading(
        "Self-training",
        "Fit, adopt the confident guesses as labels, fit again. Press **Play**: each × is a wrong "
        "guess that the next round believes.",
    )
    method_page.controls("self_training", "threshold", "guess_weight")
    scene = state.scene()
    method_rounds.self_training(scene)
    method_page.verdict("self_training", replay.verdict(scene, "self_training"))
    st.latex(
        r"\min_w \sum_{\text{labelled}} \text{loss}(y_i, \hat y_i) + "
        rf"{scene.settings.guess_weight:g} \sum_{{\text{{guessed}}}} "
        r"\text{loss}(\tilde y_i, \hat y_i)"
    )


if __name__ == "__main__":
    main()
