"""Neighbours among some of the points, in any order, read off from one search among them all."""

import numpy as np

from gdssl_core.common.arrays import Indices, Matrix
from gdssl_core.numerics.neighbours.exhaustive import Neighbours, search_exhaustively


def neighbours_among(points: Matrix, of_all: Neighbours, rows: Indices, count: int) -> Neighbours:
    """What `find_neighbours(points[rows], count)` gives. No row may come twice.

    The longer the lists in `of_all`, the fewer rows need a search of their own.
    """
    n, count, listed = len(rows), min(count, len(rows) - 1), of_all.indices.shape[1]
    if not 0 < count <= listed:
        return search_exhaustively(points[rows], np.arange(n), count)
    place_of = np.full(len(points), -1, dtype=np.int32)
    place_of[rows] = np.arange(n)
    places, squared = place_of[of_all.indices[rows]], of_all.squared_distances[rows]
    # Equal distances share a rank, so that the earlier place decides between them.
    ranks = np.zeros(places.shape, dtype=np.int64)
    np.cumsum(squared[:, 1:] != squared[:, :-1], axis=1, out=ranks[:, 1:])
    ranks[places < 0] = listed
    best = np.sort((ranks * n + places.clip(0)) * listed + np.arange(listed))[:, :count] % listed
    best += listed * np.arange(n)[:, None]
    found = Neighbours(places.take(best).astype(np.intp), squared.take(best))
    # A point beyond the end of a list may be as near as the last one on it.
    is_short = found.indices[:, -1] < 0
    doubtful = np.flatnonzero(is_short | (found.squared_distances[:, -1] >= squared[:, -1]))
    if len(doubtful):
        again = search_exhaustively(points[rows], doubtful, count)
        found.indices[doubtful], found.squared_distances[doubtful] = again
    return found
