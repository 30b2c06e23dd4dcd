"""Self-training, round by round."""

import streamlit as st

from gdssl_core.lecture import replay, viewers
from gdssl_core.scene import Scene
from pages.parts import display, lecture, state, text


def view(scene: Scene) -> None:
    display.viewer(lambda: viewers.self_training(scene), "self-training")


def main() -> None:
    text.heading(
        "Self-training",
        "Fit, adopt the confident guesses as labels, fit again. Press **Play**: each × is a wrong "
        "guess that the next round believes.",
    )
    lecture.dials("self_training", "threshold", "guess_weight")
    scene = state.scene()
    view(scene)
    lecture.verdict("self_training", replay.verdict(scene, "self_training"))
    st.latex(
        r"\min_w \sum_{\text{labelled}} \text{loss}(y_i, \hat y_i) + "
        rf"{scene.settings.guess_weight:g} \sum_{{\text{{guessed}}}} "
        r"\text{loss}(\tilde y_i, \hat y_i)"
    )


if __name__ == "__main__":
    main()
