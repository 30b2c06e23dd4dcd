"""Solves (D - W) F = B on a graph, as for the voltages in a network of resistors.

The labelled points act as the network's ground. They are left out of the graph, and each other
point's edges to them appear as its "leak".
"""

from gdssl_core.common.arrays import Graph, Matrix
from gdssl_core.numerics import compiled
from gdssl_core.numerics.solvers.clusters import solve_by_clusters
from gdssl_core.numerics.solvers.flatness import LARGE, is_large_and_flat

# A hundred times tighter than the promised 1e-4, because eq. 3 divides the scores by T.
TOLERANCE = 1e-6
MAX_ITERATIONS = 1500
# On a flat graph, a direct solve costs about this many iterations. Label spreading needs fewer.
MAX_ITERATIONS_IF_FLAT = 300
DIRECT_BELOW = 200


def solve_grounded(
    graph: Graph, leak: Matrix, inflow: Matrix, tolerance: float = TOLERANCE
) -> Matrix:
    """F (n, columns) with (diag(W 1 + leak) - W) F = inflow.

    `leak` (n,) is each point's edge weight to ground; every component must have some.
    """
    if len(leak) < DIRECT_BELOW or not compiled.worth_using(len(leak)):
        return solve_by_clusters(graph, leak, inflow)
    from gdssl_core.numerics.solvers.coarsening import prepare
    from gdssl_core.numerics.solvers.refinement import solve_iteratively

    system, flat = prepare(graph, leak), False
    # Most graphs are solved before it matters whether they are flat, which takes time to tell.
    budget = MAX_ITERATIONS_IF_FLAT if len(leak) >= LARGE else MAX_ITERATIONS
    solution = solve_iteratively(system, inflow, tolerance, budget)
    if solution is None and budget < MAX_ITERATIONS and not (flat := is_large_and_flat(graph)):
        solution = solve_iteratively(system, inflow, tolerance, MAX_ITERATIONS)
    return solve_by_clusters(graph, leak, inflow, flat) if solution is None else solution
