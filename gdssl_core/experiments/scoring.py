"""Comparing answers with the truth. A truth of UNLABELLED is unknown and is left out."""

import numpy as np

from gdssl_core.arrays import UNLABELLED, Codes, Indices


def accuracy(answers: Codes, truth: Codes) -> float:
    """The share that is right, or NaN where no truth is known. No answer counts as wrong."""
    known = truth != UNLABELLED
    return float((answers == truth)[known].mean()) if known.any() else np.nan


def confusion(answers: Codes, truth: Codes, n_classes: int) -> Indices:
    """Counts (true class, answer)."""
    counted = (truth != UNLABELLED) & (answers != UNLABELLED)
    cells = truth[counted] * n_classes + answers[counted]
    return np.bincount(cells, minlength=n_classes**2).reshape(n_classes, n_classes)
