"""The pages' own views and settings, under the names that a lesson file uses."""

from collections.abc import Callable
from functools import partial
from typing import NamedTuple

from gdssl_core.figures import scene_viewers
from gdssl_core.lecture import arrivals
from gdssl_core.lessons.reader import Vocabulary
from gdssl_core.scene import Scene
from gdssl_core.settings import TABLE
from pages import (
    co_training,
    data,
    graphs,
    lambda_and_t,
    learner,
    low_density,
    propagation,
    self_training,
    soft_labels,
    start,
    trust,
    unlabelled_data,
)
from pages.parts import chosen_point, display


class View(NamedTuple):
    show: Callable[[Scene], None]
    # The keys of the settings that a click or drag in the picture changes.
    changes: tuple[str, ...] = ()


def _labels(sides: tuple[str, ...], scene: Scene) -> None:
    display.viewer(lambda: scene_viewers.given_labels(scene, sides), "labels")


def _worlds(scene: Scene) -> None:
    settings = scene.settings
    display.viewer(lambda: arrivals.worlds(settings.labels_per_class, settings.seed), "worlds")


VIEWS = {
    "data": View(data.view),
    "labels": View(partial(_labels, ("teacher", "learner"))),
    "learner_labels": View(partial(_labels, ("learner",))),
    "overview": View(start.view),
    "graphs": View(graphs.view),
    "propagation": View(propagation.view, ("edits",)),
    "both_propagations": View(partial(propagation.view, beside=True), ("edits",)),
    "soft_labels": View(soft_labels.view, ("T", "point")),
    "regions": View(learner.regions),
    "changes": View(learner.changes),
    "confusion": View(learner.confusions),
    "map": View(partial(lambda_and_t.heat_map, part="test"), ("lambda", "T")),
    "trust": View(trust.view),
    "worlds": View(_worlds),
    "arrivals": View(unlabelled_data.view),
    "new_point": View(unlabelled_data.new_point, ("across", "up")),
    "self_training": View(self_training.view),
    "co_training": View(co_training.view),
    "low_density": View(low_density.view),
}
_PAGES_OWN = [
    *(graphs.AS_IS, propagation.BESIDE, propagation.TOOL, chosen_point.ROW),
    *(low_density.METHOD, unlabelled_data.ACROSS, unlabelled_data.UP),
]
SETTINGS = {setting.key: setting for setting in (*TABLE.values(), *_PAGES_OWN)}
VOCABULARY = Vocabulary(VIEWS, SETTINGS)
