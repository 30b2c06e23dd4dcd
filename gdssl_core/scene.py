"""The whole pipeline for one data set and one choice of settings.

settings -> data set -> split -> two graphs -> F -> S(T) -> P(λ) -> learner

Each stage is cached on just the settings it depends on, so T never rebuilds a graph and λ never
solves a system. Arrays run over the training points unless they say otherwise.
"""

from collections.abc import Callable, Hashable
from dataclasses import dataclass, replace
from functools import cached_property, wraps
from typing import Any, TypeVar

import numpy as np

from gdssl_core.arrays import UNLABELLED, Codes, Graph, Indices, Mask, Matrix
from gdssl_core.cache import remember
from gdssl_core.datasets import load_dataset
from gdssl_core.datasets.model import Dataset
from gdssl_core.errors import InputError
from gdssl_core.experiments import splits
from gdssl_core.graph import link_neighbours, place_graph
from gdssl_core.kernel import RbfFeatures
from gdssl_core.labels import label_matrix, one_hot
from gdssl_core.learner import Learner, design_matrix, row_weights
from gdssl_core.neighbours import Neighbours, find_neighbours
from gdssl_core.settings import Settings
from gdssl_core.settings.table import MAX_NEIGHBOURS
from gdssl_core.soft_labels import blend, soften
from gdssl_core.teachers import Teaching, teach

Result = TypeVar("Result")

# A kernel learner holds up to 2,000 numbers for each row, and must fit in the cache.
MAX_ROWS_WITH_KERNEL = 10_000

# The settings that each stage depends on, beside the data set.
SPLIT = ("test_share", "seed")
LABELS = (*SPLIT, "labels_per_class", "wrong_share", "edits")
GRAPH = (*SPLIT, "n_neighbors", "kernel_width")
TEACHER_GRAPH = (*GRAPH, "teacher_quality")
TEACHING = (*LABELS, *TEACHER_GRAPH, "teacher")
DESIGN = (*SPLIT, "kernel", "rbf_width")
LEARNER = (*LABELS, *GRAPH, *DESIGN, "smoothness", "ridge")
TAUGHT = (*TEACHING, *LEARNER, "unlabeled_weight")


def stage(*depends_on: str) -> Callable[[Callable[["Scene"], Result]], Callable[["Scene"], Result]]:
    """Caches a function of a scene on the data set and the named settings."""

    def decorate(compute: Callable[["Scene"], Result]) -> Callable[["Scene"], Result]:
        @wraps(compute)
        def cached(scene: "Scene") -> Result:
            key = (compute.__module__, compute.__qualname__, scene.key(*depends_on))
            return remember(key, lambda: compute(scene))

        return cached

    return decorate


@dataclass(frozen=True)
class Fit:
    """A learner's coefficients, and its scores (rows, classes) on every row of the data set."""

    theta: Matrix
    scores: Matrix

    @cached_property
    def answers(self) -> Codes:
        return self.scores.argmax(axis=1)


class Scene:
    def __init__(self, settings: Settings, dataset: Dataset | None = None) -> None:
        self.settings = settings
        self.dataset = dataset or load_dataset(settings)
        self.n_classes = self.dataset.n_classes

    def changed(self, **settings: Any) -> "Scene":
        """The same data set under other settings."""
        return Scene(replace(self.settings, **settings), self.dataset)

    def key(self, *names: str) -> Hashable:
        return (self.dataset.key, *(getattr(self.settings, name) for name in names))

    @cached_property
    @stage(*SPLIT)
    def split(self) -> splits.Split:
        settings = self.settings
        split = splits.stratified_split(self.dataset.truth, settings.test_share, settings.seed)
        return split if self.dataset.chosen is None else split.training_on(self.dataset.chosen)

    @property
    def truth(self) -> Codes:
        """For scoring and display only."""
        return self.dataset.truth[self.split.train]

    @cached_property
    @stage(*LABELS)
    def labels(self) -> Codes:
        """What teacher and learner are told."""
        settings, train, labels = self.settings, self.split.train, self.truth
        if not self.dataset.partly_labelled:
            labels = splits.hide_labels(labels, settings.labels_per_class, settings.seed)
        if self.dataset.chosen is not None:
            labels = splits.prefer_chosen(labels, self.truth, self.dataset.chosen[train])
        labels = splits.spoil_labels(labels, settings.wrong_share, self.n_classes, settings.seed)
        edits = splits.usable_edits(settings.edits, train, self.n_classes)
        return splits.apply_edits(labels, edits, train)

    @property
    def unlabelled(self) -> Mask:
        return self.labels == UNLABELLED

    @property
    def classes_without_label(self) -> Indices:
        return np.setdiff1d(np.arange(self.n_classes), self.labels)

    def require_two_classes(self) -> None:
        if self.n_classes - len(self.classes_without_label) < 2:
            raise InputError(
                "Fewer than two classes have a label. Undo the label edits, lower the share of "
                "wrong labels, or raise the labels per class."
            )

    @cached_property
    @stage(*SPLIT)
    def features(self) -> Matrix:
        """X, on every row of the data set."""
        return self.dataset.learner.for_training(self.split.train)

    @property
    def has_privileged(self) -> Mask:
        known, train = self.dataset.has_privileged, self.split.train
        return np.ones(len(train), dtype=bool) if known is None else known[train]

    @cached_property
    def teacher_rows(self) -> Indices:
        """The row of the data set that the teacher is shown for each training point."""
        quality, seed = self.settings.teacher_quality, self.settings.seed
        return self.split.train[splits.swap_rows(self.has_privileged, quality, seed)]

    @property
    def privileged(self) -> Matrix:
        """Z."""
        return self.dataset.teacher.for_training(self.split.train)[self.teacher_rows]

    @cached_property
    @stage(*SPLIT)
    def _learner_neighbours(self) -> Neighbours:
        return find_neighbours(self.features[self.split.train], MAX_NEIGHBOURS)

    @cached_property
    @stage(*SPLIT, "teacher_quality")
    def _teacher_neighbours(self) -> Neighbours:
        if self.has_privileged.sum() < 2:
            raise InputError("Fewer than two training rows have privileged values.")
        return find_neighbours(self.privileged[self.has_privileged], MAX_NEIGHBOURS)

    def _link(self, neighbours: Neighbours) -> Graph:
        settings = self.settings
        return link_neighbours(neighbours.nearest(settings.n_neighbors), settings.kernel_width)

    @cached_property
    @stage(*GRAPH)
    def learner_graph(self) -> Graph:
        return self._link(self._learner_neighbours)

    @cached_property
    @stage(*TEACHER_GRAPH)
    def teacher_graph(self) -> Graph:
        return place_graph(self._link(self._teacher_neighbours), self.has_privileged)

    def _teach(self, graph: Graph) -> Teaching:
        self.require_two_classes()
        return teach(self.settings.teacher, graph, self.labels, self.n_classes)

    @cached_property
    @stage(*TEACHING)
    def teaching(self) -> Teaching:
        return self._teach(self.teacher_graph)

    @cached_property
    @stage(*LABELS, *GRAPH, "teacher")
    def unprivileged_teaching(self) -> Teaching:
        """The same teacher on the learner's graph."""
        return self._teach(self.learner_graph)

    @property
    def label_matrix(self) -> Matrix:
        return label_matrix(self.labels, self.n_classes)

    @property
    def soft_labels(self) -> Matrix:
        return soften(self.teaching.scores, self.settings.temperature)

    @property
    def targets(self) -> Matrix:
        return blend(self.label_matrix, self.soft_labels, self.settings.label_weight)

    @cached_property
    @stage(*DESIGN)
    def design(self) -> Matrix:
        """A, on every row of the data set."""
        return self.design_for(self.features)

    @cached_property
    @stage(*DESIGN)
    def _rbf_features(self) -> RbfFeatures:
        if len(self.features) > MAX_ROWS_WITH_KERNEL:
            raise InputError(
                f"The app's kernel learner takes at most {MAX_ROWS_WITH_KERNEL:,} rows. Under "
                "Learner in the sidebar, choose Linear."
            )
        return RbfFeatures(self.features[self.split.train], self.settings.rbf_width)

    def design_for(self, features: Matrix) -> Matrix:
        linear = self.settings.kernel == "linear"
        return design_matrix(features if linear else self._rbf_features(features))

    def make_learner(self, weights: Matrix) -> Learner:
        design, settings = self.design[self.split.train], self.settings
        return Learner(design, self.learner_graph, weights, settings.smoothness, settings.ridge)

    def fit(self, learner: Learner, targets: Matrix) -> Fit:
        theta = learner.fit(targets)
        return Fit(theta, self.design @ theta)

    @cached_property
    @stage(*LEARNER, "unlabeled_weight")
    def learner(self) -> Learner:
        weight = self.settings.unlabeled_weight * self.has_privileged
        return self.make_learner(row_weights(self.labels, weight))

    @cached_property
    @stage(*TAUGHT, "temperature", "label_weight")
    def taught(self) -> Fit:
        """GDSSL."""
        return self.fit(self.learner, self.targets)

    @cached_property
    @stage(*LEARNER)
    def alone(self) -> Fit:
        """LapRLS."""
        self.require_two_classes()
        return self._fit_labels(self.labels)

    @cached_property
    @stage(*TAUGHT, "temperature", "label_weight")
    def unprivileged(self) -> Fit:
        """GDSSL whose teacher sees only the learner's features."""
        soft_labels = soften(self.unprivileged_teaching.scores, self.settings.temperature)
        targets = blend(self.label_matrix, soft_labels, self.settings.label_weight)
        return self.fit(self.learner, targets)

    @cached_property
    @stage(*GRAPH, *DESIGN, "smoothness", "ridge")
    def fully_labelled(self) -> Fit:
        """A yardstick, not a method: the learner when it is told every hidden label."""
        return self._fit_labels(self.truth)

    def _fit_labels(self, labels: Codes) -> Fit:
        return self.fit(self.make_learner(row_weights(labels, 0)), one_hot(labels, self.n_classes))
