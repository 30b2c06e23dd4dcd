"""A queue of UMAP jobs, run one at a time, each in a process of its own.

Two fits in two threads abort the whole process where numba has no OpenMP, and the first import
compiles for a minute. A child process contains both, and one that dies costs only its job.
"""

import io
import logging
import os
import subprocess
import sys
import threading
from collections import deque
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path

import numpy as np
from cachetools import LRUCache

from gdssl_core.common.arrays import Matrix
from gdssl_core.common.paths import cache_folder

WAITING_JOBS = 6
JOBS_IN_MEMORY = 64
LAYOUTS_ON_DISK = 200
ATTEMPTS = 2
SECONDS_PER_JOB = 900


@dataclass
class Job:
    key: str
    features: Matrix | None
    private: bool
    positions: Matrix | None = None
    failed: bool = False


def run_umap(features: Matrix) -> Matrix:
    """Blocks until a child process has laid the features out."""
    sent = io.BytesIO()
    np.save(sent, features)
    environment = {"NUMBA_CACHE_DIR": str(cache_folder("numba")), **os.environ}
    environment |= {"NUMBA_NUM_THREADS": "1", "OPENBLAS_NUM_THREADS": "1"}
    child = subprocess.run(
        [sys.executable, "-m", "gdssl_core.figures.layouts.umap_process"],
        input=sent.getvalue(),
        capture_output=True,
        check=True,
        cwd=Path(__file__).resolve().parents[3],
        env=environment,
        timeout=SECONDS_PER_JOB,
    )
    return np.load(io.BytesIO(child.stdout))


class UmapWorker:
    def __init__(self) -> None:
        self._lock = threading.Lock()
        self._jobs: LRUCache[str, Job] = LRUCache(JOBS_IN_MEMORY)
        self._waiting: deque[Job] = deque()
        self._running = False

    def request(self, key: str, features: Matrix, *, private: bool) -> Job:
        """Returns at once. Ask again until the job has positions or has failed."""
        with self._lock:
            if key in self._jobs:
                return self._jobs[key]
            job = self._jobs[key] = Job(key, None, private, _read(key))
            if job.positions is None:
                job.features = features
                self._enqueue(job)
            return job

    def _enqueue(self, job: Job) -> None:
        self._waiting.append(job)
        if len(self._waiting) > WAITING_JOBS:
            # Most likely a slider has moved on. A page that still wants it will ask again.
            self._jobs.pop(self._waiting.popleft().key, None)
        if not self._running:
            self._running = True
            threading.Thread(target=self._work, name="umap", daemon=True).start()

    def _work(self) -> None:
        while True:
            with self._lock:
                if not self._waiting:
                    self._running = False
                    return
                job = self._waiting.pop()
            _complete(job)


def _complete(job: Job) -> None:
    features, job.features = job.features, None
    assert features is not None
    for _ in range(ATTEMPTS):
        try:
            job.positions = run_umap(features)
        except (subprocess.SubprocessError, OSError, ValueError, EOFError) as error:
            logging.getLogger(__name__).warning("UMAP: %s %s", error, getattr(error, "stderr", ""))
        else:
            if not job.private:
                _write(job.key, job.positions)
            return
    job.failed = True


def _read(key: str) -> Matrix | None:
    with suppress(OSError, ValueError, EOFError):
        return np.load(cache_folder("layouts") / f"{key}.npy")
    return None


def _write(key: str, positions: Matrix) -> None:
    # A cache that cannot be written costs only time.
    with suppress(OSError):
        folder = cache_folder("layouts")
        folder.mkdir(parents=True, exist_ok=True)
        np.save(folder / f"{key}.npy", positions)
        for stale in sorted(folder.glob("*.npy"), key=os.path.getmtime)[:-LAYOUTS_ON_DISK]:
            stale.unlink()


UMAP_WORKER = UmapWorker()
