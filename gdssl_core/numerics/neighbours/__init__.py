"""Nearest neighbours: a quick shortlist, measured exactly, and searched again where in doubt."""

import warnings

import numpy as np
from scipy import sparse

from gdssl_core.common.arrays import Features, Indices, Matrix
from gdssl_core.common.errors import ApproximateNeighboursWarning, InputError
from gdssl_core.numerics import compiled
from gdssl_core.numerics.neighbours import shortlists
from gdssl_core.numerics.neighbours.exhaustive import (
    Neighbours,
    search_exhaustively,
    squared_distances,
)

__all__ = ["Neighbours", "find_neighbours"]

EXHAUSTIVE_UP_TO = 500
TREE_UP_TO_COLUMNS = 6
EXACT_UP_TO = 100_000
# Candidates beyond those wanted. The gap up to the last is what proves a shortlist complete.
SPARE = 6
ROWS_FOR_RECALL = 300


def find_neighbours(points: Features, count: int) -> Neighbours:
    """Each row's `count` nearest other rows, or all the others where there are fewer.

    Exact, except for dense input of more than EXACT_UP_TO rows and TREE_UP_TO_COLUMNS columns.
    """
    n, width = points.shape
    count, rows = min(count, n - 1), np.arange(n)
    with np.errstate(over="ignore"):
        if not np.isfinite(16 * width * max(points.max(), -points.min()) ** 2):
            raise InputError("The features are too large to measure distances. Rescale them.")
    if sparse.issparse(points) or n <= max(EXHAUSTIVE_UP_TO, 4 * count):
        return search_exhaustively(points, rows, count)
    if width <= TREE_UP_TO_COLUMNS:
        candidates, floors = shortlists.by_tree(points, count + SPARE)
    elif n > EXACT_UP_TO:
        return _approximate(points, count)
    elif compiled.worth_using(n):
        candidates, floors = shortlists.by_products(points, count + SPARE)
    else:
        return search_exhaustively(points, rows, count)
    found = _measure(points, candidates, count)
    doubtful = rows[found.squared_distances[:, -1] >= floors]
    found.indices[doubtful], found.squared_distances[doubtful] = search_exhaustively(
        points, doubtful, count
    )
    return found


def _measure(points: Matrix, candidates: Indices, count: int) -> Neighbours:
    candidates = np.sort(candidates, axis=1).astype(np.intp)
    sources = np.repeat(np.arange(len(points)), candidates.shape[1])
    exact = squared_distances(points, sources, candidates.ravel()).reshape(candidates.shape)
    best = np.argsort(exact, axis=1, kind="stable")[:, :count]
    return Neighbours(np.take_along_axis(candidates, best, 1), np.take_along_axis(exact, best, 1))


def _approximate(points: Matrix, count: int) -> Neighbours:
    found = _measure(points, shortlists.by_descent(points, count + SPARE), count)
    sample = np.random.default_rng(0).permutation(len(points))[:ROWS_FOR_RECALL]
    reach = search_exhaustively(points, sample, count).squared_distances[:, -1:]
    recall = float((found.squared_distances[sample] <= reach).mean())
    warnings.warn(ApproximateNeighboursWarning(EXACT_UP_TO, recall), stacklevel=4)
    return found
