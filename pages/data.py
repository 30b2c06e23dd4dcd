"""Choose or generate a data set, and see both views of it."""

import streamlit as st

from gdssl_core.datasets import SOURCES
from gdssl_core.figures.charts import points
from gdssl_core.scene.chosen_dataset import adjustable_options
from pages.parts import display, sidebar, slide, state, text
from pages.parts.controls import control
from pages.views import viewers

SPLIT = ("test_share", "wrong_share")


def main() -> None:
    page = slide.begin(
        "Data",
        "Every data set here has two views of the same examples. The teacher gets the privileged "
        "one, in training only. The learner gets the other, and must later answer with it alone.",
    )
    options = adjustable_options(state.settings())
    shared = sidebar.without((*sidebar.DATA, "teacher_quality"), *SPLIT)
    page.controls("dataset", *options, shared=shared)
    with page.foot:
        bars, dials = st.columns([3, 1])
    with dials:
        for name in SPLIT:
            control(name)
    scene = state.scene()
    with page.picture:
        viewers.show("data", scene)
    given, wrong = (~scene.unlabelled).sum(), (scene.labels != scene.truth)[~scene.unlabelled].sum()
    spoilt = f", of which {wrong:,} are wrong" * bool(wrong)
    with page.aside:
        text.prose(
            f"The methods are told **{given:,}** labels{spoilt}. "
            f"They also get **{scene.unlabelled.sum():,}** unlabelled points. Another "
            f"**{len(scene.split.test):,}** are kept back as test points. The true classes are "
            "shown here for you alone."
        )
    with bars:
        if scene.settings.teacher_quality == 1:
            st.markdown(SOURCES[scene.settings.dataset].point)
        display.chart(points.split_bars(scene), "split")
        st.caption(text.credit(scene))


if __name__ == "__main__":
    main()
