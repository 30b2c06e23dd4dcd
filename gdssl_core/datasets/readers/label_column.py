"""Reads a table's label column as class numbers."""

from dataclasses import dataclass

import numpy as np
import pandas as pd

from gdssl_core.common.arrays import UNLABELLED, Codes, dense
from gdssl_core.common.errors import InputError
from gdssl_core.datasets.readers import cell_values
from gdssl_core.datasets.readers.categories import categorise
from gdssl_core.datasets.readers.columns import Column
from gdssl_core.datasets.readers.files import MAX_CLASSES, check_limit
from gdssl_core.datasets.readers.notes import Caution, listed, option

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
    markers = set(map(cell_values.category_key, unlabelled))

    def key_of(spelling: str) -> str | None:
        key = column.survey.key_of(spelling)
        return None if key in markers else key

    (found,) = categorise(column.tidied, len(column.survey.lines), key_of)
    named = markers | column.survey.markers
    doubtful = [word for word in found.gap_words if cell_values.category_key(word) not in named]
    advice = f"If {listed(doubtful)} is a class, name it with {option('keep_as_text')}."
    subject, count = f'The label column "{column.name}"', len(found.names)
    fractions = any(cell_values.is_number(key) and float(key) % 1 for key in found.keys)
    if count > FEW_CLASSES and (fractions or count > 0.9 * (found.codes >= 0).sum() > MAX_CLASSES):
        raise InputError(f"{subject} holds measurements or ids, not classes: {count:,} values.")
    check_limit(subject, count, MAX_CLASSES, "classes")
    if count < 2:
        holds = f"only the class {listed(found.names)}" if count else "no label"
        fault = f"{subject} has {holds}. At least two classes need a label."
        raise InputError(f"{fault} {advice}" if doubtful else fault)

    notes = [f"{subject} has {count} classes: {listed(found.names)}."]
    if (blank := found.codes == UNLABELLED).any():
        marked = f", counting those marked {listed(found.gap_marks)}" if found.gap_marks else ""
        note = f"Rows without a label{marked}: {blank.sum():,} of {len(blank):,}."
        notes.append(Caution(f"{note} {advice}") if doubtful else note)
    if found.spellings > count:
        notes.append(
            "Labels that differ only in letter case or spelling of a number are one class."
        )
    if "-1.0" in found.keys and count > 2:
        advice = f"If it means no label, name it with {option('unlabelled')}."
        notes.append(Caution(f"-1 counts as a class. {advice}"))
    return Classes(found.codes, tuple(found.names), notes)


def _from_one_hot(column: Column) -> Column:
    several = InputError(f'"{column.name}" has several numbers to a row, so it is no label column.')
    if column.block.shape[1] > MAX_CLASSES:
        raise several
    block = dense(column.block)
    ones = (block == 1) & ~column.gaps[:, None]
    if not (np.isin(block, (-1, 0, 1)).all() and (ones.sum(axis=1) <= 1).all()):
        raise several
    cells = np.where(ones.any(axis=1), (ones.argmax(axis=1) + 1).astype(str), "")
    return Column(column.name, pd.Series(cells, column.survey.lines))
