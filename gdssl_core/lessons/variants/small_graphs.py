"""New places for the nodes of a By hand graph, such that its picture and tables are legible."""

from random import Random

import numpy as np

from gdssl_core.model.graph import find_unreached, knn_graph
from gdssl_core.scene.settings import Settings
from gdssl_core.scene.small_graph import HIGHEST, Node, decode, encode
from gdssl_core.studies.by_hand import WIDTH

LAYOUTS_TRIED = 40
# A lighter edge loses too much when a table rounds it to two decimals.
LIGHTEST = 0.07
# An edge that passes nearer to a node seems to end there.
CLEARANCE = 0.7
_GRID = np.indices((HIGHEST + 1, HIGHEST + 1)).reshape(2, -1).T


def _scattered(count: int, random: Random) -> np.ndarray:
    """Each place is near an earlier one, and clear of the names that stand above the nodes."""
    is_free, is_near = np.ones(len(_GRID), dtype=bool), np.zeros(len(_GRID), dtype=bool)
    places = [_GRID[random.randrange(len(_GRID))]]
    while len(places) < count:
        offsets = np.abs(_GRID - places[-1])
        is_free &= (offsets > [2, 1]).any(axis=1)
        is_near |= np.exp(-(offsets**2).sum(axis=1) / (2 * WIDTH**2)) >= LIGHTEST
        # One node closes at most 15 of the 100 places, so ten can leave none free.
        if not (found := np.flatnonzero(is_free & is_near).tolist()):
            return _scattered(count, random)
        places.append(_GRID[random.choice(found)])
    return np.array(random.sample(places, count))


def _blemishes(places: np.ndarray, labels: np.ndarray, neighbours: int) -> tuple[int, int, int]:
    """Counts, worst first, the nodes that no label reaches, and edges that graze or are faint."""
    graph = knn_graph(places.astype(float), neighbours, WIDTH)
    starts, ends = (places[nodes][:, None] for nodes in graph.nonzero())
    edges, offsets = ends - starts, places - starts
    along = (offsets * edges).sum(axis=2) / (edges**2).sum(axis=2)
    apart = np.linalg.norm(offsets - along[..., None] * edges, axis=2)
    grazed = (along > 0) & (along < 1) & (apart < CLEARANCE)
    return find_unreached(graph, labels).sum(), grazed.sum(), (graph.data < LIGHTEST).sum()


def moved_nodes(settings: Settings, random: Random) -> str:
    """Each node keeps its letter and its label, so that a text can name it."""
    labels = np.array([node.label for node in decode(settings.nodes)])
    layouts = {}
    for _ in range(LAYOUTS_TRIED):
        places = _scattered(len(labels), random)
        layouts[_blemishes(places, labels, settings.hand_neighbours)] = places
        if (0, 0, 0) in layouts:
            break
    return encode([Node(*node) for node in np.column_stack([layouts[min(layouts)], labels])])
