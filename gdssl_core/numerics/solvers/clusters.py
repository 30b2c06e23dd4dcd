"""A solver for graphs whose weights span many orders of magnitude.

Where a cluster hangs on the rest by a weight of 1e-20, that weight vanishes in the rounding of
D - W, and no solver can get it back. So the unknowns are changed first: one for the level of each
cluster, and one for each member's offset from it. A cluster's equation then holds only the edges
that leave it, at their own scale.
"""

import numpy as np
from scipy import sparse
from scipy.sparse.csgraph import connected_components
from scipy.sparse.linalg import bicgstab, splu

from gdssl_core.common.arrays import Graph, Indices, Matrix

DECADES_PER_LEVEL = 2
# Above this size LU fills in on high-dimensional graphs, so an iteration is tried first.
DIRECT_UP_TO = 2000


def solve_by_clusters(graph: Graph, leak: Matrix, inflow: Matrix, flat: bool = False) -> Matrix:
    """The same contract as `solve_grounded`, at any range of weights. LU suits a `flat` graph."""
    n = len(leak)
    inner, grounded = sparse.triu(graph, k=1), np.flatnonzero(leak)
    # Node 0 is the ground, and point i is node i + 1.
    heads = np.concatenate([inner.row + 1, grounded + 1])
    tails = np.concatenate([inner.col + 1, np.zeros_like(grounded)])
    weights = np.concatenate([inner.data, leak[grounded]])

    basis = _cluster_basis(n + 1, heads, tails, weights)
    # Entries are 0 or ±1, so an edge inside a cluster drops out of its equation exactly.
    crossings = basis[heads] - basis[tails]
    system = (crossings.T @ (sparse.diags_array(weights) @ crossings)).tocsr()
    diagonal = system.diagonal()
    system.data /= np.repeat(diagonal, np.diff(system.indptr))
    wanted = (basis[1:].T @ inflow) / diagonal[:, None]

    offsets = _iterate(system, wanted) if n > DIRECT_UP_TO and not flat else None
    if offsets is None:
        # Told that the pattern is symmetric, SuperLU is a hundred times quicker on a plane.
        symmetric = {"permc_spec": "MMD_AT_PLUS_A", "options": {"SymmetricMode": True}}
        factors = splu(system.tocsc(), diag_pivot_thresh=0, **symmetric)
        offsets = factors.solve(wanted)
    return basis[1:] @ offsets


def _cluster_basis(nodes: int, heads: Indices, tails: Indices, weights: Matrix) -> Graph:
    """(nodes, nodes - 1): column j marks the largest cluster that node j + 1 leads.

    Clusters merge as ever weaker edges are admitted, and their lowest node leads them.
    """
    levels = (np.log10(weights.max()) - np.log10(weights)) // DECADES_PER_LEVEL
    leaders = np.arange(nodes)
    members, columns = [], []
    for level in np.unique(levels):
        admitted = levels == level
        links = sparse.coo_array(
            (np.ones(admitted.sum()), (leaders[heads[admitted]], leaders[tails[admitted]])),
            shape=(nodes, nodes),
        )
        merged = connected_components(links, directed=False)[1]
        new_leaders = np.unique(merged, return_index=True)[1][merged[leaders]]
        absorbed = np.flatnonzero(new_leaders != leaders)
        members.append(absorbed)
        columns.append(leaders[absorbed] - 1)
        leaders = new_leaders
    places = np.concatenate(members), np.concatenate(columns)
    return sparse.csr_array((np.ones(len(places[0])), places), shape=(nodes, nodes - 1))


def _iterate(system: Graph, wanted: Matrix) -> Matrix | None:
    """None where it converges too slowly, as on chains, which LU solves without fill."""
    # A zero start would leave the first residual sparse, on which BiCGSTAB breaks down.
    start = np.random.default_rng(0).random(len(wanted))
    # The larger the graph, the more LU would cost, so the longer the iteration may take.
    offsets, most = np.zeros_like(wanted), max(800, len(wanted) // 10)
    for column in np.flatnonzero(wanted.any(axis=0)):
        target = wanted[:, column]
        with np.errstate(all="ignore"):
            offsets[:, column] = bicgstab(system, target, start, rtol=0, atol=1e-13, maxiter=most)[
                0
            ]
        if not np.abs(system @ offsets[:, column] - target).max() < 1e-12:
            return None
    return offsets
