"""Exact nearest neighbours, a block of rows at a time."""

from typing import NamedTuple

import numpy as np
from scipy import sparse

from gdssl_core.arrays import Features, Indices, Matrix, dense
from gdssl_core.errors import InputError

BLOCK_ENTRIES = 2_000_000


class Neighbours(NamedTuple):
    """Both (n, k), nearest first. Of equally distant points the earlier row comes first."""

    indices: Indices
    squared_distances: Matrix

    def nearest(self, count: int) -> "Neighbours":
        return Neighbours(self.indices[:, :count], self.squared_distances[:, :count])


def find_neighbours(points: Features, count: int) -> Neighbours:
    """Each row's `count` nearest other rows, or all the others where there are fewer.

    A matrix product shortlists candidates, with a margin for its rounding. The shortlist is
    then measured by plain differences, which stay exact far from the origin.
    """
    n, width = points.shape
    count = min(count, n - 1)
    found = Neighbours(np.empty((n, count), dtype=np.intp), np.empty((n, count)))
    if count == 0:
        return found
    centred = points if sparse.issparse(points) else points - points.mean(axis=0)
    with np.errstate(over="ignore"):
        norms = (centred * centred).sum(axis=1)
        if not np.isfinite(4 * norms.max()):
            raise InputError("The features are too large to measure distances. Rescale them.")
    margins = 4 * (width + 4) * np.finfo(np.float64).eps * (norms + norms.max())
    block = max(1, BLOCK_ENTRIES // n)
    for start in range(0, n, block):
        rows = np.arange(start, min(start + block, n))
        # Squared distances less the row's own norm, which does not change their order.
        rough = dense((-2 * centred[rows]) @ centred.T)
        rough += norms
        rough[rows - start, rows] = np.inf
        reach = np.partition(rough, count - 1, axis=1)[:, count - 1] + margins[rows]
        sources, candidates = np.divmod(np.flatnonzero(rough <= reach[:, None]), n)
        exact = _squared_distances(points, sources + start, candidates)
        order = np.lexsort((exact, sources))
        best = order[np.searchsorted(sources, rows - start)[:, None] + np.arange(count)]
        found.indices[rows], found.squared_distances[rows] = candidates[best], exact[best]
    return found


def _squared_distances(points: Features, sources: Indices, targets: Indices) -> Matrix:
    squared = np.empty(len(sources))
    entries_per_row = max(1, points.size // points.shape[0])
    step = max(1, 100_000 // entries_per_row)
    for start in range(0, len(sources), step):
        part = slice(start, start + step)
        gaps = points[sources[part]] - points[targets[part]]
        squared[part] = (gaps * gaps).sum(axis=1)
    return squared
