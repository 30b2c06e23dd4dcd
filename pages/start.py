"""The idea in one picture."""

import streamlit as st

from gdssl_core.studies import verdicts
from pages.parts import state, text
from pages.views import overview

PIPELINE = [
    ("data", "Data", "Two views of each point, and few labels"),
    ("graphs", "Graphs", "Each view links its near neighbours"),
    ("propagation", "Propagation", "Labels spread on the teacher's graph"),
    ("soft_labels", "Soft labels", "T sets how sure the teacher sounds"),
    ("learner", "Learner", "It imitates them from its own view"),
    ("lambda_and_t", "λ and T", "How much the two dials matter"),
]


def main() -> None:
    scene = state.scene()
    text.heading(
        "A teacher who sees more can teach a learner who sees less",
        f"Only **{(~scene.unlabelled).sum():,} of {len(scene.labels):,}** training points have a "
        "label. The teacher guesses the rest from a better view, and the learner copies its "
        "guesses. Each × is a wrong answer.",
    )
    overview.show(scene)
    text.verdict(verdicts.verdict(scene))
    text.cautions(scene)
    for number, (column, (page, title, summary)) in enumerate(
        zip(st.columns(len(PIPELINE)), PIPELINE, strict=True), start=1
    ):
        with column.container(gap=None):
            st.page_link(f"pages/{page}.py", label=f"**{number} · {title}** →")
            st.caption(summary)


if __name__ == "__main__":
    main()
