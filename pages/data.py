"""Choose or generate a data set, and see both views of it."""

import streamlit as st

from gdssl_core.datasets import SOURCES, dials
from gdssl_core.datasets.model import View
from gdssl_core.experiments.splits import examples_by_class
from gdssl_core.figures import points
from gdssl_core.scene import Scene
from pages.parts import display, state, text
from pages.parts.controls import control, control_row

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


def view(scene: Scene) -> None:
    teacher, learner = st.columns(2, gap="medium")
    with teacher:
        _examples(scene, "teacher", scene.dataset.teacher, teacher=True)
    with learner:
        _examples(scene, "learner", scene.dataset.learner, teacher=False)


def main() -> None:
    settings = state.settings()
    text.heading("Data", SOURCES[settings.dataset].point)
    control_row("dataset", *dials(settings))
    scene = state.scene()
    view(scene)
    bars, sliders = st.columns([2, 1], gap="medium")
    with bars:
        display.chart(points.split_bars(scene))
    with sliders:
        control("test_share")
        control("wrong_share")
        st.caption(text.credit(scene))


if __name__ == "__main__":
    main()
