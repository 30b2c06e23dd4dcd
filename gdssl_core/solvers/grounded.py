"""Solve (D - W) F = B on a graph that leaks to ground, which is where the labels are."""

import numpy as np
from scipy import sparse

from gdssl_core.arrays import Graph, Matrix
from gdssl_core.solvers.clusters import solve_by_clusters

# A hundred times tighter than the promised 1e-4, because eq. 3 divides the scores by T.
TOLERANCE = 1e-6
MAX_ITERATIONS = 600
DIRECT_BELOW = 200


def solve_grounded(graph: Graph, leak: Matrix, inflow: Matrix) -> Matrix:
    """F (n, columns) with (diag(W 1 + leak) - W) F = inflow.

    `leak` (n,) is each point's edge weight to ground; every component must have some.
    """
    if len(leak) >= DIRECT_BELOW:
        # Overflow on a hopeless system is harmless: the result then fails its error bound.
        with np.errstate(all="ignore"):
            solution = _certified_conjugate_gradients(graph, leak, inflow)
        if solution is not None:
            return solution
    return solve_by_clusters(graph, leak, inflow)


def _certified_conjugate_gradients(graph: Graph, leak: Matrix, inflow: Matrix) -> Matrix | None:
    """All columns at once; None unless the error is proven to be within TOLERANCE.

    A small residual alone proves nothing on a long chain or a faint cluster. The error is at
    most the residual per degree times the longest expected walk to ground, so one more column
    solves for those walks' lengths.
    """
    degrees = graph.sum(axis=1) + leak
    root = np.sqrt(degrees)[:, None]
    scaling = sparse.diags_array(1 / root.ravel())
    normalised = (scaling @ graph @ scaling).tocsr()
    wanted = np.column_stack([inflow, degrees]) / root

    def error_bound(solution: Matrix, residual: Matrix) -> float:
        per_degree = np.abs(residual) / root
        longest_walk = (solution[:, -1] / root[:, 0]).max()
        rounding = 64 * np.finfo(np.float64).eps
        doubt = per_degree[:, -1].max() + rounding * longest_walk
        if not doubt < 0.5:
            return np.inf
        return (per_degree[:, :-1].max() + rounding) * longest_walk / (1 - doubt)

    solution, residual, direction = np.zeros_like(wanted), wanted.copy(), wanted.copy()
    energy = np.einsum("ij,ij->j", residual, residual)
    for iteration in range(1, MAX_ITERATIONS + 1):
        image = direction - normalised @ direction
        stride = _ratio(energy, np.einsum("ij,ij->j", direction, image))
        solution += stride * direction
        residual -= stride * image
        previous, energy = energy, np.einsum("ij,ij->j", residual, residual)
        direction *= _ratio(energy, previous)
        direction += residual
        if iteration % 10 == 0 and error_bound(solution, residual) <= TOLERANCE / 2:
            true_residual = wanted - solution + normalised @ solution
            proven = error_bound(solution, true_residual) <= TOLERANCE
            return solution[:, :-1] / root if proven else None
    return None


def _ratio(top: Matrix, bottom: Matrix) -> Matrix:
    """Zero for a column that is already solved exactly."""
    return np.divide(top, bottom, out=np.zeros_like(top), where=bottom > 0)
