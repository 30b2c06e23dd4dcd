"""The one training point that the Soft labels and Learner pages follow."""

from gdssl_core.common.arrays import UNLABELLED
from gdssl_core.figures.short_names import short_names
from gdssl_core.scene import Scene
from gdssl_core.studies.one_point import point_of_row
from pages.parts import state

# Two names must fit in the title of a chart.
LONGEST_NAME = 20


def get(scene: Scene) -> int:
    return point_of_row(scene, state.get("followed_row"))


def choose(row: int) -> None:
    state.put("followed_row", row)


def describe(scene: Scene, point: int) -> str:
    names = short_names(scene.dataset.class_names, LONGEST_NAME)
    truth, label = scene.truth[point], scene.labels[point]
    facts = [f"Row {scene.split.train[point]}"]
    if truth != UNLABELLED:
        facts.append(f"truly {names[truth]}")
    facts.append("unlabelled" if label == UNLABELLED else f"labelled {names[label]}")
    return ", ".join(facts)
