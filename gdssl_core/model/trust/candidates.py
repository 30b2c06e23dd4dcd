"""The ways of learning that GDSSLCV chooses among, and how each does on labels hidden from it."""

from dataclasses import dataclass, replace
from typing import Literal, TypeAlias

import numpy as np

from gdssl_core.common.arrays import UNLABELLED, Indices, Matrix
from gdssl_core.model.pipeline import Pipeline

Side: TypeAlias = Literal["privileged", "own"]
# A gentle candidate divides μ and α by this, and multiplies β by it.
GENTLER = 10


@dataclass(frozen=True)
class Candidate:
    name: str
    # Its teacher's name, and the features whose graph that uses. None if it has no teacher.
    teacher: str | None
    teacher_sees: Side | None
    unlabeled_weight: float
    smoothness: float
    ridge: float

    def applied_to(self, pipeline: Pipeline) -> Pipeline:
        """The pipeline with this candidate's teacher and parameters."""
        if self.teacher_sees != "privileged":
            pipeline = pipeline.without_privileged()
        return pipeline.changed(
            teacher=self.teacher,
            unlabeled_weight=self.unlabeled_weight,
            smoothness=self.smoothness,
            ridge=self.ridge,
        )

    def weighted_targets(self, pipeline: Pipeline) -> Matrix:
        """MP in eq. 7."""
        own = self.applied_to(pipeline)
        return own.weights[:, None] * (own.targets if self.teacher else own.label_matrix)

    def theta(self, pipeline: Pipeline) -> Matrix:
        return self.applied_to(pipeline).learner.solve(self.weighted_targets(pipeline))


def list_candidates(pipeline: Pipeline) -> list[Candidate]:
    given = pipeline.parameters
    teacher, smoothness, ridge = given.teacher, given.smoothness, given.ridge
    titles: dict[Side, str] = {"privileged": "privileged teacher"} if pipeline.privileged else {}
    titles["own"] = "teacher without privileged features"
    gentle = 1 / GENTLER, smoothness / GENTLER, ridge * GENTLER
    candidates = [Candidate("not listening", None, None, 0.0, smoothness, ridge)]
    for side, title in titles.items():
        candidates.append(Candidate(title, teacher, side, 1.0, smoothness, ridge))
        candidates.append(Candidate(f"{title}, gently", teacher, side, *gentle))
    # It assumes nothing about the sizes of the classes, unlike the balanced teacher.
    paper = replace(candidates[1], name="the paper's GDSSL", teacher="harmonic")
    return candidates if teacher == "harmonic" else [*candidates, paper]


def held_out_scores(pipeline: Pipeline, candidates: list[Candidate], rows: Indices) -> Matrix:
    """(candidates, rows, classes): the scores of labelled `rows`, were their labels hidden.

    Hiding labels lowers those rows' weights by Δ. With H = A (A'MA + …)⁻¹ A' on those rows, their
    scores are (I - HΔ)⁻¹ times what the unchanged factorisation gives: Woodbury's identity.
    """
    learners = [candidate.applied_to(pipeline).learner for candidate in candidates]
    labels, design = pipeline.labels.copy(), pipeline.design[rows]
    labels[rows] = UNLABELLED
    hidden = pipeline.with_labels(labels)
    picks = np.zeros((len(labels), len(rows)))
    picks[rows, np.arange(len(rows))] = 1
    hats = {learner: design @ learner.solve(picks) for learner in set(learners)}
    scores = []
    for candidate, learner in zip(candidates, learners, strict=True):
        lowered_by = 1 - candidate.applied_to(hidden).weights[rows]
        unchanged = design @ learner.solve(candidate.weighted_targets(hidden))
        scores.append(np.linalg.solve(np.eye(len(rows)) - hats[learner] * lowered_by, unchanged))
    return np.array(scores)
