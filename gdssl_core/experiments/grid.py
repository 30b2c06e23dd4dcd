"""Accuracy at every λ and T from one factorisation."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from gdssl_core.arrays import UNLABELLED, Codes, Features, Matrix
from gdssl_core.learner import Learner
from gdssl_core.soft_labels import blend, soften

ROWS_PER_BLOCK = 2048


@dataclass(frozen=True)
class Grid:
    """Accuracies (label weights, temperatures); NaN where no truth was given."""

    label_weights: Matrix
    temperatures: Matrix
    test_accuracy: Matrix
    unlabeled_accuracy: Matrix


def accuracy_grid(
    learner: Learner,
    labels: Matrix,
    scores: Matrix,
    label_weights: Sequence[float] | Matrix,
    temperatures: Sequence[float] | Matrix,
    *,
    test: tuple[Features, Codes],
    unlabelled: tuple[Features, Codes],
) -> Grid:
    """`test` and `unlabelled` each pair a design matrix with its true classes.

    Θ is linear in P, so Θ(λ, T) = λ Θ_Y + (1 - λ) Θ_S(T): one solve per T serves every λ.
    """
    weights, heats = np.asarray(label_weights, float), np.asarray(temperatures, float)
    from_labels = learner.fit(labels)
    from_teacher = [learner.fit(soften(scores, temperature)) for temperature in heats]

    def accuracies(design: Features, truth: Codes) -> Matrix:
        known = np.flatnonzero(truth != UNLABELLED)
        right = np.zeros((len(weights), len(heats)))
        for start in range(0, len(known), ROWS_PER_BLOCK):
            rows = known[start : start + ROWS_PER_BLOCK]
            block = design[rows]
            untaught = block @ from_labels
            for column, theta in enumerate(from_teacher):
                right[:, column] += _count_right(untaught, block @ theta, truth[rows], weights)
        return right / len(known) if len(known) else right + np.nan

    return Grid(weights, heats, accuracies(*test), accuracies(*unlabelled))


def _count_right(untaught: Matrix, taught: Matrix, truth: Codes, weights: Matrix) -> Matrix:
    """For each λ, how many rows of the blended scores (n, classes) peak at the truth."""
    return np.array(
        [(blend(untaught, taught, weight).argmax(axis=1) == truth).sum() for weight in weights]
    )
