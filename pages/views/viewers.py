"""The views that are one viewer of a scene, and nothing else."""

from collections.abc import Callable
from functools import partial

from gdssl_core.figures.viewers import explorer, learners, rounds, story
from gdssl_core.figures.viewers.content import Viewer
from gdssl_core.scene import Scene
from pages.parts import display, state

Show = Callable[[Scene], None]


def _view(
    key: str, make: Callable[[Scene], Viewer], on_pick: Callable[[int], None] | None = None
) -> Show:
    return lambda scene: display.viewer(partial(make, scene), key, on_pick)


def _graphs(scene: Scene) -> Viewer:
    return explorer.both_graphs(scene, original=scene.settings.original_coordinates)


overview = _view("overview", explorer.overview)
points = _view("points", explorer.plain_points)
labels = _view("labels", partial(explorer.given_labels, sides=("teacher", "learner")))
learner_labels = _view("labels", partial(explorer.given_labels, sides=("learner",)))
graphs = _view("graphs", _graphs)
soft_labels = _view("soft-labels", explorer.soft_labels, partial(state.put, "followed_row"))
both_learners = _view("learners", learners.on_test_points)

labels_only = _view("labels-only", rounds.labels_only)
self_training = _view("self-training", rounds.self_training)
co_training = _view("co-training", rounds.co_training)
low_density = _view("low-density", lambda one: rounds.low_density(one, one.settings.density_method))

few_labels = _view("few-labels", story.few_labels)
two_views = _view("two-views", story.two_views)
spreading = _view("spreading", story.spreading)
late_point = _view("late-point", story.new_point)
imitation = _view("imitation", story.imitation)
