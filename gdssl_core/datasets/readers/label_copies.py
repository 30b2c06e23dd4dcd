"""Columns that give the label away. A model that sees one looks perfect, and has learnt nothing."""

from collections.abc import Sequence

import numpy as np

from gdssl_core.common.arrays import Indices
from gdssl_core.datasets.readers.categories import Categories
from gdssl_core.datasets.readers.cell_values import name_key
from gdssl_core.datasets.readers.columns import Column
from gdssl_core.datasets.readers.table import Table

# How likely it may be that chance alone makes some column fit the labels.
CHANCE = 1e-3
# Ids fit any labels, so a category must have about this many rows to count.
ROWS_A_CATEGORY = 4


def giving_away(columns: Sequence[Column], truth: Indices) -> list[Column]:
    """Those in which all labelled rows with one value have one class.

    A column of numbers needs one value a class. A measurement that parts the classes is honest.
    """
    known = np.flatnonzero(truth >= 0)
    shares = np.bincount(truth[known]) / max(len(known), 1)
    classes = np.count_nonzero(shares)
    # One more value can mark the rows without a label.
    columns = [
        c
        for c in columns
        if c.block is None and (not c.is_numeric or c.facts.distinct <= classes + 1)
    ]
    if not columns or classes < 2:
        return []
    values = np.array([_values(column) for column in columns], float)[:, known]
    numeric = np.array([column.is_numeric for column in columns])
    values[(values < 0) & ~numeric[:, None]] = np.nan
    order = np.argsort(values, axis=1, kind="stable")
    values, labels = np.take_along_axis(values, order, axis=1), truth[known][order]
    repeats = values[:, 1:] == values[:, :-1]
    fits = ~(repeats & (labels[:, 1:] != labels[:, :-1])).any(axis=1)
    filled = (~np.isnan(values)).sum(axis=1)
    distinct = filled - repeats.sum(axis=1)
    few = distinct <= np.where(numeric, classes, np.maximum(classes, filled / ROWS_A_CATEGORY))
    # A column that is filled for one class alone says nothing about the others.
    varied = ((labels != labels[:, :1]) & ~np.isnan(values)).any(axis=1)
    chance = len(columns) * np.sum(shares**2) ** repeats.sum(axis=1)
    return [columns[at] for at in np.flatnonzero(fits & few & varied & (chance < CHANCE))]


def _values(column: Column) -> np.ndarray:
    return column.survey.numbers[column.place] if column.is_numeric else column.categories.codes


def copies(table: Table, label: str) -> set[str]:
    """The label's namesake in another file, and columns that repeat its values."""
    column, key = table.columns[label], name_key(table.joined.get(label, label))
    namesakes = {name for name, first in table.joined.items() if key and name_key(first) == key}
    if label in table.joined and (twin := table.finder.by_key.get(key)):
        namesakes.add(twin.name)
    if column.block is not None:
        return namesakes - {label}
    own = column.categories
    usable = [c for c in table.columns.values() if c is not column and c.unfit is None]
    fitting = giving_away(usable, own.codes)
    return (namesakes | {c.name for c in fitting if _agree(c.categories, own)}) - {label}


def _agree(first: Categories, second: Categories) -> bool:
    both = (first.codes >= 0) & (second.codes >= 0)
    pairs = set(zip(first.codes[both].tolist(), second.codes[both].tolist(), strict=True))
    return all(first.keys[one] == second.keys[other] for one, other in pairs)
