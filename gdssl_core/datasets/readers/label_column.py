"""Reads a table's label column as class numbers."""

from dataclasses import dataclass, replace

import numpy as np

from gdssl_core.common.arrays import UNLABELLED, Codes
from gdssl_core.common.errors import InputError
from gdssl_core.datasets.readers import cell_values
from gdssl_core.datasets.readers.columns import Column
from gdssl_core.datasets.readers.files import MAX_CLASSES, check_limit
from gdssl_core.datasets.readers.table import listed

# With more values than this, a column in which few repeat holds measurements.
FEW_CLASSES = 20


@dataclass(frozen=True)
class Classes:
    truth: Codes
    names: tuple[str, ...]
    notes: list[str]


def read_classes(column: Column, unlabelled: tuple[str, ...] = ()) -> Classes:
    """`unlabelled` are markers that mean no label, beside an empty cell, NA and "?"."""
    if column.block is not None:
        column = _from_one_hot(column)
    found = replace(column, missing=(*column.missing, *unlabelled)).categories
    subject, count = f'The label column "{column.name}"', len(found.names)
    fractions = any(cell_values.is_number(key) and float(key) % 1 for key in found.keys)
    if count > FEW_CLASSES and (fractions or count > 0.9 * (found.codes >= 0).sum() > MAX_CLASSES):
        raise InputError(f"{subject} holds measurements or ids, not classes: {count:,} values.")
    check_limit(subject, count, MAX_CLASSES, "classes")
    if count < 2:
        holds = f"only the class {listed(found.names)}" if count else "no label"
        raise InputError(f"{subject} has {holds}. At least two classes need a label.")

    notes = [f"{subject} has {count} classes: {listed(found.names)}."]
    if (blank := found.codes == UNLABELLED).any():
        markers = [marker for marker in column.cells[blank].unique() if marker]
        marked = f", counting those marked {listed(markers)}" if markers else ""
        notes.append(f"Rows without a label{marked}: {blank.sum():,} of {len(blank):,}.")
    if found.spellings > count:
        notes.append(
            "Labels that differ only in letter case or spelling of a number are one class."
        )
    if "-1.0" in found.keys and count > 2:
        notes.append(
            "-1 counts as a class. If it means no label, name it as the unlabelled marker."
        )
    return Classes(found.codes, tuple(found.names), notes)


def _from_one_hot(column: Column) -> Column:
    block = np.asarray(column.block)
    ones = block == 1
    if not (np.isin(block, (-1, 0, 1)).all() and (ones.sum(axis=1) <= 1).all()):
        raise InputError(f'"{column.name}" has several numbers to a row, so it is no label column.')
    cells = column.cells.copy()
    cells[:] = np.where(ones.any(axis=1), (ones.argmax(axis=1) + 1).astype(str), "")
    return Column(column.name, cells)
