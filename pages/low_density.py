"""Two ways to push the boundary out of dense regions."""

from gdssl_core.studies.lecture import replay
from pages.parts import examples, sidebar, slide, state, text
from pages.views import viewers

LOSSES = {
    "entropy": (r"-\ln p_y", r"-\textstyle\sum_c p_c \ln p_c"),
    "tsvm": (r"\max(0,\, 1 - y f)", r"e^{-3 f^2}"),
}


def main() -> None:
    page = slide.begin(
        "Entropy and transductive SVM",
        "Both methods want their boundary to pass where points are few. Press **Play**: as the "
        "unlabelled points get more weight, a boundary near them costs more. The dashed line is "
        "where it began.",
    )
    method = state.get("density_method")
    page.controls(
        "density_method", "density_weight", shared=sidebar.DATA, presets=examples.of_method(method)
    )
    scene = state.scene()
    with page.picture:
        viewers.low_density(scene)
    page.verdict(replay.verdict(scene, method))
    labelled, unlabelled = LOSSES[method]
    with page.foot:
        text.equation(
            rf"\min \; \operatorname*{{mean}}_{{\text{{labelled}}}} \big[{labelled}\big] + "
            rf"w \operatorname*{{mean}}_{{\text{{unlabelled}}}} \big[{unlabelled}\big]"
            r" + \text{ridge}",
            {
                "p": "a class's probability",
                "y": "the given label",
                "f": "the score, which is 0 on the boundary",
                "w": f"the weight, {scene.settings.density_weight:g}",
            },
        )


if __name__ == "__main__":
    main()
