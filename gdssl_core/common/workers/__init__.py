"""Long work in a bounded pool of processes, so that one visitor's work never stalls the others'.

Threads would not do. Python runs one at a time, some solvers keep that turn until they finish, and
a thread cannot be stopped when its visitor leaves.
"""

import os
import threading
from collections import deque
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import Any, TypeVar

from gdssl_core.common import progress
from gdssl_core.common.arrays import Features
from gdssl_core.common.workers.process import SECONDS_BETWEEN_PULSES, Worker, kill_all

Result = TypeVar("Result")

# One more than the cores, so that a short job need not wait while long ones fill them.
SIZE = min((os.cpu_count() or 1) + 1, 8)
# Starting a process takes seconds, so one that has been given up may use this long to finish.
SECONDS_OF_GRACE = 1.0
# Libraries keep memory that a large job has freed. Only a new process gives it back.
MOST_IDLE_BYTES = 500 * 10**6
LARGE_ROWS, LARGE_NUMBERS = 2500, 1_000_000
# Labels spread over a graph with fewer nodes than this in a fraction of a second.
LARGE_GRAPH = 10_000


class Pool:
    """Starts a process only when all that it has are busy. Callers are served in order."""

    def __init__(self, size: int) -> None:
        self._changed = threading.Condition()
        self._free, self._idle = size, list[Worker]()
        self._queue: deque[object] = deque()

    def run(self, doing: str, function: Callable[..., Result], *arguments: Any) -> Result:
        worker = self._take()
        try:
            return worker.run(doing, function, *arguments)
        finally:
            if worker.is_free_within(0):
                self._give_back(worker)
            else:
                threading.Thread(target=self._give_up, args=[worker], daemon=True).start()

    def _take(self) -> Worker:
        self._queue.append(ticket := object())
        try:
            while not (worker := self._turn_of(ticket)):
                progress.tell("Waiting for other visitors' work to finish")
        finally:
            with self._changed:
                self._queue.remove(ticket)
                self._changed.notify_all()
        return worker

    def _turn_of(self, ticket: object) -> Worker | None:
        with self._changed:
            if not self._changed.wait_for(
                lambda: self._free and self._queue[0] is ticket, SECONDS_BETWEEN_PULSES
            ):
                return None
            while self._idle and not self._idle[-1].is_free_within(0):
                self._idle.pop().kill()
            worker = self._idle.pop() if self._idle else Worker()
            self._free -= 1
            return worker

    def _give_up(self, worker: Worker) -> None:
        if not worker.is_free_within(SECONDS_OF_GRACE):
            worker.kill()
        self._give_back(worker)

    def _give_back(self, worker: Worker) -> None:
        if worker.resident_bytes() > MOST_IDLE_BYTES:
            worker.kill()
        with self._changed:
            if worker.is_free_within(0):
                self._idle.append(worker)
            self._free += 1
            self._changed.notify_all()


_pool: Pool | None = None


@contextmanager
def serving(size: int = SIZE) -> Iterator[None]:
    """Within it, `apart` uses a pool. At its end no worker process is left."""
    global _pool
    _pool = Pool(size)
    try:
        yield
    finally:
        _pool = None
        kill_all()


def is_large(features: Features) -> bool:
    """Whether fitting to these features can take seconds."""
    return features.shape[0] > LARGE_ROWS or features.size > LARGE_NUMBERS


def apart(
    doing: str, function: Callable[..., Result], *arguments: Any, long: bool = True
) -> Result:
    """`function(*arguments)`: in a worker process on a server, and right here anywhere else.

    `doing` names the work in reports of progress. The function, its arguments and its result must
    pickle. With `long=False` the work is too short to be worth sending.
    """
    if _pool is None or not long:
        return function(*arguments)
    return _pool.run(doing, function, *arguments)
