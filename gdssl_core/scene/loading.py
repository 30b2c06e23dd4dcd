"""The app's data as plain arrays, split and labelled as on its pages."""

import warnings
from collections.abc import Sequence
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Self

from gdssl_core.common.arrays import Codes, Indices, Mask, Matrix
from gdssl_core.common.errors import InputError
from gdssl_core.datasets.readers.files import File
from gdssl_core.datasets.readers.notes import Caution
from gdssl_core.datasets.readers.own_dataset import read_dataset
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
    # The true classes of the training rows, or -1 where they are unknown. For scoring only.
    y_true: Codes | None = None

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
            scene.truth,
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
    ignore: Sequence[str] = (),
    unlabelled: Sequence[str] = (),
    id_column: str | None = None,
    header: bool | None = None,
    decimal: str | None = None,
    sheet: str | None = None,
    missing: Sequence[str] = (),
    encoding: str | None = None,
    keep_as_text: Sequence[str] = (),
    link: str = "",
    keep_labels: bool | None = None,
) -> Problem:
    """A user's own table, split and labelled as the app shows it.

    `paths` is one file, or two with the same examples. The arguments from `label` to `keep_as_text`
    are the flags of `gdssl fit`, and the columns are read as that command reads them. `privileged`,
    `learner` and `ignore` take patterns such as "lab*". A file from `gdssl features` needs none of
    them. Where the file may have been misread, a warning says so.

    Unlike `gdssl fit`, this sets up an experiment. A fifth of the labelled rows are held out as
    test rows, and **a fully labelled file keeps just one label a class**: the rest are hidden.
    `link` changes both, as in "test=0.3&labels=5". A partly labelled file keeps its labels.

    With `keep_labels=True`, every training row keeps the label that the file gives it. False hides
    labels as above. None, the default, does so too, and warns unless `link` gives their number.
    """
    count_given = TABLE["labels_per_class"].key in split_link(link)
    if keep_labels and count_given:
        raise InputError("Give keep_labels=True or labels= in the link, not both.")
    dataset = read_dataset(
        [File.open(path) for path in paths],
        label=label,
        privileged=privileged,
        learner=learner,
        ignore=ignore,
        unlabelled=unlabelled,
        id_column=id_column,
        header=header,
        decimal=decimal,
        sheet=sheet,
        missing=missing,
        encoding=encoding,
        keep_as_text=keep_as_text,
    )
    for note in dataset.notes:
        if isinstance(note, Caution):
            warnings.warn(str(note), stacklevel=2)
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
