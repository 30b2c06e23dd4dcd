"""Compares any of the registered methods on one scene's data, over the same splits."""

from collections.abc import Sequence

import joblib

from gdssl_core.common.cache import remember
from gdssl_core.common.errors import InputError
from gdssl_core.scene import Scene
from gdssl_core.scene.cached_pipeline import TRAINING_DATA
from gdssl_core.scene.methods import METHODS
from gdssl_core.studies.protocol import Results, Task, evaluate


def results_over(name: str, scenes: Sequence[Scene]) -> Results:
    """The scenes differ in their splits and labels only."""
    method = METHODS[name]
    estimator = method.make(scenes[0].settings)

    def run() -> Results:
        tasks = [Task.of(scene) for scene in scenes]
        return evaluate({method.title: estimator}, tasks)[method.title]

    splits = (scene.key(*TRAINING_DATA) for scene in scenes)
    return remember(("results", joblib.hash(estimator), *splits), run)


def compare(
    names: Sequence[str], scenes: Sequence[Scene]
) -> tuple[dict[str, Results], dict[str, str]]:
    """By name: the results of the methods that ran, and why each of the others could not."""
    results, refusals = {}, {}
    for name in names:
        try:
            results[name] = results_over(name, scenes)
        except InputError as error:
            refusals[name] = f"{METHODS[name].title} is left out. {error}"
    return results, refusals
