"""Which points train, which of them are labelled, and how labels and teachers are spoilt.

Each random choice has a stream of its own, and turning a dial up adds to the earlier choice.
"""

from dataclasses import dataclass

import numpy as np

from gdssl_core.arrays import UNLABELLED, Codes, Indices, Mask
from gdssl_core.settings.kinds import LabelEdits

_SPLIT, _LABELS, _WRONG, _SWAPS = range(4)


@dataclass(frozen=True)
class Split:
    """Sorted rows of the data set."""

    train: Indices
    test: Indices

    def training_on(self, rows: Mask) -> "Split":
        return Split(np.union1d(self.train, np.flatnonzero(rows)), self.test[~rows[self.test]])


def _shuffled_classes(truth: Codes, seed: int, stream: int) -> list[Indices]:
    order = np.random.default_rng([seed, stream]).permutation(len(truth))
    return [order[truth[order] == code] for code in range(truth.max() + 1)]


def stratified_split(truth: Codes, test_share: float, seed: int) -> Split:
    """Every class keeps a training point. Rows of unknown class always train."""
    held_out = np.zeros(len(truth), dtype=bool)
    for rows in _shuffled_classes(truth, seed, _SPLIT):
        held_out[rows[: min(round(test_share * len(rows)), len(rows) - 1)]] = True
    return Split(np.flatnonzero(~held_out), np.flatnonzero(held_out))


def stratified_folds(truth: Codes, count: int, seed: int) -> list[Split]:
    """Each row of known class is tested once, unless it is the only one of its class."""
    classes = [rows for rows in _shuffled_classes(truth, seed, _SPLIT) if len(rows) > 1]
    order, everything = np.concatenate([*classes, np.empty(0, int)]), np.arange(len(truth))
    tests = (np.sort(order[fold::count]) for fold in range(count))
    return [Split(np.setdiff1d(everything, test), test) for test in tests]


def hide_labels(truth: Codes, per_class: int, seed: int) -> Codes:
    """Keeps `per_class` labels of each class, or all of a smaller class."""
    labels = np.full(len(truth), UNLABELLED)
    for code, rows in enumerate(_shuffled_classes(truth, seed, _LABELS)):
        labels[rows[:per_class]] = code
    return labels


def prefer_chosen(labels: Codes, truth: Codes, chosen: Mask) -> Codes:
    """In each class that has chosen rows, just those are labelled."""
    return np.where(chosen, truth, np.where(np.isin(truth, truth[chosen]), UNLABELLED, labels))


def spoil_labels(labels: Codes, wrong_share: float, n_classes: int, seed: int) -> Codes:
    rng = np.random.default_rng([seed, _WRONG])
    order = rng.permutation(np.flatnonzero(labels != UNLABELLED))
    shifts = rng.integers(1, n_classes, len(order))
    count = int(wrong_share * len(order) + 0.5)
    spoilt = labels.copy()
    spoilt[order[:count]] = (labels[order[:count]] + shifts[:count]) % n_classes
    return spoilt


def usable_edits(edits: LabelEdits, train: Indices, n_classes: int) -> LabelEdits:
    """Those on training rows: an edit waits while its row is a test point."""
    trains = np.isin([row for row, _ in edits], train)
    return tuple(e for e, kept in zip(edits, trains, strict=True) if kept and e[1] < n_classes)


def apply_edits(labels: Codes, edits: LabelEdits, train: Indices) -> Codes:
    edited = labels.copy()
    for row, code in edits:
        edited[np.searchsorted(train, row)] = code
    return edited


def swap_rows(eligible: Mask, quality: float, seed: int) -> Indices:
    """Whose privileged features each row gets: a share 1 - `quality` pass theirs round."""
    order = np.random.default_rng([seed, _SWAPS]).permutation(np.flatnonzero(eligible))
    swapped = order[: round((1 - quality) * len(order))]
    donors = np.arange(len(eligible))
    donors[swapped] = np.roll(swapped, 1)
    return donors


def examples_by_class(truth: Codes, count: int) -> Indices:
    """Up to `count` rows to show, taking the classes in turn."""
    firsts = [np.flatnonzero(truth == code)[:count] for code in range(truth.max() + 1)]
    turns = np.concatenate([np.arange(len(rows)) for rows in firsts])
    return np.concatenate(firsts)[np.argsort(turns, kind="stable")[:count]]
