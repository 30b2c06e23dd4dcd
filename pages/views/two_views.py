"""Some examples of a data set, as the teacher and as the learner see them."""

import streamlit as st

from gdssl_core.datasets.structure import View, examples_by_class
from gdssl_core.figures.charts import points
from gdssl_core.figures.charts.blocks import plain
from gdssl_core.figures.viewers.panels import seen_by
from gdssl_core.scene import Scene
from pages.parts import display, text

EXAMPLES = 16
TABLE_COLUMNS = 30


def _examples(scene: Scene, side: str, seen: View, teacher: bool) -> None:
    names, rows = scene.dataset.class_names, scene.teacher_rows if teacher else scene.split.train
    chosen = examples_by_class(scene.truth, EXAMPLES)
    classes = [names[code] for code in scene.truth[chosen]]
    title = f"The {side} sees {seen_by(scene, side)}"
    if seen.images is not None:
        display.gallery(title, seen.images[rows[chosen]], classes)
    elif seen.is_planar:
        shown = seen.features[rows]
        traces = points.class_traces(shown, scene.truth, names, size=6, opacity=0.7)
        traces += points.label_traces(shown, scene.labels, names)
        display.chart(points.plane(traces, plain(title), seen.columns, 280), f"examples-{side}")
    else:
        st.markdown(f"**{text.literal(title)}**")
        display.table(seen.features[rows[chosen], :TABLE_COLUMNS], seen.columns, classes)


def show(scene: Scene) -> None:
    teacher, learner = st.columns(2, gap="medium")
    with teacher:
        _examples(scene, "teacher", scene.dataset.teacher, teacher=True)
    with learner:
        _examples(scene, "learner", scene.dataset.learner, teacher=False)
