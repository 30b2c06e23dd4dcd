"""The ink that a pen's strokes leave. assets/js/solver/ink.js repeats it for a visitor's digit."""

from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

from gdssl_core.common.arrays import Matrix

SIDE = 16
# In pixels: the room around a digit, and the standard deviation of a line's blur.
MARGIN, BLUR = 1.5, 0.8
LEVELS = 255

# Each is (points, 2): x and y from pen down to pen up, with y upwards.
Strokes = Sequence[Matrix]


def centred(strokes: Strokes) -> list[Matrix]:
    """Moved and scaled so that the digit's longer side runs from -0.5 to 0.5. Its shape is kept."""
    points = np.concatenate(strokes)
    low, high = points.min(axis=0), points.max(axis=0)
    extent = (high - low).max() or 1
    return [(stroke - (low + high) / 2) / extent for stroke in strokes]


def _squared_distances(x: Matrix, y: Matrix, stroke: Matrix) -> Matrix:
    """From each place (x, y) to the nearest part of the stroke."""
    # The last segment has no length, so that a single point leaves a dot.
    step_x, step_y = np.diff(stroke, axis=0, append=stroke[-1:]).T
    gap_x, gap_y = x[:, None] - stroke[:, 0], y[:, None] - stroke[:, 1]
    squared_lengths = np.maximum(step_x**2 + step_y**2, 1e-12)
    along = ((gap_x * step_x + gap_y * step_y) / squared_lengths).clip(0, 1)
    return ((gap_x - along * step_x) ** 2 + (gap_y - along * step_y) ** 2).min(axis=1)


def ink_image(strokes: Strokes) -> NDArray[np.uint8]:
    """(16, 16), dark on white, and the same wherever and however large the digit was written."""
    rows, columns = np.divmod(np.arange(SIDE * SIDE), SIDE)
    x, y = columns - (SIDE - 1) / 2, (SIDE - 1) / 2 - rows
    scaled = [stroke * (SIDE - 2 * MARGIN) for stroke in centred(strokes)]
    nearest = np.min([_squared_distances(x, y, stroke) for stroke in scaled], axis=0)
    ink = np.exp(-nearest / (2 * BLUR**2))
    return (LEVELS * (1 - ink)).round().astype(np.uint8).reshape(SIDE, SIDE)
