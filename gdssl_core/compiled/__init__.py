"""Inner loops, compiled by numba. Import a module of this package only where it is called.

Loading numba takes a second, and several the first time. No kernel uses numba's own threads,
which can abort a process that calls them from two of its own; each releases the GIL instead.
"""

import threading
import time

import numpy as np

# Up to this many points the plain code takes less time than loading numba.
QUICK_WITHOUT = 2000

_loading = threading.Event()


def worth_using(points: int) -> bool:
    return points > QUICK_WITHOUT or not _loading.is_set()


def load_in_background(after_seconds: float) -> None:
    """For a server: until the kernels are ready, small problems do without them."""
    _loading.set()
    threading.Thread(target=_load, args=[after_seconds], name="numba", daemon=True).start()


def _load(after_seconds: float) -> None:
    from gdssl_core.graph import knn_graph
    from gdssl_core.teachers import teach

    time.sleep(after_seconds)
    points = np.random.default_rng(0).normal(size=(QUICK_WITHOUT + 100, 12))
    labels = np.concatenate([[0, 1], np.full(len(points) - 2, -1)])
    teach("harmonic", knn_graph(points), labels, 2)
    _loading.clear()
