"""Several methods on the same data and labels."""

from collections.abc import Collection

import streamlit as st

from gdssl_core.common.arrays import Matrix
from gdssl_core.figures.charts import methods_compared
from gdssl_core.figures.charts.methods_compared import paired_folds
from gdssl_core.scene import Scene
from gdssl_core.scene.methods import METHODS
from gdssl_core.studies.comparison import compare
from gdssl_core.studies.folds import folds_of
from gdssl_core.studies.lecture import label_counts
from gdssl_core.studies.protocol import mean_and_deviation, significance
from gdssl_core.studies.verdicts import why_unknown
from pages.parts import display, text

ACROSS = 4


def _any_ran(results: Collection[str], refusals: dict[str, str]) -> bool:
    """Says why each of the others did not."""
    for refusal in refusals.values():
        st.warning(text.literal(refusal))
    if not results:
        st.info("Choose a method to see its accuracy.")
    return bool(results)


def _label_curves(scene: Scene, accuracies: dict[str, Matrix]) -> None:
    if unknown := why_unknown(scene):
        st.info(unknown)
    else:
        display.chart(methods_compared.label_curves(accuracies, 380))


def by_label_count(scene: Scene) -> None:
    # GDSSL is the lecture's last step.
    names = sorted(scene.settings.shown_methods, key=lambda name: name.startswith("gdssl"))
    accuracies, refusals = label_counts.accuracy_by_labels(scene, names)
    if not _any_ran(accuracies, refusals):
        return
    if not scene.dataset.learner.is_planar:
        _label_curves(scene, accuracies)
        st.caption("On two-dimensional data, each method's decision regions are shown too.")
        return
    curves, pictures = st.columns([2, 3], gap="medium")
    with curves:
        _label_curves(scene, accuracies)
    with pictures:
        scored = "" if why_unknown(scene) else " and test accuracy"
        st.markdown(f"**Decision regions{scored}, with the sidebar's labels**")
        columns = st.columns(ACROSS, gap="xsmall")
        for place, name in enumerate(accuracies):
            with columns[place % ACROSS]:
                display.chart(methods_compared.regions_thumbnail(scene, name))


def by_fold(scene: Scene) -> None:
    folds = folds_of(scene)
    if any(map(why_unknown, folds)):
        st.info(
            "The accuracy is unknown, because there are too few labels to give each of the five "
            "folds a test point. Label more points: three of each class are enough."
        )
        return
    results, refusals = compare(scene.settings.compared_methods, folds)
    if not _any_ran(results, refusals):
        return
    reference = "gdssl" if "gdssl" in results else next(iter(results))
    tests = {name: ours.test for name, ours in results.items()}
    picture, numbers = st.columns([2, 3], gap="medium")
    with picture:
        display.chart(paired_folds(tests, "Accuracy on test points"))
    rows = [
        {
            "Method": METHODS[name].title,
            "Unlabelled": mean_and_deviation(ours.unlabelled),
            "Test": mean_and_deviation(ours.test),
            f"On test, against {METHODS[reference].title}": (
                significance(ours.test, tests[reference]) if name != reference else ""
            ),
        }
        for name, ours in results.items()
    ]
    with numbers:
        display.text_table(rows)
    st.caption(
        "Paired t-test at 0.05, as in the paper. Folds share training points, and no correction "
        f"is made for many comparisons, so read p as a guide. {text.credit(scene)}"
    )
    with st.expander("How each method is set"):
        st.markdown("\n".join(f"- **{METHODS[n].title}**: {METHODS[n].summary}" for n in results))
