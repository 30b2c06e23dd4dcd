"""The k-nearest-neighbour graph, its Laplacian, and what a label can reach on it."""

from typing import Any

import numpy as np
from scipy import sparse
from scipy.sparse.csgraph import connected_components

from gdssl_core.common.arrays import UNLABELLED, Codes, Graph, Indices, Mask, Matrix
from gdssl_core.common.validation import check_count, check_features, check_number, check_width
from gdssl_core.numerics.neighbours import Neighbours, find_neighbours


def knn_graph(X: Any, n_neighbors: int = 10, kernel_width: float | str = "local") -> Graph:
    """The graph that links each row of X to its nearest others.

    Parameters
    ----------
    X : array-like or sparse matrix of shape (rows, features)
    n_neighbors : int
        How many others each row links to. With as many as there are rows, every pair is linked.
    kernel_width : float or "local"
        A number s gives an edge of length d the weight exp(-d² / 2s²). "local" gives it
        exp(-4 d² / r²), r being the distance to the row's farthest neighbour.

    Returns
    -------
    sparse matrix of shape (rows, rows)
        The weights W. An edge holds in both directions, so W is symmetric.

    Examples
    --------
    >>> from gdssl_core import knn_graph
    >>> knn_graph([[0], [1], [3]], n_neighbors=1, kernel_width=1).toarray().round(2)
    array([[0.  , 0.61, 0.  ],
           [0.61, 0.  , 0.14],
           [0.  , 0.14, 0.  ]])
    """
    check_kernel_width(kernel_width)
    neighbours = find_neighbours(check_features(X), check_count("n_neighbors", n_neighbors))
    return link_neighbours(neighbours, kernel_width)


def radius_graph(X: Any, radius: float) -> Graph:
    """Weight 1 between any two rows within `radius` of each other."""
    from sklearn.neighbors import radius_neighbors_graph

    check_number("radius", radius, above_low=True)
    links = sparse.csr_array(radius_neighbors_graph(check_features(X), radius))
    return links.maximum(links.T)


def check_kernel_width(kernel_width: float | str) -> float | str:
    return check_width("kernel_width", kernel_width, "local")


def edge_weights(squared_distances: Matrix, kernel_width: float | str) -> Matrix:
    if isinstance(kernel_width, str):
        reach = squared_distances[:, -1:]
        return np.exp(-4 * squared_distances / np.where(reach > 0, reach, 1))
    with np.errstate(over="ignore", under="ignore"):
        return np.exp(-squared_distances / kernel_width / kernel_width / 2)


def link_neighbours(neighbours: Neighbours, kernel_width: float | str) -> Graph:
    n, count = neighbours.indices.shape
    weights = edge_weights(neighbours.squared_distances, kernel_width)
    # Subnormal weights have lost their digits, so they count as underflow too.
    weights[weights < np.finfo(np.float64).tiny] = 0
    # SciPy keeps the type that it is given, and the smaller saves a quarter of the memory.
    index = sparse.get_index_dtype(maxval=2 * n * count)
    pattern = neighbours.indices.astype(index).ravel(), np.arange(n + 1, dtype=index) * count
    directed = sparse.csr_array((weights.ravel(), *pattern), shape=(n, n))
    directed.sort_indices()
    graph = directed.maximum(directed.T)
    graph.eliminate_zeros()
    return graph


def place_graph(graph: Graph, present: Mask) -> Graph:
    """A graph over the `present` rows, renumbered over all rows; the others have no edges."""
    if present.all():
        return graph
    rows, edges = np.flatnonzero(present), graph.tocoo()
    return sparse.csr_array(
        (edges.data, (rows[edges.row], rows[edges.col])), shape=(len(present), len(present))
    )


def laplacian(graph: Graph) -> Graph:
    """L = D - W."""
    return (sparse.diags_array(graph.sum(axis=1)) - graph).tocsr()


def subgraph(graph: Graph, kept: Mask) -> Graph:
    """The graph among the `kept` rows alone."""
    return graph if kept.all() else graph[kept][:, kept]


def random_walk(graph: Graph) -> Graph:
    """D⁻¹W: row i averages the neighbours of i. A point without edges gets a zero row."""
    walk = graph.copy()
    walk.data = graph.data / np.repeat(graph.sum(axis=1), np.diff(graph.indptr))
    return walk


def edge_list(graph: Graph) -> Indices:
    """(edges, 2), each undirected edge once."""
    return np.column_stack(sparse.triu(graph, k=1).coords)


def components(graph: Graph) -> Indices:
    """The number of each point's connected component."""
    # The same on a symmetric graph as the undirected search, which would transpose it first.
    return connected_components(graph, connection="strong")[1]


def find_unreached(graph: Graph, codes: Codes) -> Mask:
    """The points with no path to a labelled point."""
    component = components(graph)
    return ~np.isin(component, component[codes != UNLABELLED])
