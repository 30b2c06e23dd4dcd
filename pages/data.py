"""Choose or generate a data set, and see both views of it."""

import streamlit as st

from gdssl_core.datasets import SOURCES
from gdssl_core.figures.charts import points
from gdssl_core.scene.chosen_dataset import adjustable_options
from pages.parts import display, sidebar, slide, state, text
from pages.views import two_views


def main() -> None:
    page = slide.begin(
        "Data",
        "Every data set here has two views of the same examples. The teacher gets the privileged "
        "one, in training only. The learner gets the other, and must later answer with it alone.",
    )
    options = adjustable_options(state.settings())
    page.controls("dataset", *options, shared=(*sidebar.DATA, "teacher_quality"))
    scene = state.scene()
    with page.picture:
        two_views.show(scene)
    given, wrong = (~scene.unlabelled).sum(), (scene.labels != scene.truth)[~scene.unlabelled].sum()
    spoilt = f", of which {wrong:,} are wrong" * bool(wrong)
    with page.aside:
        text.prose(
            f"The methods are told **{given:,}** labels{spoilt}. "
            f"They also get **{scene.unlabelled.sum():,}** unlabelled points. Another "
            f"**{len(scene.split.test):,}** are kept back as test points. The true classes are "
            "shown here for you alone."
        )
    with page.foot:
        if scene.settings.teacher_quality == 1:
            st.markdown(SOURCES[scene.settings.dataset].point)
        display.chart(points.split_bars(scene), "split")
        st.caption(text.credit(scene))


if __name__ == "__main__":
    main()
