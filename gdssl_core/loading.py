"""The app's data as plain arrays, split and labelled as on its pages."""

from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Self

from gdssl_core.arrays import Codes, Indices, Mask, Matrix
from gdssl_core.errors import InputError
from gdssl_core.own import roles
from gdssl_core.own.files import File, Reading
from gdssl_core.own.finished import finished_dataset
from gdssl_core.own.table import read_tables
from gdssl_core.scene import Scene
from gdssl_core.settings import from_link


@dataclass(frozen=True)
class Problem:
    """Classes are places in `class_names`, and -1 is unlabelled."""

    X_train: Matrix
    y_train: Codes
    X_privileged: Matrix
    has_privileged: Mask
    X_test: Matrix
    y_test: Codes
    class_names: tuple[str, ...]
    # Rows of the data set, from 0.
    train_rows: Indices
    test_rows: Indices

    @classmethod
    def of(cls, scene: Scene) -> Self:
        train, test = scene.split.train, scene.split.test
        return cls(
            scene.features[train],
            scene.labels.copy(),
            scene.privileged,
            scene.has_privileged,
            scene.features[test],
            scene.dataset.truth[test],
            scene.dataset.class_names,
            train.copy(),
            test.copy(),
        )


def load_example(link: str = "") -> Problem:
    """A built-in data set. `link` is one from the app, or just its end: "data=wine&seed=3"."""
    return Problem.of(Scene(from_link(link)))


def load_table(
    *paths: str | Path,
    label: str | None = None,
    privileged: Sequence[str] = (),
    learner: Sequence[str] | None = None,
    unlabelled: Sequence[str] = (),
    id_column: str | None = None,
    header: bool | None = None,
    decimal: str | None = None,
    sheet: str | None = None,
    missing: Sequence[str] = (),
    link: str = "",
) -> Problem:
    """One file, or two that share `id_column`, read as `gdssl fit` reads them.

    `link` sets the split and the hidden labels, as in `load_example`. A file from
    `gdssl features` needs no other argument.
    """
    if decimal not in (None, "point", "comma"):
        raise InputError(f'decimal must be "point" or "comma", not {decimal!r}.')
    files = [File.open(path) for path in paths]
    dataset = finished_dataset(files) if label is None else None
    if dataset is None:
        if label is None:
            raise InputError("Name the label column with label=.")
        table = read_tables(files, Reading(header, decimal, sheet, _several(missing)), id_column)
        seen = None if learner is None else _several(learner)
        chosen = roles.assign(table, label, _several(privileged), seen, _several(unlabelled))
        dataset = roles.prepare(table, chosen).dataset
    return Problem.of(Scene(from_link(link), dataset))


def _several(names: Sequence[str]) -> tuple[str, ...]:
    return (names,) if isinstance(names, str) else tuple(names)
