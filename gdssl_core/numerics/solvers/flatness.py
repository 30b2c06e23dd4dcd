"""Recognises the large graphs of data in one or two dimensions.

Labels need thousands of steps to cross such a graph, so iterations crawl. But few points suffice
to cut it in two, so its LU factors stay sparse. In more dimensions it is the other way round.
"""

import numpy as np
from scipy.sparse.csgraph import connected_components, reverse_cuthill_mckee

from gdssl_core.common.arrays import Graph

# Below this size, even an iteration that crawls is soon over.
LARGE = 10_000
# A cut through n points in a plane crosses about √n of them: 4√n to 7√n at 10 to 30 neighbours.
WIDEST_CUT = 8


def is_large_and_flat(graph: Graph) -> bool:
    if graph.shape[0] < LARGE or not graph.nnz:
        return False
    # This order sweeps across the graph, so the longest jump of an edge in it measures a cut.
    places, edges = np.argsort(reverse_cuthill_mckee(graph, symmetric_mode=True)), graph.tocoo()
    cut = (places[edges.row] - places[edges.col]).max()
    if cut > WIDEST_CUT * np.sqrt(graph.shape[0]):
        return False
    # Many separate clusters have narrow cuts in any dimension, so only the largest is counted.
    sizes = np.bincount(connected_components(graph, connection="strong")[1])
    return bool(cut <= WIDEST_CUT * np.sqrt(sizes.max()))
