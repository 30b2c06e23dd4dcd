"""Solves (D - W) F = B on a graph, as for the voltages in a network of resistors.

The labelled points act as the network's ground. They are left out of the graph, and each other
point's edges to them appear as its "leak".
"""

import os
from concurrent.futures import ThreadPoolExecutor

import numpy as np

from gdssl_core.common.arrays import Graph, Indices, Matrix
from gdssl_core.numerics import compiled
from gdssl_core.numerics.solvers.clusters import solve_by_clusters
from gdssl_core.numerics.solvers.flatness import is_large_and_flat

# A hundred times tighter than the promised 1e-4, because eq. 3 divides the scores by T.
TOLERANCE = 1e-6
MAX_ITERATIONS = 1500
# On a flat graph, a direct solve costs about this many iterations. Label spreading needs fewer.
MAX_ITERATIONS_IF_FLAT = 300
MAX_ROUNDS = 6
# As far as float32 reliably shrinks a residual in one round.
REDUCTION = 1e-5
DIRECT_BELOW = 200


def solve_grounded(
    graph: Graph, leak: Matrix, inflow: Matrix, tolerance: float = TOLERANCE
) -> Matrix:
    """F (n, columns) with (diag(W 1 + leak) - W) F = inflow.

    `leak` (n,) is each point's edge weight to ground; every component must have some.
    """
    flat = is_large_and_flat(graph)
    if len(leak) >= DIRECT_BELOW and compiled.worth_using(len(leak)):
        budget = MAX_ITERATIONS_IF_FLAT if flat else MAX_ITERATIONS
        solution = _solve_iteratively(graph, leak, inflow, tolerance, budget)
        if solution is not None:
            return solution
    return solve_by_clusters(graph, leak, inflow, flat)


def _solve_iteratively(
    graph: Graph, leak: Matrix, inflow: Matrix, tolerance: float, budget: int
) -> Matrix | None:
    """Blocks of columns go to the cores in turn. None unless every block is proven."""
    from gdssl_core.numerics.compiled.lanes import LANES

    root = np.sqrt(graph.sum(axis=1) + leak)
    weights = graph.data / np.repeat(root, np.diff(graph.indptr)) / root[graph.indices]
    # Unsigned, which spares the kernel a test for negative indices.
    pattern = graph.indptr.astype(np.uint32), graph.indices.astype(np.uint32)
    solution = np.empty_like(inflow)
    failed: list[int] = []

    def solve_block(first: int) -> None:
        if failed:
            return
        given = inflow[:, first : first + LANES - 1]
        wanted, width = np.zeros((len(root), LANES)), given.shape[1]
        wanted[:, :width], wanted[:, -1] = given / root[:, None], root
        # Overflow on a hopeless system is harmless: the result then fails its error bound.
        with np.errstate(all="ignore"):
            found = _refine_until_proven(pattern, weights, root, wanted, tolerance, budget)
        if found is None:
            failed.append(first)
        else:
            solution[:, first : first + width] = found[:, :width] / root[:, None]

    firsts = range(0, inflow.shape[1], LANES - 1)
    if len(firsts) == 1:
        solve_block(0)
    else:
        with ThreadPoolExecutor(os.cpu_count()) as pool:
            list(pool.map(solve_block, firsts))
    return None if failed else solution


def _refine_until_proven(
    pattern: tuple[Indices, Indices],
    weights: Matrix,
    root: Matrix,
    wanted: Matrix,
    tolerance: float,
    budget: int,
) -> Matrix | None:
    """Conjugate gradients in float32, corrected from the true residual in float64.

    A small residual alone proves nothing on a long chain or a faint cluster. The error is at
    most the residual per degree times the longest expected walk to ground, so the last column
    solves for those walks' lengths.
    """
    from gdssl_core.numerics.compiled.gradients import (
        column_peaks,
        conjugate_gradients,
        residual_of,
    )

    exact, quick = (*pattern, weights), (*pattern, weights.astype(np.float32))
    solution, residual, ones = np.zeros_like(wanted), wanted, np.ones_like(root)
    reduction = REDUCTION
    for _ in range(MAX_ROUNDS):
        scale = column_peaks(residual, ones) + np.finfo(np.float64).tiny
        scaled = (residual / scale).astype(np.float32)
        correction, spent = conjugate_gradients(quick, scaled, reduction, budget)
        solution += correction * scale
        residual = residual_of(exact, wanted, solution)
        bound = _error_bound(column_peaks(solution, root), column_peaks(residual, root))
        if bound <= tolerance:
            return solution
        if not (budget := budget - spent):
            break
        reduction = max(REDUCTION, 0.2 * tolerance / bound)
    return None


def _error_bound(sizes: Matrix, residuals: Matrix) -> float:
    """From each column's largest value and its largest residual per degree."""
    padded = residuals + 64 * np.finfo(np.float64).eps * sizes
    longest_walk, doubt = sizes[-1], padded[-1]
    return padded[:-1].max() * longest_walk / (1 - doubt) if doubt < 0.5 else np.inf
