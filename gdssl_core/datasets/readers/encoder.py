"""Turns a table's columns into numeric features, scaled by the training rows alone."""

from collections.abc import Sequence
from itertools import groupby
from typing import Any

import numpy as np
from scipy import sparse

from gdssl_core.common.arrays import Indices, Mask, Matrix, dense
from gdssl_core.datasets.readers.columns import Column
from gdssl_core.datasets.readers.feature_kinds import Array, Kind, Numbers, OneHot, Words, kind_of
from gdssl_core.datasets.readers.files import MAX_COLUMNS, MAX_NUMBERS, check_limit
from gdssl_core.datasets.readers.notes import listed
from gdssl_core.datasets.readers.table import Table


class Encoder:
    """It holds each array as the file stored it, and makes features of them when asked.

    `usable` is False on rows that take no part, even when they are training rows.
    """

    def __init__(self, columns: Sequence[Column], usable: Mask) -> None:
        self.usable, self.columns = usable, [column.name for column in columns]
        self.kinds = _kinds(columns, min(MAX_COLUMNS, MAX_NUMBERS // len(usable)))
        self.names = tuple(name for kind in self.kinds for name in kind.names)
        subject = "With its categories, the view"
        check_limit(subject, len(self.names), MAX_COLUMNS, "columns")
        check_limit(subject, len(self.names) * len(usable), MAX_NUMBERS, "numbers")
        self.encoded = self._encode(Table("", {column.name: column for column in columns}))

    def _encode(self, table: Table) -> list[Any]:
        return [kind.encode([*map(table.find, kind.columns)]) for kind in self.kinds]

    def _side_by_side(self, encoded: list[Any], known: Indices) -> Matrix:
        parts = zip(self.kinds, encoded, self.encoded, strict=True)
        blocks = [dense(kind.weigh(part, own, known)) for kind, part, own in parts]
        features = np.empty((len(blocks[0]), len(self.names)))
        return np.concatenate(blocks, axis=1, out=features, casting="unsafe")

    def features(self, train: Indices, other: Table | None = None) -> Matrix:
        """Of every row, or of another table with the same columns."""
        known = train[self.usable[train]]
        features = self._side_by_side(self.encoded, known)
        sample = features[known] if len(known) else np.zeros((1, len(self.names)))
        if other is not None:
            features = self._side_by_side(self._encode(other), known)
        _fill_gaps(sample, features)
        standardised = np.concatenate([[k.is_standardised] * len(k.names) for k in self.kinds])
        # What never varies in training teaches nothing, and must not move other rows.
        varies = np.ptp(sample, axis=0) > 0
        centre = np.where(standardised, sample.mean(axis=0), 0)
        sample -= centre
        spread = np.sqrt(np.einsum("ij,ij->j", sample, sample) / len(sample))
        features -= centre
        features /= np.where(standardised & varies, np.maximum(spread, 1e-150), 1)
        features *= varies
        return features

    def describe(self, side: str) -> list[str]:
        treated: dict[str, list[str]] = {}
        for kind in self.kinds:
            treated.setdefault(kind.treatment, []).extend(kind.columns)
        notes = [f"For the {side}, {step}: {listed(names)}." for step, names in treated.items()]
        notes += [kind.caution for kind in self.kinds if kind.caution]
        blocks = (part for part in self.encoded if not sparse.issparse(part))
        if gaps := sum((~np.isfinite(block))[self.usable].sum() for block in blocks):
            notes.append(f"For the {side}, gaps filled with the training rows' median: {gaps:,}.")
        return notes


def _kinds(columns: Sequence[Column], room: int) -> list[Kind]:
    """Texts and sparse arrays share the `room` for features that the other columns leave."""
    runs = [(kind, list(run)) for kind, run in groupby(columns, kind_of)]
    elastic = [c for kind, run in runs for c in run if kind is Words or sparse.issparse(c.block)]
    if elastic:
        room -= sum(_width(column) for column in set(columns) - set(elastic))
    share, kinds = max(room // max(len(elastic), 1), 1), list[Kind]()
    for kind, run in runs:
        if kind in (Numbers, OneHot):
            kinds.append(kind(run))
        else:
            kinds += [(Array if kind is Array else Words)([column], share) for column in run]
    return kinds


def _width(column: Column) -> int:
    if column.block is not None:
        return column.block.shape[1]
    return 1 if column.is_numeric else len(column.categories.keys)


def _fill_gaps(sample: Matrix, features: Matrix) -> None:
    """Both get the sample's medians, in place."""
    gappy = np.flatnonzero(~(np.isfinite(sample).all(axis=0) & np.isfinite(features).all(axis=0)))
    ordered = np.sort(np.where(np.isfinite(sample[:, gappy]), sample[:, gappy], np.nan), axis=0)
    # NaN sorts last. np.nanmedian would take the columns one by one.
    counts = np.isfinite(ordered).sum(axis=0)
    middle = np.take_along_axis(ordered, np.array([(counts - 1) // 2, counts // 2]), axis=0)
    medians = np.zeros(sample.shape[1])
    medians[gappy] = np.nan_to_num(middle.mean(axis=0))
    for matrix in (sample, features) if len(gappy) else ():
        np.copyto(matrix, medians, where=~np.isfinite(matrix))
