"""Nearest neighbours: a quick shortlist, measured exactly, and searched again where in doubt."""

import warnings

import numpy as np
from scipy import sparse

from gdssl_core.common.arrays import Features, Matrix
from gdssl_core.common.errors import ApproximateNeighboursWarning, InputError
from gdssl_core.numerics import compiled
from gdssl_core.numerics.neighbours import shortlists
from gdssl_core.numerics.neighbours.exhaustive import Neighbours, search_exhaustively
from gdssl_core.numerics.neighbours.shortlists import SPARE

__all__ = ["Neighbours", "find_neighbours"]

EXHAUSTIVE_UP_TO = 500
TREE_UP_TO_COLUMNS = 6
EXACT_UP_TO = 100_000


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
    return shortlists.settle(points, rows, candidates, floors, count)


def _approximate(points: Matrix, count: int) -> Neighbours:
    from gdssl_core.numerics.neighbours.nearby_cells import search_nearby_cells

    found, recall = search_nearby_cells(points, count)
    warnings.warn(ApproximateNeighboursWarning(EXACT_UP_TO, recall), stacklevel=4)
    return found
