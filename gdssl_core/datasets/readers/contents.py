"""What the reader of a file format hands back."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Any

import pandas as pd
import pyarrow as pa

from gdssl_core.datasets.readers import cell_values
from gdssl_core.datasets.readers.columns import Column
from gdssl_core.datasets.readers.files import Reading
from gdssl_core.datasets.readers.survey import Survey


@dataclass(frozen=True)
class Contents:
    columns: list[Column]
    notes: list[str] = field(default_factory=list)
    has_header: bool = True


def typed_columns(
    values: Sequence[tuple[str, Any]], lines: pd.Index, reading: Reading
) -> list[Column]:
    """From a format that is not typed by hand. Each value is an Arrow array, or a matrix."""

    def as_text(value: Any) -> cell_values.Cells:
        if isinstance(value, pa.Array):
            return value.cast(pa.string()).fill_null("")
        return pa.repeat(f"{value.shape[1]:,} numbers", len(lines))

    written = pa.concat_arrays([as_text(value) for _, value in values])
    survey = Survey(written, lines, reading.of_values())
    columns = [Column(name, survey, place) for place, (name, _) in enumerate(values)]
    for column, (_, value) in zip(columns, values, strict=True):
        column.block = None if isinstance(value, pa.Array) else value
    return columns
