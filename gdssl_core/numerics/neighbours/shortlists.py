"""Quick ways to find candidates (n, count) for each point's neighbours.

The exact ones also give floors (n,): no point outside a shortlist is nearer, in squared distance.
"""

import numpy as np
from scipy.spatial import KDTree

from gdssl_core.common.arrays import Indices, Matrix

TILE = 1024


def by_tree(points: Matrix, count: int) -> tuple[Indices, Matrix]:
    distances, found = KDTree(points).query(points, count + 1)
    return _without_itself(found), distances[:, -1] ** 2 * (1 - 1e-12)


def by_products(points: Matrix, count: int) -> tuple[Indices, Matrix]:
    """From float32 inner products, each pair computed once."""
    from gdssl_core.numerics.compiled.lanes import LANES
    from gdssl_core.numerics.compiled.nearest import scan_tile

    n, width = points.shape
    # In sorted data every point that comes by would be the nearest so far.
    order = np.random.default_rng(0).permutation(n)
    padded = -(-n // LANES) * LANES
    single, scale = _single_precision(points)
    single = np.pad(single[order], [(0, padded - n), (0, 0)])
    # Shrinking the norms by the most that rounding can add turns each distance into a floor.
    shrink = 1 - (width + 8) * float(np.finfo(np.float32).eps)
    halves = (np.einsum("ij,ij->i", single, single, dtype=float) * shrink / 2).astype(np.float32)
    halves[n:] = np.inf
    distances = np.full((padded, count), np.inf, dtype=np.float32)
    candidates, limits = np.zeros((padded, count), dtype=np.int32), distances[:, -1].copy()
    for top in range(0, padded, TILE):
        for left in range(top, padded, TILE):
            products = single[top : top + TILE] @ single[left : left + TILE].T
            scan_tile(products, top, left, halves, candidates, distances, limits)
    back = np.argsort(order)
    # Products of very small numbers underflow, so the floors say nothing down there.
    return order[candidates[back]], 2 * (limits[back].astype(float) - 1e-30) * scale**2


def by_descent(points: Matrix, count: int) -> Indices:
    """Approximate."""
    from gdssl_core.numerics.compiled.healing_cache import heal_library_caches

    heal_library_caches()
    from pynndescent import NNDescent

    index = NNDescent(_single_precision(points)[0], n_neighbors=max(count + 1, 30), random_state=0)
    return _without_itself(index.neighbor_graph[0][:, : count + 1])


def _single_precision(points: Matrix) -> tuple[Matrix, float]:
    """Centred and within ±1, so that float32 loses nothing to the data's place or unit."""
    centred = points - points.mean(axis=0)
    scale = float(max(centred.max(), -centred.min())) or 1.0
    centred /= scale
    return centred.astype(np.float32), scale


def _without_itself(found: Indices) -> Indices:
    """Among many duplicates a point may be missing from its own list; the last goes then."""
    dropped = found == np.arange(len(found))[:, None]
    dropped[:, -1] |= ~dropped.any(axis=1)
    return found[~dropped].reshape(len(found), -1)
