"""The role of each column of a table: the label, a feature of the learner, or a privileged one."""

import re
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from gdssl_core.common.errors import InputError
from gdssl_core.datasets.readers.columns import Column
from gdssl_core.datasets.readers.encoder import Encoder
from gdssl_core.datasets.readers.files import MAX_CLASSES
from gdssl_core.datasets.readers.label_column import FEW_CLASSES, read_classes
from gdssl_core.datasets.readers.table import Table, listed
from gdssl_core.datasets.structure import Dataset, View

FEWEST_ROWS = 3
_LABEL_NAMES = ("label", "labels", "class", "target", "y", "gnd", "species", "diagnosis", "outcome")
_PRIVILEGED_NAME = re.compile(r"priv|teacher|star$|^z[\W_]*\d+$|^z$", re.IGNORECASE)


@dataclass(frozen=True)
class Roles:
    label: str
    learner: tuple[str, ...]
    privileged: tuple[str, ...] = ()
    unlabelled: tuple[str, ...] = ()


@dataclass(frozen=True)
class Prepared:
    dataset: Dataset
    learner: Encoder
    # All that was done to the file, in sentences.
    notes: list[str]


def guess_label(table: Table) -> str:
    def merit(column: Column) -> tuple[bool, ...]:
        count, name = column.cells.nunique(), column.name.lower()
        possible = 2 <= count <= MAX_CLASSES + 1 and column.unfit is None
        last = column is candidates[-1]
        return (
            name in _LABEL_NAMES and (possible or column.block is not None),
            possible and any(word in _LABEL_NAMES[:4] for word in re.split(r"[\W_]", name)),
            possible and count <= FEW_CLASSES and last,
            possible and not column.is_numeric,
            possible and count <= FEW_CLASSES,
            possible,
        )

    candidates = [c for c in table.columns.values() if c.name not in table.joined]
    return max([*table.columns.values()][::-1], key=merit).name


def guess_privileged(table: Table, label: str) -> tuple[str, ...]:
    """A second file's columns, or those whose names say so."""
    usable = [name for name, c in table.columns.items() if name != label and c.unfit is None]
    found = [name for name in usable if name in table.joined]
    found = found or [name for name in usable if _PRIVILEGED_NAME.search(name)]
    return tuple(found) if len(found) < len(usable) else ()


def assign(
    table: Table,
    label: str,
    privileged: Sequence[str] = (),
    learner: Sequence[str] | None = None,
    unlabelled: Sequence[str] = (),
    ignored: Sequence[str] = (),
) -> Roles:
    """Without `learner`, it gets every other column but ids, constants, dates and free text."""

    def named(wanted: Sequence[str]) -> tuple[str, ...]:
        return tuple(dict.fromkeys(table.find(name).name for name in wanted))

    label, privileged = table.find(label).name, named(privileged)
    if learner is None:
        taken = {label, *privileged, *named(ignored)}
        learner = [n for n, c in table.columns.items() if n not in taken and c.unfit is None]
    return Roles(label, named(learner), privileged, tuple(unlabelled))


def prepare(table: Table, roles: Roles) -> Prepared:
    classes = read_classes(table.find(roles.label), roles.unlabelled)
    if len(table.lines) < FEWEST_ROWS:
        raise InputError(f"{table.name} needs at least {FEWEST_ROWS} rows of data.")
    if roles.label in (*roles.learner, *roles.privileged):
        raise InputError(f'"{roles.label}" is the label, so it cannot be a feature too.')
    if not roles.learner:
        raise InputError(" ".join(["No column is left for the learner.", *_left_out(table, roles)]))
    notes = [f"{table.name} has {len(table.lines):,} rows.", *table.notes, *classes.notes]
    notes += _left_out(table, roles)

    learner = teacher = Encoder(_columns(table, roles.learner), np.ones(len(table.lines), bool))
    notes += learner.describe("learner")
    if roles.privileged:
        columns = _columns(table, roles.privileged)
        teacher = Encoder(columns, ~np.all([column.gaps for column in columns], axis=0))
        notes += teacher.describe("teacher")
    else:
        notes.append("No column is privileged, so the teacher sees what the learner sees.")
    if lacking := (~teacher.usable).sum():
        notes.append(f"Rows without privileged values, which are still predicted: {lacking:,}.")
    dataset = Dataset(
        table.name,
        _view(learner),
        _view(teacher),
        classes.truth,
        classes.names,
        "your own file",
        teacher.usable if lacking else None,
        private=True,
    )
    return Prepared(dataset, learner, notes)


def _columns(table: Table, names: Sequence[str]) -> list[Column]:
    columns = [table.find(name) for name in names]
    for column in columns:
        if column.gaps.all():
            raise InputError(f'The column "{column.name}" is empty.')
    return columns


def _left_out(table: Table, roles: Roles) -> list[str]:
    used = {roles.label, *roles.learner, *roles.privileged}
    by_reason: dict[str, list[str]] = {}
    for name, column in table.columns.items():
        if name not in used:
            by_reason.setdefault(column.unfit or "not chosen", []).append(name)
    return [f"Left out ({reason}): {listed(names)}." for reason, names in by_reason.items()]


def _view(encoder: Encoder) -> View:
    names, everything = list(encoder.categories), np.arange(len(encoder.usable))
    description = " and ".join(names) if len("".join(names)) < 50 and len(names) < 3 else ""
    description = description or f"{len(names)} column{'s' * (len(names) > 1)}"
    return View(description, encoder.features(everything), None, encoder.names, encoder.features)
