"""Turns a table's columns into numeric features, scaled by the training rows alone."""

from collections.abc import Sequence

import numpy as np
import pandas as pd

from gdssl_core.common.arrays import Indices, Mask, Matrix
from gdssl_core.common.errors import InputError
from gdssl_core.datasets.readers.columns import Column
from gdssl_core.datasets.readers.files import MAX_COLUMNS, MAX_NUMBERS, check_limit
from gdssl_core.datasets.readers.table import Table, listed


class Encoder:
    """Numbers get their gaps filled with the median and are standardised; categories are one-hot.

    `usable` is False on rows that take no part, even when they are training rows.
    """

    def __init__(self, columns: Sequence[Column], usable: Mask) -> None:
        self.usable = usable
        self.categories = {c.name: None if c.is_numeric else c.categories.keys for c in columns}
        names = [_feature_names(column) for column in columns]
        self.widths = [len(group) for group in names]
        self.names = tuple(name for group in names for name in group)
        check_limit("With its categories, the view", len(self.names), MAX_COLUMNS, "columns")
        check_limit(
            "With its categories, the view", len(self.names) * len(usable), MAX_NUMBERS, "numbers"
        )
        self.numeric = np.repeat([column.is_numeric for column in columns], self.widths)
        self.raw = self._raw(columns)

    def _raw(self, columns: Sequence[Column]) -> Matrix:
        parts = []
        for column, keys, width in zip(columns, self.categories.values(), self.widths, strict=True):
            if keys is None:
                parts.append(column.numbers())
            else:
                found = column.categories
                places = np.append(pd.Index(keys).get_indexer(pd.Index(found.keys)), -1)
                parts.append(1.0 * (places[found.codes, None] == np.arange(len(keys))))
            if parts[-1].shape[1] != width:
                raise InputError(f'"{column.name}" must have {width} numbers to a row.')
        return np.hstack(parts)

    def features(self, train: Indices, other: Table | None = None) -> Matrix:
        """Of every row, or of another table with the same columns."""
        known = pd.DataFrame(self.raw[train[self.usable[train]]])
        medians = known.median().fillna(0).to_numpy()
        filled = np.where(known.isna(), medians, known) if len(known) else medians[None]
        # What never varies in training teaches nothing, and must not move other rows.
        varies = np.ptp(filled, axis=0) > 0
        centre = np.where(self.numeric, filled.mean(axis=0), 0)
        spread = np.where(self.numeric & varies, filled.std(axis=0), 1)
        raw = self.raw if other is None else self._raw([*map(other.find, self.categories)])
        return (
            varies * (np.where(np.isnan(raw), medians, raw) - centre) / np.maximum(spread, 1e-150)
        )

    def describe(self, side: str) -> list[str]:
        numbers = [name for name, keys in self.categories.items() if keys is None]
        words = [name for name, keys in self.categories.items() if keys is not None]
        steps = {
            "scaled to mean 0 and deviation 1": listed(numbers),
            "given a column for each category, and none for a gap": listed(words),
        }
        notes = [f"For the {side}, {step}: {names}." for step, names in steps.items() if names]
        if gaps := np.isnan(self.raw[self.usable]).sum():
            notes.append(f"For the {side}, gaps filled with the training rows' median: {gaps:,}.")
        return notes


def _feature_names(column: Column) -> list[str]:
    if column.block is not None:
        return [f"{column.name} {at + 1}" for at in range(column.block.shape[1])]
    if column.is_numeric:
        return [column.name]
    return [f"{column.name} = {name}" for name in column.categories.names]
