"""The views that a lesson's step can show, under the names that lesson files use."""

from collections.abc import Callable
from functools import partial
from typing import NamedTuple

from gdssl_core.scene import Scene
from pages.views import (
    accuracy_by_setting,
    growing_rules,
    ladder,
    learner_results,
    method_comparisons,
    network_propagation,
    paper_results,
    propagation_player,
    result_files,
    sketch,
    small_graph,
    terms,
    theorems,
    two_views,
    two_worlds,
    viewers,
    weighed_candidates,
)


class View(NamedTuple):
    show: Callable[[Scene], None]
    # The keys of the settings that a click or drag in the picture changes.
    changes: tuple[str, ...] = ()
    # False for one that is made of buttons, which a slide on paper cannot hold.
    prints: bool = True


# Each page's own picture has the page's name.
VIEWS = {
    "start": View(viewers.overview),
    "data": View(two_views.show),
    "graphs": View(viewers.graphs),
    "propagation": View(propagation_player.show, ("edits",)),
    "soft_labels": View(viewers.soft_labels, ("T", "point")),
    "learner": View(learner_results.show),
    "lambda_and_t": View(accuracy_by_setting.show, ("lambda", "T")),
    "by_hand": View(small_graph.show, ("nodes",)),
    "unlabelled_data": View(two_worlds.show, ("across", "up")),
    "self_training": View(viewers.self_training),
    "yarowsky": View(growing_rules.show),
    "co_training": View(viewers.co_training),
    "low_density": View(viewers.low_density),
    "graph_only": View(network_propagation.show),
    "all_methods": View(method_comparisons.all_methods),
    "gain": View(ladder.show),
    "trust": View(weighed_candidates.show),
    "compare": View(method_comparisons.by_fold),
    "paper": View(paper_results.show),
    "theory": View(theorems.show),
    "draw": View(lambda _: sketch.show(), ("data", "drawing", "edits"), prints=False),
    "take_away": View(result_files.show, prints=False),
    "glossary": View(lambda _: terms.show(), prints=False),
    # These give no answer away.
    "points": View(viewers.points),
    "labels": View(viewers.labels),
    "learner_labels": View(viewers.learner_labels),
    "labels_only": View(viewers.labels_only),
    "worlds": View(two_worlds.given_labels),
    "network": View(network_propagation.given_labels),
    "seed_rules": View(partial(growing_rules.show, at_the_end=False)),
    "printed_table": View(paper_results.printed),
    # Parts of pages, and players that open at their end.
    "overview": View(viewers.overview),
    "both_propagations": View(partial(propagation_player.show, beside=True), ("edits",)),
    "propagated": View(partial(propagation_player.show, at_the_end=True), ("edits",)),
    "both_propagated": View(
        partial(propagation_player.show, beside=True, at_the_end=True), ("edits",)
    ),
    "regions": View(learner_results.regions),
    "changes": View(learner_results.changes),
    "confusion": View(learner_results.confusions),
    "map": View(partial(accuracy_by_setting.heat_map, part="test"), ("lambda", "T")),
    "arrivals": View(two_worlds.arrivals),
    "new_point": View(two_worlds.new_point, ("across", "up")),
    "rerun_table": View(partial(paper_results.show, with_rescaled=False)),
    # The opening story.
    "few_labels": View(viewers.few_labels),
    "two_views": View(viewers.two_views),
    "spreading": View(viewers.spreading),
    "late_point": View(viewers.late_point),
    "imitation": View(viewers.imitation),
}
