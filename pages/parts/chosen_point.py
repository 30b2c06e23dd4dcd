"""The one training point that the Soft labels and Learner pages follow."""

from gdssl_core.arrays import UNLABELLED
from gdssl_core.experiments.one_point import point_of_row
from gdssl_core.scene import Scene
from gdssl_core.settings.kinds import Number
from pages.parts import state

# -1 lets the app choose a typical point.
ROW = Number("point", "Row", -1, "The training point to follow.", -1, 10_000_000, 1)


def get(scene: Scene) -> int:
    return point_of_row(scene, state.get(ROW))


def choose(row: int) -> None:
    state.put(ROW, row)


def describe(scene: Scene, point: int) -> str:
    names, truth, label = scene.dataset.class_names, scene.truth[point], scene.labels[point]
    facts = [f"Row {scene.split.train[point]}"]
    if truth != UNLABELLED:
        facts.append(f"truly {names[truth]}")
    facts.append("unlabelled" if label == UNLABELLED else f"labelled {names[label]}")
    return ", ".join(facts)
