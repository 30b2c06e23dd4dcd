"""Faults that the user can mend, as opposed to bugs."""


class InputError(ValueError):
    """Bad data or a bad setting. The message is a sentence fit to show as it is."""


class UnreachedWarning(UserWarning):
    """Some points have no path to a labelled point, so the teacher has no answer for them."""


class CollapseWarning(UserWarning):
    """Nearly all unlabelled rows get one class, far more than the given labels would suggest."""


class ApproximateNeighboursWarning(UserWarning):
    """The graph was too large for an exact search. `recall` is measured on a sample of rows."""

    def __init__(self, limit: int, recall: float) -> None:
        super().__init__(limit, recall)
        self.limit, self.recall = limit, recall

    def __str__(self) -> str:
        return (
            f"Above {self.limit:,} rows, neighbours are approximate. On a sample of the rows, "
            f"{self.recall:.1%} of the true neighbours were found."
        )
