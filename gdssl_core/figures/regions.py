"""Decision regions: the class that a model answers at each place in a plane."""

from collections.abc import Callable
from dataclasses import dataclass

import numpy as np

from gdssl_core.common.arrays import Codes, Matrix


@dataclass(frozen=True)
class Regions:
    """Decision regions (frames, size, size) over (left, bottom, right, top), lowest row first."""

    answers: Codes
    box: tuple[float, float, float, float]


def sample_regions(predict: Callable[[Matrix], Codes], points: Matrix, size: int) -> Regions:
    """What `predict` answers at the centres of a grid of cells around the points."""
    margin = 0.06 * np.ptp(points, axis=0) + 1e-9
    low, high = points.min(axis=0) - margin, points.max(axis=0) + margin
    centres = low + (np.arange(size)[:, None] + 0.5) / size * (high - low)
    grid = np.stack(np.meshgrid(*centres.T), axis=-1).reshape(-1, 2)
    return Regions(predict(grid).reshape(-1, size, size), (low[0], low[1], high[0], high[1]))
