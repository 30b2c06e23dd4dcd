"""Loads the compiled kernels ahead of their first use, for a program that runs for long."""

import threading
import time

import numpy as np
from scipy import sparse

from gdssl_core.numerics import compiled
from gdssl_core.numerics.neighbours import find_neighbours
from gdssl_core.numerics.solvers.grounded import solve_grounded
from gdssl_core.numerics.solvers.iterates import linear_iterates


def load_kernels_in_background(after_seconds: float) -> None:
    """Returns at once. Until the kernels are ready, small problems do without them."""
    compiled.LOADING.set()
    threading.Thread(target=_load, args=[after_seconds], name="numba", daemon=True).start()


def _load(after_seconds: float) -> None:
    """Solves a made-up problem that is just large enough to need every kernel."""
    time.sleep(after_seconds)
    from gdssl_core.numerics.solvers.coarsening import FEWEST_POINTS

    count = max(compiled.QUICK_WITHOUT, FEWEST_POINTS) + 100
    points = np.random.default_rng(0).normal(size=(count, 12))
    find_neighbours(points, 10)
    chain = sparse.csr_array(sparse.eye_array(count, k=1) + sparse.eye_array(count, k=-1))
    solve_grounded(chain, np.ones(count), points)
    list(linear_iterates(chain / 4, points, points))
    compiled.LOADING.clear()
