"""How each kind of column becomes numbers.

Each is made from columns of the training table, and then encodes those, or their namesakes in a
table of new rows.
"""

import itertools
from collections.abc import Sequence
from typing import Any

import numpy as np
from scipy import sparse

from gdssl_core.common.arrays import Indices, dense
from gdssl_core.common.errors import InputError
from gdssl_core.datasets.readers.columns import TEXT, Column, check_size
from gdssl_core.datasets.readers.notes import Caution

# More words than this slow the solver, and are too rare to teach much.
MOST_WORDS = 3000


class Kind:
    # Completes "For the learner, …: the columns".
    treatment = "scaled to mean 0 and deviation 1"
    is_standardised = True
    caution: Caution | None = None
    names: list[str]

    def __init__(self, columns: Sequence[Column]) -> None:
        self.columns = [column.name for column in columns]

    def encode(self, columns: Sequence[Column]) -> Any:
        """(n, features), dense or sparse and of any type of number, with NaN at gaps."""
        raise NotImplementedError

    def weigh(self, encoded: Any, training: Any, rows: Indices) -> Any:
        """`training` is the training table encoded, and `rows` are its rows to learn from."""
        return encoded


class Numbers(Kind):
    """A run of neighbouring columns, so that a wide table takes one step."""

    def __init__(self, columns: Sequence[Column]) -> None:
        super().__init__(columns)
        self.names = self.columns

    def encode(self, columns: Sequence[Column]) -> Any:
        return np.array([column.numbers()[:, 0] for column in columns]).T


class OneHot(Kind):
    treatment = "given a column for each category, and none for a gap"
    is_standardised = False

    def __init__(self, columns: Sequence[Column]) -> None:
        super().__init__(columns)
        self.keys = [column.categories.keys for column in columns]
        self.names = [f"{c.name} = {name}" for c in columns for name in c.categories.names]

    def encode(self, columns: Sequence[Column]) -> Any:
        chosen, start = [], 0
        for column, keys in zip(columns, self.keys, strict=True):
            # Gaps and unknown categories go to a spare column at the end.
            places, found = dict(zip(keys, itertools.count(start))), column.categories
            chosen.append(np.array([*(places.get(key, -1) for key in found.keys), -1])[found.codes])
            start += len(keys)
        hot = np.zeros((len(chosen[0]), len(self.names) + 1), bool)
        np.put_along_axis(hot, np.array(chosen).T, True, axis=1)
        return hot[:, :-1]


class Array(Kind):
    def __init__(self, columns: Sequence[Column], room: int) -> None:
        """Of a sparse array with more columns than `room`, those in most use are kept."""
        super().__init__(columns)
        (column,) = columns
        self.width, self.kept = column.block.shape[1], None
        if sparse.issparse(column.block) and self.width > room:
            self.kept = _commonest(column.block, room)
            self.treatment += ", without the columns that are always 0"
            if (used := len(np.unique(column.block.indices))) > room:
                self.caution = Caution(
                    f'"{column.name}" uses {used:,} columns, which is too many. Only the {room:,} '
                    "that are most often not 0 are kept."
                )
        places = range(self.width) if self.kept is None else self.kept
        self.names = [f"{column.name} {at + 1}" for at in places]

    def encode(self, columns: Sequence[Column]) -> Any:
        (column,) = columns
        if column.block is None or column.block.shape[1] != self.width:
            raise InputError(f'"{column.name}" must have {self.width} numbers to a row.')
        block = column.block if self.kept is None else column.block[:, self.kept]
        # No narrower type can hold too large a number.
        if block.dtype.itemsize >= 8:
            values = block.data if sparse.issparse(block) else block
            check_size(column.name, np.abs(values).max(initial=0, where=np.isfinite(values)))
        absent = column.categories.codes < 0
        return np.where(absent[:, None], np.nan, dense(block)) if absent.any() else block


class Words(Kind):
    is_standardised = False

    def __init__(self, columns: Sequence[Column], room: int) -> None:
        # Imported here, so that the app's first picture does not wait for scikit-learn.
        from sklearn.feature_extraction.text import CountVectorizer

        super().__init__(columns)
        (column,) = columns
        try:
            counter = CountVectorizer(max_features=min(room, MOST_WORDS)).fit(_texts(column))
        except ValueError:
            raise InputError(f'"{column.name}" holds no word of two or more letters.') from None
        words = counter.get_feature_names_out().tolist()
        self.treatment = (
            f"given a column for each of the {len(words):,} commonest words, with more weight on "
            "the rarer ones (TF-IDF)"
        )
        self.counter = CountVectorizer(vocabulary=words)
        self.names = [f"{column.name}: {word}" for word in words]

    def encode(self, columns: Sequence[Column]) -> Any:
        return sparse.csr_array(self.counter.transform(_texts(columns[0])))

    def weigh(self, encoded: Any, training: Any, rows: Indices) -> Any:
        from sklearn.feature_extraction.text import TfidfTransformer

        if not len(rows):
            return encoded
        # A word that no training row holds must not change the length of other rows.
        seen = training[rows].sum(axis=0) > 0
        return TfidfTransformer().fit(training[rows]).transform(encoded.multiply(seen))


def _texts(column: Column) -> list[str]:
    texts = np.array([*column.categories.names, ""], object)
    return texts[column.categories.codes].tolist()


def _commonest(block: Any, count: int) -> Indices:
    places, uses = np.unique(block.indices, return_counts=True)
    return np.sort(places[np.argsort(-uses, kind="stable")[:count]])


def kind_of(column: Column) -> type[Kind]:
    if column.block is not None:
        return Array
    return Numbers if column.is_numeric else Words if column.unfit == TEXT else OneHot
