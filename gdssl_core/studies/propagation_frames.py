"""The teacher's iteration as a series of frames."""

from dataclasses import dataclass
from itertools import islice

import numpy as np

from gdssl_core.common.arrays import UNLABELLED, Codes, Graph, Matrix
from gdssl_core.common.jobs import run_in_worker
from gdssl_core.common.labels import columns_of
from gdssl_core.common.long_work import LARGE_GRAPH
from gdssl_core.common.stages import stage
from gdssl_core.model.graph import subgraph
from gdssl_core.model.teachers import TEACHERS, Teaching
from gdssl_core.scene import Scene
from gdssl_core.scene.cache_keys import TEACHING, UNPRIVILEGED_TEACHING

# Less label than this is within the rounding of the late frames, and counts as none.
TRACE_OF_LABEL = 1e-7


@dataclass(frozen=True)
class Frames:
    """The teacher's state after each recorded step.

    The last frame is the closed form with any class weights, and has no step number.
    """

    steps: list[int]
    # (frames, n): each point's leading class, UNLABELLED before any label has arrived.
    answers: Codes
    # (frames, n): how much label has arrived, from 0 to 1.
    arrived: Matrix
    # (frames,): the largest difference from the closed form.
    distances: Matrix

    def at_steps(self, steps: list[int]) -> "Frames":
        """Pads the frames to a longer run's steps, by repeating the closed form."""
        frames = [*np.minimum(np.arange(len(steps)), len(self.steps)), len(self.steps)]
        return Frames(steps, self.answers[frames], self.arrived[frames], self.distances[frames])


def record(
    teacher: str, graph: Graph, labels: Codes, teaching: Teaching, most: int | None = None
) -> Frames:
    """Records the iteration, or its first `most` frames, and then the closed form."""
    given = teacher, graph, labels, teaching, most
    return run_in_worker("Recording each step", _record, *given, long=len(labels) > LARGE_GRAPH)


def _record(
    teacher: str, graph: Graph, labels: Codes, teaching: Teaching, most: int | None
) -> Frames:
    reached = ~teaching.unreached
    limit = (teaching.scores if teaching.unweighted is None else teaching.unweighted)[reached]
    steps, leaders, totals, distances = [], [], [], []
    rule, codes = TEACHERS[teacher], columns_of(labels[reached], teaching.classes)
    snapshots = rule.iterate(subgraph(graph, reached), codes, limit)
    for step, scores in islice(snapshots, most):
        steps.append(step)
        leaders.append(scores.argmax(axis=1))
        totals.append(rule.arrived(scores, limit))
        distances.append(np.abs(scores - limit).max())
    arrived = np.zeros((len(steps) + 1, len(labels)), dtype=np.float32)
    arrived[:, reached] = np.clip([*totals, rule.arrived(limit, limit)], 0, 1)
    answers = np.full(arrived.shape, UNLABELLED, dtype=np.int16)
    answers[:, reached] = teaching.classes[[*leaders, teaching.scores[reached].argmax(axis=1)]]
    answers[arrived < TRACE_OF_LABEL] = UNLABELLED
    return Frames(steps, answers, arrived, np.array([*distances, 0]))


@stage(*TEACHING)
def teacher_frames(scene: Scene) -> Frames:
    return record(scene.settings.teacher, scene.teacher_graph, scene.labels, scene.teaching)


@stage(*UNPRIVILEGED_TEACHING)
def learner_graph_frames(scene: Scene) -> Frames:
    teaching = scene.unprivileged_teaching
    return record(scene.settings.teacher, scene.learner_graph, scene.labels, teaching)
