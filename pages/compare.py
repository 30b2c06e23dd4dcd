"""Any methods on the current data, over the same five folds."""

import streamlit as st

from gdssl_core.experiments.comparison import compare
from gdssl_core.experiments.folds import folds_of
from gdssl_core.experiments.protocol import mean_and_deviation, significance
from gdssl_core.figures.comparisons import paired_folds
from gdssl_core.methods.registry import METHODS
from gdssl_core.scene import Scene
from gdssl_core.settings.kinds import Choices
from pages.parts import display, state, text
from pages.parts.controls import control

CHOSEN = Choices(
    "methods",
    "Methods",
    ("laprls", "relish", "lpdgl", "svm_plus", "l2_svm_plus", "gdssl"),
    "Every method gets the same folds and the same labels.",
    {name: method.title for name, method in METHODS.items()},
)


def view(scene: Scene) -> None:
    results, refusals = compare(state.get(CHOSEN), folds_of(scene))
    for refusal in refusals.values():
        st.warning(text.literal(refusal))
    if not results:
        st.info("Choose a method to see its accuracy.")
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


def main() -> None:
    text.heading(
        "Compare",
        "Five-fold cross-validation on the current data. A method is clearly better only if "
        "**nearly every thin line** rises towards it.",
    )
    control(CHOSEN)
    view(state.scene())


if __name__ == "__main__":
    main()
