"""The role of each column of a table: the label, a feature of the learner, or a privileged one."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass

import numpy as np

from gdssl_core.common.errors import InputError
from gdssl_core.datasets.readers import label_copies, role_notes
from gdssl_core.datasets.readers.columns import CONSTANT, Column
from gdssl_core.datasets.readers.encoder import Encoder
from gdssl_core.datasets.readers.label_column import read_classes
from gdssl_core.datasets.readers.role_guesses import (
    guess_features,
    guess_id,
)
from gdssl_core.datasets.readers.role_guesses import guess_label as guess_label
from gdssl_core.datasets.readers.role_guesses import guess_privileged as guess_privileged
from gdssl_core.datasets.readers.table import Table
from gdssl_core.datasets.structure import Dataset, FileRows, View

FEWEST_ROWS = 3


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

    @property
    def notes(self) -> list[str]:
        return list(self.dataset.notes)


def assign(
    table: Table,
    label: str,
    privileged: Sequence[str] = (),
    learner: Sequence[str] | None = None,
    unlabelled: Sequence[str] = (),
    ignored: Sequence[str] = (),
) -> Roles:
    """Without `learner`, it gets those of `guess_features` that have no other role."""
    label = table.find(label).name
    taken = {label, *_select(table, ignored, label, (), with_unfit=True)}
    privileged = _select(table, privileged, label, taken)
    taken |= set(privileged)
    if learner is None:
        learner = [name for name in guess_features(table, label) if name not in taken]
    return Roles(label, _select(table, learner, label, taken), privileged, tuple(unlabelled))


def _select(
    table: Table,
    wanted: Sequence[str],
    label: str,
    taken: Collection[str],
    with_unfit: bool = False,
) -> tuple[str, ...]:
    """A name gets its column. A pattern or a group passes over the label and what is `taken`."""
    names: list[str] = []
    for one in wanted:
        if column := table.get(one):
            names.append(column.name)
            continue
        others = {label, *taken, *(() if with_unfit else label_copies.copies(table, label))}
        found = [column for column in table.finder.several(one) if column.name not in others]
        if not found:
            raise InputError(f'"{one}" matches only the label, or columns that have another role.')
        # "lab*" is not meant for "lab_id" or "lab_date", unless it matches nothing else.
        fit = [c for c in found if c.unfit in (None, CONSTANT) and c.name != table.id_column]
        names += [column.name for column in (fit if fit and not with_unfit else found)]
    return tuple(dict.fromkeys(names))


def prepare(table: Table, roles: Roles) -> Prepared:
    classes = read_classes(table.find(roles.label), roles.unlabelled)
    if len(table.lines) < FEWEST_ROWS:
        raise InputError(f"{table.name} needs at least {FEWEST_ROWS} rows of data.")
    if roles.label in (*roles.learner, *roles.privileged):
        raise InputError(f'"{roles.label}" is the label, so it cannot be a feature too.')
    features = [*roles.learner, *roles.privileged]
    left_out = role_notes.left_out(table, roles.label, features)
    if not roles.learner:
        raise InputError(" ".join(["No column is left for the learner.", *left_out]))
    notes = [f"{table.name} has {len(table.lines):,} rows.", *table.notes, *classes.notes]
    notes += left_out + role_notes.doubts(_columns(table, features), classes.truth)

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
    view = _view(learner)
    dataset = Dataset(
        table.name,
        view,
        view if teacher is learner else _view(teacher),
        classes.truth,
        classes.names,
        "your own file",
        teacher.usable if lacking else None,
        private=True,
        file_rows=file_rows(table, guess_id(table, roles.label)),
        notes=tuple(notes),
    )
    return Prepared(dataset, learner)


def file_rows(table: Table, ids: Column | None) -> FileRows:
    if ids is None:
        return FileRows(table.lines.to_numpy())
    written = ids.survey.cells(ids.place).to_pylist()
    return FileRows(table.lines.to_numpy(), table.joined.get(ids.name) or ids.name, tuple(written))


def _columns(table: Table, names: Sequence[str]) -> list[Column]:
    columns = [table.find(name) for name in dict.fromkeys(names)]
    for column in columns:
        if column.unfit == "empty":
            raise InputError(f'The column "{column.name}" is empty.')
    return columns


def _view(encoder: Encoder) -> View:
    names, everything = encoder.columns, np.arange(len(encoder.usable))
    description = " and ".join(names) if len("".join(names)) < 50 and len(names) < 3 else ""
    description = description or f"{len(names)} column{'s' * (len(names) > 1)}"
    return View(description, encoder.features(everything), None, encoder.names, encoder.features)
