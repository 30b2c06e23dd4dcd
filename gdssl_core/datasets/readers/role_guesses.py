"""What each column of a table seems to be for, until the user says."""

import re

from gdssl_core.datasets.readers import label_copies
from gdssl_core.datasets.readers.columns import (
    ID_NAME,
    IDS,
    LABEL,
    MANY_VALUES,
    SET_ASIDE,
    Column,
)
from gdssl_core.datasets.readers.files import MAX_CLASSES
from gdssl_core.datasets.readers.label_column import FEW_CLASSES
from gdssl_core.datasets.readers.pairing import could_be_ids
from gdssl_core.datasets.readers.table import Table

_LABEL_NAMES = ("label", "labels", "class", "target", "y", "gnd", "species", "diagnosis", "outcome")
_LABEL_WORD = re.compile(r"(^|[\W_])(labels?|class|target)($|[\W_])")
_PRIVILEGED_NAME = re.compile(r"priv|teacher|star$|^z[\W_]*\d+$|^z$", re.IGNORECASE)
# Without a name that says so, a column holds ids only if nearly all its values differ.
DISTINCT_SHARE = 0.9


def guess_label(table: Table) -> str:
    def merit(column: Column) -> tuple[bool, ...]:
        count = column.facts.distinct if column.is_numeric else len(column.categories.keys)
        possible, name = 2 <= count <= MAX_CLASSES and column.unfit is None, column.name.lower()
        return (
            column.declared == LABEL,
            name in _LABEL_NAMES and (possible or column.block is not None),
            possible and bool(_LABEL_WORD.search(name)),
            possible and count <= FEW_CLASSES and column.name == last,
            possible and not column.is_numeric,
            possible and count <= FEW_CLASSES,
            possible,
        )

    last = [name for name in table.columns if name not in table.joined][-1]
    return max(reversed(table.columns.values()), key=merit).name


def guess_features(table: Table, label: str) -> list[str]:
    """All but the label and its copies, ids, constants, dates and free text."""
    taken = {label, table.id_column, *label_copies.copies(table, label)}
    return [name for name, c in table.columns.items() if name not in taken and c.unfit is None]


def guess_privileged(table: Table, label: str) -> tuple[str, ...]:
    """A second file's columns, or those whose names say so."""
    usable = guess_features(table, label)
    found = [name for name in usable if name in table.joined]
    found = found or [name for name in usable if _PRIVILEGED_NAME.search(name)]
    return tuple(found) if len(found) < len(usable) else ()


def guess_id(table: Table, label: str = "") -> Column | None:
    """The column that best tells the rows apart, if the user has named none."""
    if table.id_column:
        return table.columns[table.id_column]

    def merit(column: Column) -> tuple[bool, bool, bool, int]:
        named, count = bool(ID_NAME.search(column.name)), len(column.categories.keys)
        possible = named or count > DISTINCT_SHARE * len(table.lines)
        return possible, could_be_ids(column), named and "unnamed" not in column.name.lower(), count

    reasons = (IDS, MANY_VALUES, SET_ASIDE)
    found = [c for name, c in table.columns.items() if c.unfit in reasons and name != label]
    found = [column for column in found if column.facts.whole or not column.is_numeric]
    best = max(found, key=merit, default=None)
    return best if best and merit(best)[0] else None
