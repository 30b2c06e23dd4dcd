"""Which row of a second table belongs to each row of the first."""

import numpy as np
import pandas as pd

from gdssl_core.common.arrays import Indices
from gdssl_core.common.errors import InputError
from gdssl_core.datasets.readers.cell_values import category_key
from gdssl_core.datasets.readers.columns import Column


def rows_by_id(first: Column, second: Column, names: tuple[str, str]) -> Indices:
    """-1 where the second table lacks the id. `names` are those of the two tables."""
    exact = [column.tidied.to_pylist() for column in (first, second)]
    loose = [list(map(category_key, ids)) for ids in exact]
    # Letter case and leading zeros count in both tables once they tell two ids of either apart.
    is_safe = all(len(set(keys)) == len(set(ids)) for keys, ids in zip(loose, exact, strict=True))
    wanted, offered = (pd.Index(np.array(keys, object)) for keys in (loose if is_safe else exact))
    for ids, column, name in ((offered, second, names[1]), (wanted, first, names[0])):
        for line, cell in column.cells[ids.duplicated() | (ids == "")].items():
            fault = f'repeats the id "{cell}"' if cell else "has no id"
            raise InputError(f'Line {line} of {name} {fault} in "{column.name}".')
    rows = offered.get_indexer(wanted)
    if (rows < 0).all():
        raise InputError(f'No value of "{first.name}" is in both {names[0]} and {names[1]}.')
    return rows


def could_be_ids(column: Column) -> bool:
    """Whether each row has a value of its own, and none is a fraction."""
    if column.block is not None or not column.facts.whole:
        return False
    count = column.facts.distinct if column.is_numeric else column.categories.spellings
    return count == len(column.survey.lines)


def moved(columns: list[Column], names: list[str], rows: Indices, lines: pd.Index) -> list[Column]:
    """The columns of one file with their rows in a new order, where -1 is a gap."""
    surveys = {column.survey for column in columns}
    taken = {survey: survey.take(rows, lines) for survey in surveys}
    in_order = np.array_equal(rows, np.arange(len(columns[0].survey.lines))) if columns else True
    return [
        c.moved(name, taken[c.survey], c.block if c.block is None or in_order else c.block[rows])
        for c, name in zip(columns, names, strict=True)
    ]
