"""Some examples of a data set, as the teacher and as the learner see them."""

import streamlit as st

from gdssl_core.datasets.structure import View, examples_by_class
from gdssl_core.figures.charts import points
from gdssl_core.figures.viewers import explorer
from gdssl_core.scene import Scene
from pages.parts import display, text

EXAMPLES = 20
TABLE_COLUMNS = 30


def _examples(scene: Scene, side: str, seen: View, teacher: bool) -> None:
    names, rows = scene.dataset.class_names, scene.teacher_rows if teacher else scene.split.train
    chosen = examples_by_class(scene.truth, EXAMPLES)
    classes = [names[code] for code in scene.truth[chosen]]
    st.subheader(text.literal(f"The {side} sees {seen.description}"), anchor=False)
    if seen.images is not None:
        display.gallery(seen.images[rows[chosen]], classes, size=42)
    elif seen.is_planar:
        shown = seen.features[rows]
        traces = points.class_traces(shown, scene.truth, names, size=5, opacity=0.7)
        traces += points.label_traces(shown, scene.labels, names)
        display.chart(points.plane(traces, "", seen.columns, 230), key=f"examples-{side}")
    else:
        display.table(seen.features[rows[chosen], :TABLE_COLUMNS], seen.columns, classes)


def show(scene: Scene) -> None:
    teacher, learner = st.columns(2, gap="medium")
    with teacher:
        _examples(scene, "teacher", scene.dataset.teacher, teacher=True)
    with learner:
        _examples(scene, "learner", scene.dataset.learner, teacher=False)


def given_labels(scene: Scene, sides: tuple[str, ...]) -> None:
    """The points and their few labels, which give no answer away."""
    display.viewer(lambda: explorer.given_labels(scene, sides), "labels")
