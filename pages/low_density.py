"""Two ways to push the boundary out of dense regions."""

import streamlit as st

from gdssl_core.studies.lecture import replay
from pages.parts import method_page, state, text
from pages.views import method_rounds

LOSSES = {
    "entropy": (r"-\ln p(y_i \mid x_i)", r"-\sum_c p(c \mid x_i) \ln p(c \mid x_i)"),
    "tsvm": (r"\max(0,\, 1 - y_i f(x_i))", r"e^{-3 f(x_i)^2}"),
}


def main() -> None:
    text.heading(
        "Entropy and transductive SVM",
        "Neither guesses labels; both want to be sure of the unlabelled points. Press **Play**: "
        "as their weight rises, the boundary moves to where points are few.",
    )
    method = state.get("density_method")
    method_page.controls(method, "density_method", "density_weight")
    scene = state.scene()
    method_rounds.low_density(scene)
    method_page.verdict(method, replay.verdict(scene, method))
    labelled, unlabelled = LOSSES[method]
    st.latex(
        rf"\min \; \operatorname*{{mean}}_{{\text{{labelled}}}} \big[{labelled}\big] + "
        rf"{scene.settings.density_weight:g} \operatorname*{{mean}}_{{\text{{unlabelled}}}} "
        rf"\big[{unlabelled}\big] + \text{{ridge}}"
    )


if __name__ == "__main__":
    main()
