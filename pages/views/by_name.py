"""The views that a lesson's step can show, under the names that lesson files use."""

from collections.abc import Callable
from functools import partial
from typing import NamedTuple

from gdssl_core.scene import Scene
from pages.views import (
    accuracy_by_setting,
    both_graphs,
    examples,
    learner_results,
    method_rounds,
    overview,
    propagation_player,
    softening,
    two_worlds,
    weighed_candidates,
)


class View(NamedTuple):
    show: Callable[[Scene], None]
    # The keys of the settings that a click or drag in the picture changes.
    changes: tuple[str, ...] = ()


VIEWS = {
    "data": View(examples.show),
    "labels": View(partial(examples.given_labels, sides=("teacher", "learner"))),
    "learner_labels": View(partial(examples.given_labels, sides=("learner",))),
    "overview": View(overview.show),
    "graphs": View(both_graphs.show),
    "propagation": View(propagation_player.show, ("edits",)),
    "both_propagations": View(partial(propagation_player.show, beside=True), ("edits",)),
    "soft_labels": View(softening.show, ("T", "point")),
    "regions": View(learner_results.regions),
    "changes": View(learner_results.changes),
    "confusion": View(learner_results.confusions),
    "map": View(partial(accuracy_by_setting.heat_map, part="test"), ("lambda", "T")),
    "trust": View(weighed_candidates.show),
    "worlds": View(two_worlds.given_labels),
    "arrivals": View(two_worlds.arrivals),
    "new_point": View(two_worlds.new_point, ("across", "up")),
    "self_training": View(method_rounds.self_training),
    "co_training": View(method_rounds.co_training),
    "low_density": View(method_rounds.low_density),
}
