"""What teaching does to the learner."""

import streamlit as st

from gdssl_core.arrays import Indices
from gdssl_core.errors import InputError
from gdssl_core.experiments import report
from gdssl_core.experiments.scoring import confusion
from gdssl_core.figures import points, scores
from gdssl_core.figures.style import ROLES
from gdssl_core.scene import Scene
from gdssl_core.settings.kinds import Choice
from pages.parts import chosen_point, display, equations, state, text
from pages.parts.controls import control, control_row

PICTURES_SHOWN = 18
SHOW = Choice(
    "show",
    "Show",
    "changes",
    "What changed on the test points, the confusion matrices, or one point's own numbers.",
    {"changes": "What changed", "confusion": "Confusion matrices", "point": "Follow one point"},
)


def _titled_fits(scene: Scene) -> list[tuple[str, str]]:
    shares = (report.score(scene, fit.answers).test for fit in (scene.alone, scene.taught))
    return [
        (role, f"{ROLES[role].title}: {report.percent(share)} on test points")
        for role, share in zip(("alone", "taught"), shares, strict=True)
    ]


def regions(scene: Scene) -> None:
    if not scene.dataset.learner.is_planar:
        raise InputError("Decision regions need a learner with two features, as on the moons.")
    for column, (role, title) in zip(st.columns(2), _titled_fits(scene), strict=True):
        with column:
            display.chart(points.decision_regions(scene, getattr(scene, role), title))


def confusions(scene: Scene) -> None:
    test, dataset = scene.split.test, scene.dataset
    for column, (role, title) in zip(st.columns(2), _titled_fits(scene), strict=True):
        counts = confusion(getattr(scene, role).answers[test], dataset.truth[test], scene.n_classes)
        with column:
            display.chart(scores.confusion_chart(counts, dataset.class_names, title, role))


def _changed_points(scene: Scene, rows: Indices, verb: str) -> None:
    names, seen = scene.dataset.class_names, scene.dataset.learner
    st.subheader(f"The teacher {verb} {len(rows)} of {len(scene.split.test)}", anchor=False)
    if not len(rows):
        return
    before, after = ([names[c] for c in fit.answers[rows]] for fit in (scene.alone, scene.taught))
    if seen.images is None:
        table = {"row": rows, "answer alone": before, "answer when taught": after}
        st.dataframe(table, height=min(250, 36 * len(rows) + 38), hide_index=True)
        return
    captions = [f"{old} → {new}" for old, new in zip(before, after, strict=True)]
    display.gallery(seen.images[rows[:PICTURES_SHOWN]], captions[:PICTURES_SHOWN], size=72)
    more = f" The first {PICTURES_SHOWN} are shown." * (len(rows) > PICTURES_SHOWN)
    st.caption(f"As the learner sees them, with its answer alone → when taught.{more}")


def changes(scene: Scene) -> None:
    changed = zip(st.columns(2), report.fixed_and_broken(scene), ("fixed", "broke"), strict=True)
    for column, rows, verb in changed:
        with column:
            _changed_points(scene, rows, verb)


def _one_point(scene: Scene) -> None:
    point, train = chosen_point.get(scene), scene.split.train
    st.session_state.followed = int(train[point])
    st.selectbox(
        "Row",
        train.tolist(),
        key="followed",
        help="The training point to follow. A click on the Soft labels page chooses it too.",
        on_change=lambda: chosen_point.choose(st.session_state.followed),
        width=160,
    )
    equations.show(scene, point)


def main() -> None:
    text.heading(
        "Learner",
        "The learner never sees the teacher's view, only its answers. Teaching fixes some test "
        "points and breaks others.",
    )
    scene = state.scene()
    with st.spinner("Solving…", show_time=True):
        text.verdict(report.verdict(scene))
    shown = control(SHOW, buttons=True)
    if shown == "changes" and scene.dataset.learner.is_planar:
        regions(scene)
    {"changes": changes, "confusion": confusions, "point": _one_point}[shown](scene)
    control_row("kernel", "label_weight", "temperature", "smoothness")
    text.cautions(scene)


if __name__ == "__main__":
    main()
