"""Seeded ways of dividing rows into training rows and test rows, class by class."""

from dataclasses import dataclass
from enum import IntEnum

import numpy as np

from gdssl_core.common.arrays import UNLABELLED, Codes, Indices, Mask


class Stream(IntEnum):
    """Each kind of random choice has its own stream of numbers, so none disturbs another."""

    SPLIT = 0
    LABELS = 1
    WRONG_LABELS = 2
    SWAPS = 3


@dataclass(frozen=True)
class Split:
    """Sorted rows of the data set."""

    train: Indices
    test: Indices

    def training_on(self, rows: Mask) -> "Split":
        """The same split, but with `rows` among the training rows."""
        return Split(np.union1d(self.train, np.flatnonzero(rows)), self.test[~rows[self.test]])


def random_order(seed: int | None, stream: Stream, count: int) -> Indices:
    """Without a seed, nothing is shuffled."""
    if seed is None:
        return np.arange(count)
    return np.random.default_rng([seed, stream]).permutation(count)


def shuffled_classes(truth: Codes, seed: int | None, stream: Stream) -> list[Indices]:
    """The rows of each class, in a random order."""
    order = random_order(seed, stream, len(truth))
    return [order[truth[order] == code] for code in range(truth.max() + 1)]


def stratified_split(truth: Codes, test_share: float, seed: int) -> Split:
    """Every class keeps a training point. Rows of unknown class always train."""
    held_out = np.zeros(len(truth), dtype=bool)
    for rows in shuffled_classes(truth, seed, Stream.SPLIT):
        held_out[rows[: min(round(test_share * len(rows)), len(rows) - 1)]] = True
    return Split(np.flatnonzero(~held_out), np.flatnonzero(held_out))


def stratified_folds(truth: Codes, count: int, seed: int | None) -> list[Split]:
    """Each row of known class is tested once, unless it is the only one of its class."""
    classes = [rows for rows in shuffled_classes(truth, seed, Stream.SPLIT) if len(rows) > 1]
    order, everything = np.concatenate([*classes, np.empty(0, int)]), np.arange(len(truth))
    tests = (np.sort(order[fold::count]) for fold in range(count))
    return [Split(np.setdiff1d(everything, test), test) for test in tests]


def group_split(truth: Codes, groups: Indices, test_share: float, seed: int) -> Split:
    """Tests whole groups, as near as they come to that share of each class."""
    sizes = _class_sizes(truth, groups)
    totals, tested = sizes.sum(axis=0), np.zeros(sizes.shape[1], dtype=int)
    wanted, is_tested = np.round(test_share * totals), np.zeros(len(sizes), dtype=bool)
    for group in random_order(seed, Stream.SPLIT, len(sizes)):
        more = tested + sizes[group]
        is_nearer = np.abs(more - wanted).sum() < np.abs(tested - wanted).sum()
        is_first = wanted.any() and more.any() and not tested.any()
        if (is_nearer or is_first) and (more < totals).all():
            tested, is_tested[group] = more, True
    return _testing(is_tested[groups], truth)


def group_folds(truth: Codes, groups: Indices, count: int, seed: int | None) -> list[Split]:
    """Tests the rows of known class group by group. No row of a tested group is in training.

    Each group, largest first, joins the fold that is shortest of its classes. A group that would
    take a class's last labels out of training, in any fold, is never tested.
    """
    sizes = _class_sizes(truth, groups)
    order = random_order(seed, Stream.SPLIT, len(sizes))
    order = order[np.argsort(-sizes[order].sum(axis=1), kind="stable")]
    totals, tested = sizes.sum(axis=0), np.zeros((count, sizes.shape[1]), dtype=int)
    fold_of = np.full(len(sizes), -1)
    for group in order[sizes[order].any(axis=1)]:
        crowding = tested @ (sizes[group] / totals**2)
        for fold in np.lexsort((tested.sum(axis=1), crowding)):
            if (tested[fold] + sizes[group] < totals).all():
                fold_of[group] = fold
                tested[fold] += sizes[group]
                break
    return [_testing(fold_of[groups] == fold, truth) for fold in range(count)]


def _class_sizes(truth: Codes, groups: Indices) -> Indices:
    """(groups, classes): how many rows of each class each group has."""
    known = truth != UNLABELLED
    sizes = np.zeros((groups.max() + 1, truth.max() + 1), dtype=int)
    np.add.at(sizes, (groups[known], truth[known]), 1)
    return sizes


def _testing(rows: Mask, truth: Codes) -> Split:
    """Their unlabelled rows are on neither side, or a teacher would label them for the learner."""
    return Split(np.flatnonzero(~rows), np.flatnonzero(rows & (truth != UNLABELLED)))
