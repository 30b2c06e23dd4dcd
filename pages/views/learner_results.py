"""The learner alone and the taught learner, compared on the test points."""

import streamlit as st

from gdssl_core.common.arrays import Indices
from gdssl_core.common.errors import InputError
from gdssl_core.figures.charts import points, scores
from gdssl_core.figures.short_names import short_names
from gdssl_core.figures.style import ROLES
from gdssl_core.scene import Scene
from gdssl_core.studies import scoring, verdicts
from gdssl_core.studies.scoring import confusion
from pages.parts import display

PICTURES_SHOWN = 18
# Two names stand side by side in half a page.
LONGEST_NAME = 24


def _titled_fits(scene: Scene) -> list[tuple[str, str]]:
    if verdicts.why_unknown(scene):
        return [(role, ROLES[role].title) for role in ("alone", "taught")]
    shares = (scoring.score(scene, fit.answers).test for fit in (scene.alone, scene.taught))
    return [
        (role, f"{ROLES[role].title}: {verdicts.percent(share)} on test points")
        for role, share in zip(("alone", "taught"), shares, strict=True)
    ]


def regions(scene: Scene) -> None:
    if not scene.dataset.learner.is_planar:
        raise InputError("Decision regions need a learner with two features, as on the moons.")
    for column, (role, title) in zip(st.columns(2), _titled_fits(scene), strict=True):
        with column:
            display.chart(points.decision_regions(scene, getattr(scene, role), title))


def confusions(scene: Scene) -> None:
    if unknown := verdicts.why_unknown(scene):
        st.info(unknown)
        return
    test, dataset = scene.split.test, scene.dataset
    for column, (role, title) in zip(st.columns(2), _titled_fits(scene), strict=True):
        counts = confusion(getattr(scene, role).answers[test], dataset.truth[test], scene.n_classes)
        with column:
            # In the place of another chart, Plotly would keep the room of that one's legend.
            figure = scores.confusion_chart(counts, dataset.class_names, title, role)
            display.chart(figure, key=f"confusion-{role}")


def _changed_points(scene: Scene, rows: Indices, verb: str) -> None:
    names, seen = short_names(scene.dataset.class_names, LONGEST_NAME), scene.dataset.learner
    st.subheader(f"The teacher {verb} {len(rows)} of {len(scene.split.test)}", anchor=False)
    if not len(rows):
        return
    before, after = ([names[c] for c in fit.answers[rows]] for fit in (scene.alone, scene.taught))
    if seen.images is None:
        table = {"row": rows, "answer alone": before, "answer when taught": after}
        display.long_table(table, 250)
        return
    captions = [f"{old} → {new}" for old, new in zip(before, after, strict=True)]
    display.gallery(seen.images[rows[:PICTURES_SHOWN]], captions[:PICTURES_SHOWN], size=72)
    more = f" The first {PICTURES_SHOWN} are shown." * (len(rows) > PICTURES_SHOWN)
    st.caption(f"As the learner sees them, with its answer alone → when taught.{more}")


def changes(scene: Scene) -> None:
    if unknown := verdicts.why_unknown(scene):
        st.info(unknown)
        return
    changed = zip(st.columns(2), scoring.fixed_and_broken(scene), ("fixed", "broke"), strict=True)
    for column, rows, verb in changed:
        with column:
            _changed_points(scene, rows, verb)
