"""The rows of a text file or a workbook, as cells of text."""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from typing import Any, Self

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from gdssl_core.common.arrays import Indices, Mask
from gdssl_core.common.errors import InputError
from gdssl_core.datasets.readers.cell_values import Cells, matches, tidy_cells
from gdssl_core.datasets.readers.files import MAX_CELLS, MAX_COLUMNS, check_limit

ROWS = pa.list_(pa.string())
# Titles, a header and footers do not count as rows.
SPARE_ROWS = 50
_RULE = r"(---|===|```).*"


@dataclass(frozen=True)
class Grid:
    """Empty lines are gone, and short ones are padded with empty cells."""

    written: Cells
    # (rows, columns): where each cell is in `written`, and whether it holds anything.
    places: Indices
    filled: Mask
    # (rows,): the line in the file, and how many cells it had.
    lines: Indices
    lengths: Indices
    separator: str = ""
    notes: list[str] = field(default_factory=list)
    # The cells that a workbook merges across columns: their line, first column and last.
    merged: Sequence[Sequence[int]] = ()

    @classmethod
    def of(cls, name: str, lines: Sequence[int], rows: pa.ListArray, most_rows: int) -> Self:
        # The empty cell at the end is the padding.
        written = pa.concat_arrays([rows.flatten(), pa.array([""])])
        tidied, lengths = tidy_cells(written), np.asarray(rows.value_lengths())
        filled, ends = np.asarray(pc.not_equal(tidied, "")), np.cumsum(lengths)
        starts, full = ends - lengths, np.flatnonzero(filled)
        firsts, lasts = np.searchsorted(full, [starts, ends])
        kept = np.flatnonzero(lasts > firsts)
        # A rule drawn in dashes is as empty as a blank line.
        ruled = matches(tidied.take(full[firsts[kept]]), _RULE)
        for at, row in zip(np.flatnonzero(ruled), kept[ruled], strict=True):
            ruled[at] = matches(tidied.take(full[firsts[row] : lasts[row]]), _RULE).all()
        kept = kept[~ruled]
        if not len(kept):
            raise InputError(f"{name} is empty.")
        starts, lengths = starts[kept], lengths[kept]
        check_shape(name, len(kept), int(lengths.max()), most_rows)
        steps = np.arange(lengths.max())
        places = np.where(steps < lengths[:, None], starts[:, None] + steps, len(written) - 1)
        return cls(written, places, filled[places], np.asarray(lines)[kept], lengths)

    def text(self, rows: Any, columns: Any = slice(None)) -> Cells:
        """Tidied, one row after another."""
        return tidy_cells(self.written.take(self.places[rows][..., columns].ravel()))

    def row(self, row: int) -> list[str]:
        return self.text(row).to_pylist()

    def without_empty_cells(self, rows: Mask) -> Self:
        """In those rows, the filled cells move to the left."""
        order = np.argsort(~self.filled & rows[:, None], axis=1, kind="stable")
        places = np.take_along_axis(self.places, order, axis=1)
        filled = np.take_along_axis(self.filled, order, axis=1)
        lengths = np.where(rows, filled.sum(axis=1), self.lengths)
        return replace(self, places=places, filled=filled, lengths=lengths)


def check_shape(name: str, rows: int, width: int, most_rows: int) -> None:
    check_limit(name, rows - SPARE_ROWS, most_rows, "rows")
    check_limit(name, width, MAX_COLUMNS, "columns")
    check_limit(name, (rows - 1) * width, MAX_CELLS, "cells")
