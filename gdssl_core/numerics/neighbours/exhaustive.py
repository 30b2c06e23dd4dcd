"""Exact neighbours of any rows, at any scale and with any ties, a block of rows at a time."""

from typing import NamedTuple

import numpy as np
from scipy import sparse

from gdssl_core.common.arrays import Features, Indices, Matrix, dense

BLOCK_ENTRIES = 2_000_000
WORTH_DEDUPLICATING = 2000


class Neighbours(NamedTuple):
    """Both (n, k), nearest first. Of equally distant points the earlier row comes first."""

    indices: Indices
    squared_distances: Matrix

    def nearest(self, count: int) -> "Neighbours":
        return Neighbours(self.indices[:, :count], self.squared_distances[:, :count])


def search_exhaustively(points: Features, rows: Indices, count: int) -> Neighbours:
    """A matrix product shortlists candidates, with a margin for its rounding. The shortlist is
    then measured by plain differences, which stay exact far from the origin."""
    found = Neighbours(np.empty((len(rows), count), dtype=np.intp), np.empty((len(rows), count)))
    if not found.indices.size:
        return found
    pool: Indices = np.arange(points.shape[0])
    centred = points
    if not sparse.issparse(points):
        centred = points - points.mean(axis=0)
        if len(rows) > WORTH_DEDUPLICATING:
            pool = _first_copies(points, count + 1)
        norms = np.einsum("ij,ij->i", centred, centred)
    else:
        norms = (centred * centred).sum(axis=1)
    margins = 4 * (points.shape[1] + 4) * np.finfo(np.float64).eps * (norms + norms.max())
    others = centred.T if len(pool) == len(norms) else centred[pool].T
    # Each block reads all the points, which for a million is too much to do for every two rows.
    block = max(8, BLOCK_ENTRIES // len(pool))
    for start in range(0, len(rows), block):
        places = slice(start, start + block)
        asking = rows[places]
        # Squared distances less the row's own norm, which does not change their order.
        rough = dense((-2 * centred[asking]) @ others)
        rough += norms[pool]
        # One more than wanted, as the row itself is among them.
        reach = np.partition(rough, count, axis=1)[:, count] + margins[asking]
        sources, candidates = np.divmod(np.flatnonzero(rough <= reach[:, None]), len(pool))
        candidates = pool[candidates]
        exact = squared_distances(points, asking[sources], candidates)
        exact[candidates == asking[sources]] = np.inf
        firsts = np.searchsorted(sources, np.arange(len(asking)))
        best = np.lexsort((exact, sources))[firsts[:, None] + np.arange(count)]
        found.indices[places], found.squared_distances[places] = candidates[best], exact[best]
    return found


def _first_copies(points: Matrix, most: int) -> Indices:
    """The rows that can be a neighbour at all: of equal rows, only the earliest are."""
    whole_rows = np.ascontiguousarray(points).view(f"V{points.itemsize * points.shape[1]}").ravel()
    order = np.argsort(whole_rows, kind="stable")
    surplus = whole_rows[order[most:]] == whole_rows[order[:-most]]
    return np.setdiff1d(order, order[most:][surplus])


def squared_distances(points: Features, sources: Indices, targets: Indices) -> Matrix:
    squared = np.empty(len(sources))
    entries_per_row = max(1, points.size // points.shape[0])
    is_sparse = sparse.issparse(points)
    step = max(1, (500_000 if is_sparse else 30_000) // entries_per_row)
    for start in range(0, len(sources), step):
        part = slice(start, start + step)
        if is_sparse:
            gaps = points[sources[part]] - points[targets[part]]
            squared[part] = (gaps * gaps).sum(axis=1)
        else:
            gaps = points.take(sources[part], axis=0)
            gaps -= points.take(targets[part], axis=0)
            squared[part] = np.einsum("ij,ij->i", gaps, gaps)
    return squared
