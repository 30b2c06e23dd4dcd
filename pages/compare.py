"""Any methods on the current data, over the same five folds."""

from pages.parts import state, text
from pages.parts.controls import control
from pages.views import method_comparisons


def main() -> None:
    text.heading(
        "Compare",
        "Five-fold cross-validation on the current data. A method is clearly better only if "
        "**nearly every thin line** rises towards it.",
    )
    control("compared_methods")
    method_comparisons.by_fold(state.scene())


if __name__ == "__main__":
    main()
