"""What a data set is: two views of the same examples, and their classes. A `Source` lists one."""

import json
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from gdssl_core.common.arrays import UNLABELLED, Codes, Indices, Mask, Matrix, fingerprint
from gdssl_core.common.lazy import lazy_property


@dataclass(frozen=True, eq=False)
class View:
    """One way of seeing every example."""

    # Completes "The learner sees …".
    description: str
    # (n, d), finite, scaled over all rows. For display; `for_training` is for fitting.
    features: Matrix
    # (n, height, width) or (n, height, width, 3), as uint8.
    images: NDArray[np.uint8] | None = None
    columns: tuple[str, ...] = ()
    # Training rows to features (n, d) whose scaling was fitted on those rows alone.
    refit: Callable[[Indices], Matrix] | None = None
    # False if the points are to be drawn by PCA, which is ready at once.
    by_umap: bool = True
    # For a pen's path: the first features are x and y of this many points in turn, with y upwards.
    path_points: int = 0

    def for_training(self, train: Indices) -> Matrix:
        return self.features if self.refit is None else self.refit(train)

    @property
    def is_planar(self) -> bool:
        return self.features.shape[1] == 2

    @lazy_property
    def key(self) -> str:
        # Rounded, so that the last digit of another machine's arithmetic finds the same layout.
        return fingerprint(np.round(self.features, 6) + 0.0)


@dataclass(frozen=True, eq=False)
class FileRows:
    """Where each example is in a user's file, so that a result can be joined back to it."""

    # (n,) from 1: the line of a text file, the row of a sheet, or the place in an array.
    lines: Indices
    # The id column, exactly as the file has it. Both are empty if it has none.
    id_name: str = ""
    ids: tuple[str, ...] = ()
    # True where a workbook holds ids such as 101 as text, so that only text looks them up.
    ids_are_text: bool = False


class Lighting(NamedTuple):
    """The light in which each simulated photo was taken: see photos.py. Each array is (n,)."""

    # The direction in which the shadow lies, and how far its edge is from the middle.
    angle: Matrix
    offset: Matrix
    brightness: Matrix
    # The share of the light that the shadow takes away.
    strength: Matrix


@dataclass(frozen=True, eq=False)
class Dataset:
    title: str
    learner: View
    teacher: View
    # (n,) class numbers; UNLABELLED where even the truth is unknown.
    truth: Codes
    class_names: tuple[str, ...]
    credit: str = ""
    # False on rows that lack the privileged values; their teacher features are ignored.
    has_privileged: Mask | None = None
    # A visitor's own data: nothing made from it is written to disk.
    private: bool = False
    # True on rows picked to be labelled. They always train; their classes get no other label.
    chosen: Mask | None = None
    file_rows: FileRows | None = None
    # All that was done to a user's file, in sentences.
    notes: tuple[str, ...] = ()
    # A user's own experiment: (n,) the labels to train on, and (n,) True on the test rows.
    labels: Codes | None = None
    held_out: Mask | None = None
    # (n,) equal on the rows of one subject, such as a patient.
    groups: Codes | None = None
    lighting: Lighting | None = None
    # What one row is, if there is a better word than point, row or image. An s makes it plural.
    noun: str = ""

    @property
    def n_classes(self) -> int:
        return len(self.class_names)

    @property
    def partly_labelled(self) -> bool:
        return bool((self.truth == UNLABELLED).any())

    @lazy_property
    def key(self) -> str:
        """A hash of the whole content, so a cached result reaches only those who hold the data."""
        arrays = [self.learner.features, self.teacher.features, self.truth, self.has_privileged]
        words = [self.title, self.learner.description, self.teacher.description, *self.class_names]
        words += [*self.learner.columns, *self.teacher.columns]
        arrays += [self.learner.images, self.teacher.images, self.chosen, np.array(words)]
        arrays += [self.labels, self.held_out, self.groups]
        if rows := self.file_rows:
            texts = json.dumps([rows.id_name, rows.ids, rows.ids_are_text, self.notes]).encode()
            arrays += [rows.lines, np.frombuffer(texts, np.uint8)]
        return fingerprint(*(array for array in arrays if array is not None))


@dataclass(frozen=True)
class Source:
    """An entry in the list of data sets."""

    title: str
    # One sentence on what the set shows.
    point: str
    # Called with the settings named in `options`, as keywords.
    load: Callable[..., Dataset]
    options: tuple[str, ...] = ()
    # Settings that suit the set, applied when a visitor chooses it.
    suggested: Mapping[str, Any] = field(default_factory=dict)
    # Options that only apply while another has a certain value: option to (other, value).
    only_when: Mapping[str, tuple[str, Any]] = field(default_factory=dict)


def standardised_view(description: str, raw: Matrix, columns: tuple[str, ...] = ()) -> View:
    """Columns scaled to mean 0 and deviation 1; for fitting, by the training rows' own."""

    def refit(rows: Indices) -> Matrix:
        spread = raw[rows].std(axis=0)
        return (raw - raw[rows].mean(axis=0)) / np.where(spread > 0, spread, 1)

    return View(description, refit(np.arange(len(raw))), columns=columns, refit=refit)


def examples_by_class(truth: Codes, count: int) -> Indices:
    """Up to `count` rows to show, taking the classes in turn."""
    firsts = [np.flatnonzero(truth == code)[:count] for code in range(truth.max() + 1)]
    turns = np.concatenate([np.arange(len(rows)) for rows in firsts])
    return np.concatenate(firsts)[np.argsort(turns, kind="stable")[:count]]
