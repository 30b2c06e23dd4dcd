"""A queue of UMAP jobs, run one at a time, and the layouts that they leave on disk."""

import logging
import os
import threading
import time
from collections import deque
from contextlib import AbstractContextManager, nullcontext, suppress
from dataclasses import dataclass
from functools import partial

import numpy as np
from cachetools import LRUCache

from gdssl_core.common import progress
from gdssl_core.common.arrays import Matrix
from gdssl_core.common.cache import on_new_result
from gdssl_core.common.output_files import replacing
from gdssl_core.common.paths import cache_folder, writable_cache_folder
from gdssl_core.common.subprocesses.worker import WorkerDiedError
from gdssl_core.figures.layouts.umap_subprocess import run_umap

MAX_WAITING_JOBS = 6
JOBS_IN_MEMORY = 64
LAYOUTS_ON_DISK = 200
ATTEMPTS = 2
SECONDS_PER_JOB = 900
WAITING = ("UMAP is waiting for an earlier layout to finish", 0)


@dataclass(eq=False)
class LayoutJob:
    key: str
    features: Matrix | None
    private: bool
    positions: Matrix | None = None
    failed: bool = False
    wanted: bool = True
    report: progress.Report = WAITING


class _CancelledError(Exception):
    """Nobody wants the layout any more, or it has taken too long."""


class UmapQueue:
    def __init__(self) -> None:
        self._lock = threading.Lock()
        self._jobs: LRUCache[str, LayoutJob] = LRUCache(JOBS_IN_MEMORY)
        self._waiting: deque[LayoutJob] = deque()
        self._running = False
        # Held while a job runs. A lock on a file makes several processes wait for each other.
        self.job_lock: AbstractContextManager[object] = nullcontext()

    def request(self, key: str, features: Matrix, *, private: bool) -> LayoutJob:
        """Finds or queues the job, and returns at once. Ask again until it is done or failed."""
        with self._lock:
            if key in self._jobs:
                return self._jobs[key]
            job = self._jobs[key] = LayoutJob(key, None, private, _load(key, len(features)))
            if job.positions is None:
                job.features = features
                self._enqueue(job)
        on_new_result.get()(partial(self.cancel, key))
        return job

    def cancel(self, key: str) -> None:
        """Drops a layout, and stops its job."""
        with self._lock:
            if job := self._jobs.pop(key, None):
                job.wanted = False
            self._waiting = deque(job for job in self._waiting if job.wanted)

    def _enqueue(self, job: LayoutJob) -> None:
        self._waiting.append(job)
        if len(self._waiting) > MAX_WAITING_JOBS:
            # Most likely a slider has moved on. A page that still wants it will ask again.
            self._jobs.pop(self._waiting.popleft().key, None)
        if not self._running:
            self._running = True
            threading.Thread(target=self._run_waiting_jobs, name="umap", daemon=True).start()

    def _run_waiting_jobs(self) -> None:
        while True:
            with self._lock:
                if not self._waiting:
                    self._running = False
                    return
                job = self._waiting.pop()
            with self.job_lock:
                _run_job(job)


def _on_progress(job: LayoutJob, deadline: float, text: str, share: float) -> None:
    job.report = text, share
    if not job.wanted or time.monotonic() > deadline:
        raise _CancelledError


def _run_job(job: LayoutJob) -> None:
    features, job.features = job.features, None
    assert features is not None
    # Another process may have made it meanwhile.
    if (positions := _load(job.key, len(features))) is not None:
        job.positions = positions
        return
    for _ in range(ATTEMPTS):
        try:
            with progress.listening(partial(_on_progress, job, time.monotonic() + SECONDS_PER_JOB)):
                job.positions = run_umap(features)
        except _CancelledError:
            break
        except Exception as error:
            # A program that ends without waiting for UMAP kills it, which is no fault.
            if not threading.main_thread().is_alive():
                break
            if isinstance(error, WorkerDiedError):
                logging.getLogger(__name__).warning("UMAP's process ended before it was done.")
            else:
                logging.getLogger(__name__).warning("UMAP failed.", exc_info=True)
        else:
            if not job.private:
                _save(job.key, job.positions)
            return
    job.failed = True


def _load(key: str, rows: int) -> Matrix | None:
    """The layout on disk. A damaged file counts as none, so its layout is made again."""
    # A cache that cannot be written may still hold layouts.
    for folder in (cache_folder, writable_cache_folder):
        # NumPy has many exceptions for a file that is not an array.
        with suppress(Exception):
            positions = np.load(folder("layouts") / f"{key}.npy")
            if positions.shape == (rows, 2) and np.isfinite(positions).all() and np.ptp(positions):
                return positions
    return None


def _save(key: str, positions: Matrix) -> None:
    # A full disk costs only time.
    with suppress(OSError):
        folder = writable_cache_folder("layouts")
        with replacing(folder / f"{key}.npy") as file:
            np.save(file, positions)
        for stale in sorted(folder.glob("*.npy"), key=os.path.getmtime)[:-LAYOUTS_ON_DISK]:
            stale.unlink()


UMAP_QUEUE = UmapQueue()
