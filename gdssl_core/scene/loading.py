"""The app's data as plain arrays, split and labelled as on its pages."""

import warnings
from collections.abc import Sequence
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Self

from gdssl_core.common.arrays import Codes, Indices, Mask, Matrix
from gdssl_core.common.errors import InputError
from gdssl_core.datasets.readers import roles
from gdssl_core.datasets.readers.files import File, Reading
from gdssl_core.datasets.readers.table import read_tables
from gdssl_core.datasets.readers.two_view_npz import read_two_view_npz
from gdssl_core.scene import Scene
from gdssl_core.scene.links import from_link, split_link
from gdssl_core.scene.settings import TABLE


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
    """A built-in data set, split and labelled as the app shows it.

    `link` is a link from the app, or just its end: "data=wine&seed=3". A word in it that is no
    setting gets a warning, and a bad value is an error.
    """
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
    keep_labels: bool | None = None,
) -> Problem:
    """A user's own table, split and labelled as the app shows it.

    `paths` is one file, or two that share `id_column`. The arguments from `label` to `missing` are
    the flags of `gdssl fit`, and the columns are read as that command reads them. A file from
    `gdssl features` needs none of them.

    Unlike `gdssl fit`, this sets up an experiment. A fifth of the labelled rows are held out as
    test rows, and **a fully labelled file keeps just one label a class**: the rest are hidden.
    `link` changes both, as in "test=0.3&labels=5". A partly labelled file keeps its labels.

    With `keep_labels=True`, every training row keeps the label that the file gives it. False hides
    labels as above. None, the default, does so too, and warns unless `link` gives their number.
    """
    if decimal not in (None, "point", "comma"):
        raise InputError(f'decimal must be "point" or "comma", not {decimal!r}.')
    count_given = TABLE["labels_per_class"].key in split_link(link)
    if keep_labels and count_given:
        raise InputError("Give keep_labels=True or labels= in the link, not both.")
    files = [File.open(path) for path in paths]
    dataset = read_two_view_npz(files) if label is None else None
    if dataset is None:
        if label is None:
            raise InputError("Name the label column with label=.")
        table = read_tables(files, Reading(header, decimal, sheet, _several(missing)), id_column)
        seen = None if learner is None else _several(learner)
        chosen = roles.assign(table, label, _several(privileged), seen, _several(unlabelled))
        dataset = roles.prepare(table, chosen).dataset
    settings = from_link(link)
    if keep_labels:
        settings = replace(settings, labels_per_class=len(dataset.truth))
    elif keep_labels is None and not count_given and not dataset.partly_labelled:
        warnings.warn(
            f"Every row of {dataset.title} has a label, so all but {settings.labels_per_class} a "
            "class are hidden, as in the app. Pass keep_labels=True to train on the file's own "
            'labels, or link="labels=5" to choose how many a class keeps.',
            stacklevel=2,
        )
    return Problem.of(Scene(settings, dataset))


def _several(names: Sequence[str]) -> tuple[str, ...]:
    return (names,) if isinstance(names, str) else tuple(names)
