"""The paper's theorems, and what a teacher really does to the learner."""

import streamlit as st

from gdssl_core.studies.paper.theory import DELTA
from pages.panels import lesson_figure, theorems
from pages.parts import page_picture, sidebar, slide, state, text

LEADS = {
    "capacity": "The GDSSL paper argues that a teacher helps by lowering the learner's capacity: "
    "how many patterns it could fit. But a **random** teacher lowers it just as much (left), so "
    "that cannot explain the accuracy (right).",
    "bounds": "The paper proves upper limits on the learner's error. Here they are with this "
    "data's numbers. An error is at most 1, so only a limit below 1 tells us anything.",
    "seven": "The paper's Theorem 7 says that teaching makes the learner simpler. Its proof does "
    "not hold.",
}
IN_SUM = (
    "**So does GDSSL hold up?** In part. A good teacher helps, and a bad one hurts. The gain need "
    "not come from privileged features, and the paper's theory does not explain it."
)


def main() -> None:
    topic = state.get("theory_topic")
    page = slide.begin("Theory", LEADS[topic])
    shared = {
        "capacity": sidebar.without(sidebar.GDSSL, "unlabeled_weight"),
        "bounds": sidebar.GDSSL,
    }
    dials = ("labels_per_class", "ridge") if topic == "bounds" else ()
    page.controls("theory_topic", *dials, shared=shared.get(topic, ()))
    scene = state.settings_only() if topic == "seven" else state.scene()
    with page.picture:
        lesson_figure.show("theory", scene)
    page_picture.note("theory", scene.settings)
    if topic == "capacity" and scene.unlabelled.any():
        with page.aside:
            text.finding(theorems.capacity_finding(scene))
            text.prose(IN_SUM)
        with page.foot:
            text.equation(
                r"\text{capacity} \propto \mathbb{E}\sqrt{\sigma^\top A H^{-1} A^\top \sigma}, "
                r"\quad H = A^\top M A + \alpha A^\top L A + \beta I",
                {
                    "H": "short for the sum on the right",
                    "M": "1 for a label, and the weight of the guesses for the rest",
                    r"\mathbb{E}": "the mean",
                    r"\sigma": "random signs",
                },
            )
            st.caption(
                "This measure is the project's own, and is no error bound. Bands show the range "
                "over several seeds."
            )
    elif topic == "bounds":
        with page.aside:
            text.prose(
                "More data does not help: n²/(l u) is at least 4, so the bound on R stays large."
            )
        page.notes(
            f"The slack is what a confidence of {1 - DELTA:.0%} costs. Theorem 6 needs the hidden "
            "labels, which the learner does not have. The theorems are stated for two classes; "
            "with more, any wrong class counts as an error here. Theorem 5 properly needs a margin "
            "error on the labelled points, which could only raise it."
        )


if __name__ == "__main__":
    main()
