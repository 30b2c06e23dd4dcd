"""Single examples as one side sees them: as images, as points in a plane, or as rows of bars."""

from collections.abc import Iterable
from dataclasses import dataclass

import numpy as np

from gdssl_core.common.arrays import Indices, Matrix
from gdssl_core.common.cache import get_or_compute
from gdssl_core.datasets.structure import Dataset, View
from gdssl_core.figures.images import Pixels

MOST_COLUMNS = 12
# A plane shows this many other points behind the example. The stride between their rows is a
# prime, as a file's classes can take turns.
BACKDROP_POINTS, STRIDE = 200, 7919


@dataclass(frozen=True)
class Cards:
    # Rows of the data set. The first `backdrop` of them are only a plane's background.
    rows: Indices
    backdrop: int
    # Of the whole data set.
    images: Pixels | None
    # For each of `rows`. Its first features, from 0 to 1, or beside images any pen's path.
    values: Matrix
    columns: tuple[str, ...]


def _from_0_to_1(view: View) -> Matrix:
    values = view.features[:, :MOST_COLUMNS]
    return (values - values.min(axis=0)) / np.maximum(np.ptp(values, axis=0), 1e-300)


def cards_of(dataset: Dataset, side: str, wanted: Iterable[int]) -> Cards:
    view: View = getattr(dataset, side)
    count = len(dataset.truth)
    shown = min(count, BACKDROP_POINTS) if view.is_planar else 0
    backdrop = np.arange(shown) * STRIDE % count
    rows = np.array([*backdrop, *wanted], dtype=int)
    if view.images is not None:
        return Cards(rows, 0, view.images, view.features[rows, : 2 * view.path_points], ())
    values = get_or_compute(("cards", dataset.key, side), lambda: _from_0_to_1(view))
    return Cards(rows, len(backdrop), None, values[rows], view.columns[:MOST_COLUMNS])
