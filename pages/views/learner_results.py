"""The learner alone and the taught learner, compared on the test points."""

import streamlit as st

from gdssl_core.common.arrays import Indices
from gdssl_core.figures.charts import scores
from gdssl_core.figures.short_names import short_names
from gdssl_core.figures.viewers.learners import TITLES, require_plane
from gdssl_core.scene import Scene
from gdssl_core.studies import scoring, verdicts
from gdssl_core.studies.scoring import confusion
from pages.parts import display
from pages.views import point_equations, viewers

PICTURES_SHOWN = 9
# Two names stand side by side in half a page.
LONGEST_NAME = 24


def _titled_fits(scene: Scene) -> list[tuple[str, str]]:
    if verdicts.why_unknown(scene):
        return list(TITLES.items())
    shares = (scoring.score(scene, fit.answers).test for fit in (scene.alone, scene.taught))
    return [
        (role, f"{TITLES[role]}: {verdicts.percent(share)}")
        for role, share in zip(("alone", "taught"), shares, strict=True)
    ]


def regions(scene: Scene) -> None:
    require_plane(scene)
    viewers.both_learners(scene)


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
    title = f"Teaching {verb} {len(rows)} test points"
    before, after = ([names[c] for c in fit.answers[rows]] for fit in (scene.alone, scene.taught))
    if seen.images is None:
        st.markdown(f"**{title}**")
        if len(rows):
            display.long_table(
                {"row": rows, "answer alone": before, "answer when taught": after}, 250
            )
        return
    captions = [f"{old} → {new}" for old, new in zip(before, after, strict=True)]
    title += ", such as these" * (len(rows) > PICTURES_SHOWN) + " (answer alone → when taught)"
    display.gallery(title, seen.images[rows[:PICTURES_SHOWN]], captions[:PICTURES_SHOWN], across=3)


def changes(scene: Scene) -> None:
    if unknown := verdicts.why_unknown(scene):
        st.info(unknown)
        return
    changed = zip(st.columns(2), scoring.fixed_and_broken(scene), ("fixed", "broke"), strict=True)
    for column, rows, verb in changed:
        with column:
            _changed_points(scene, rows, verb)


TOPICS = {"changes": viewers.both_learners, "confusion": confusions, "point": point_equations.show}


def show(scene: Scene) -> None:
    TOPICS[scene.settings.learner_topic](scene)
