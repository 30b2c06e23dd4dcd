"""GDSSLCV's model: an average of the candidates, each weighted by the evidence for it."""

from dataclasses import asdict, dataclass
from typing import Any

import numpy as np

from gdssl_core.common.arrays import Matrix
from gdssl_core.common.validation import check_number
from gdssl_core.model.pipeline import Pipeline
from gdssl_core.model.trust import evidence
from gdssl_core.model.trust.candidates import Candidate, held_out_scores, list_candidates
from gdssl_core.model.trust.evidence import Evidence

USUAL_TEACHER = "balanced"


@dataclass(frozen=True)
class Weighing:
    theta: Matrix
    candidates: list[Candidate]
    evidence: Evidence

    @property
    def best(self) -> Candidate:
        return self.candidates[self.evidence.shares.argmax()]

    @property
    def trust(self) -> float:
        """The privileged teacher's share of the model, from 0 to 1."""
        privileged = [candidate.teacher_sees == "privileged" for candidate in self.candidates]
        return float(self.evidence.shares[privileged].sum())

    @property
    def reason(self) -> str:
        return f"The privileged teacher gets {self.trust:.0%} of the say. {self.evidence.reason}"

    @property
    def table(self) -> dict[str, Any]:
        """A dict of columns, with one row for each candidate."""
        rows, found = [asdict(candidate) for candidate in self.candidates], self.evidence
        settings = {key: [row[key] for row in rows] for key in rows[0]}
        measures = {"share": found.shares, "criterion": found.criterion, "accuracy": found.accuracy}
        return settings | measures


def weigh(pipeline: Pipeline, seed: int = 0) -> Weighing:
    """Fits every candidate, and averages them. `seed` draws the labels that are hidden in turn."""
    # Without a ridge, hiding a few labels can leave the learner with no solution.
    check_number("ridge", pipeline.parameters.ridge, above_low=True)
    candidates = list_candidates(pipeline)
    # These come first, so that every fold finds the graphs already built.
    thetas = [candidate.theta(pipeline) for candidate in candidates]
    found = _gather_evidence(pipeline, candidates, seed)
    scaled = [theta / evidence.spread(pipeline.design @ theta) for theta in thetas]
    return Weighing(np.tensordot(found.shares, scaled, axes=1), candidates, found)


def _gather_evidence(pipeline: Pipeline, candidates: list[Candidate], seed: int) -> Evidence:
    if folds := evidence.label_folds(pipeline.codes, seed):
        scores = np.hstack([held_out_scores(pipeline, candidates, rows) for rows in folds])
        return evidence.from_held_out(candidates, scores, pipeline.codes[np.concatenate(folds)])
    sides = {"own": pipeline.without_privileged()}
    if pipeline.privileged:
        sides["privileged"] = pipeline
    agreements = {
        name: evidence.agreement(pipeline.learner_graph, side.teaching.answers)
        for name, side in sides.items()
    }
    return evidence.from_agreement(candidates, agreements)
