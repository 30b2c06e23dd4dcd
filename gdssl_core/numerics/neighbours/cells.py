"""Divides points into cells of nearby points, by a few rounds of k-means on a sample.

Rough cells do. scikit-learn's k-means would take longer to import than this takes to run.
"""

import numpy as np
from scipy import sparse

from gdssl_core.common.arrays import Indices, Matrix

SAMPLE_PER_CELL, ROUNDS = 40, 6
BLOCK = 2048


def find_centres(points: Matrix, count: int) -> Matrix:
    """(at most `count`, width)."""
    sample = points[np.random.default_rng(0).permutation(len(points))[: SAMPLE_PER_CELL * count]]
    centres = sample[:count]
    for _ in range(ROUNDS):
        _, cells, sizes = np.unique(
            nearest_centre(sample, centres), return_inverse=True, return_counts=True
        )
        shares = sparse.csr_array((1 / sizes[cells], (cells, np.arange(len(sample)))))
        centres = (shares @ sample).astype(points.dtype)
    return centres


def remoteness(points: Matrix, centres: Matrix) -> Matrix:
    """(points, centres): half of each squared distance, less a constant for each point."""
    products = points @ centres.T
    return np.subtract(np.einsum("ij,ij->i", centres, centres) / 2, products, out=products)


def nearest_centre(points: Matrix, centres: Matrix) -> Indices:
    blocks = (points[top : top + BLOCK] for top in range(0, len(points), BLOCK))
    return np.concatenate([remoteness(block, centres).argmin(axis=1) for block in blocks])
