"""Inner loops, compiled by numba. Import a module of this package only where it is called.

Loading numba takes a second, and several the first time. No kernel uses numba's own threads,
which can abort a process that calls them from two of its own; each releases the GIL instead.
"""

import threading

# Up to this many points the plain code takes less time than loading numba.
QUICK_WITHOUT = 2000

# Set while another thread is loading the kernels.
LOADING = threading.Event()


def worth_using(points: int) -> bool:
    """False while the kernels are still loading, if the plain code would be done sooner."""
    return points > QUICK_WITHOUT or not LOADING.is_set()
