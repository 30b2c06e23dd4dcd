"""The ways of learning that GDSSLCV weighs, on shared graphs and factorisations."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import cache
from typing import Literal, TypeAlias

import numpy as np

from gdssl_core.arrays import UNLABELLED, Codes, Features, Graph, Indices, Mask, Matrix
from gdssl_core.labels import one_hot
from gdssl_core.learner import Learner, row_weights

Side: TypeAlias = Literal["privileged", "own"]
# A gentle candidate divides μ and α by this, and multiplies β by it.
GENTLER = 10


@dataclass(frozen=True)
class Candidate:
    name: str
    # Its teacher's name, and the features whose graph that uses. None if it is not listening.
    teacher: str | None
    teacher_sees: Side | None
    unlabeled_weight: float
    smoothness: float
    ridge: float


def list_candidates(
    teacher: str, smoothness: float, ridge: float, *, privileged: bool
) -> list[Candidate]:
    titles: dict[Side, str] = {"privileged": "privileged teacher"} if privileged else {}
    titles["own"] = "teacher without privileged features"
    gentle = 1 / GENTLER, smoothness / GENTLER, ridge * GENTLER
    candidates = [Candidate("not listening", None, None, 0.0, smoothness, ridge)]
    for side, title in titles.items():
        candidates.append(Candidate(title, teacher, side, 1.0, smoothness, ridge))
        candidates.append(Candidate(f"{title}, gently", teacher, side, *gentle))
    # It assumes nothing about the sizes of the classes, unlike the balanced teacher.
    paper = replace(candidates[1], name="the paper's GDSSL", teacher="harmonic")
    return candidates if teacher == "harmonic" else [*candidates, paper]


class Contest:
    """Fits candidates to the given labels, or to all but some of them."""

    def __init__(
        self,
        candidates: list[Candidate],
        design: Features,
        graph: Graph,
        codes: Codes,
        seen: Mask,
        targets: Callable[[str, Side, Codes], Matrix],
    ) -> None:
        """`targets` gives P from a teacher on one side, who is told the codes and nothing else."""
        self.candidates, self.design, self.codes, self.targets = candidates, design, codes, targets
        self.listening = [
            one.unlabeled_weight * (seen if one.teacher_sees == "privileged" else seen | True)
            for one in candidates
        ]
        shared: dict[tuple[bytes, float], Learner] = {}
        self.learners = []
        for one, listening in zip(candidates, self.listening, strict=True):
            key = listening.tobytes(), one.ridge
            if key not in shared:
                weights = row_weights(codes, listening)
                shared[key] = Learner(design, graph, weights, one.smoothness, one.ridge)
            self.learners.append(shared[key])

    def _all_targets(self, codes: Codes) -> list[Matrix]:
        labels = one_hot(codes, self.codes.max() + 1)
        taught = cache(lambda teacher, side: self.targets(teacher, side, codes))
        return [
            taught(one.teacher, one.teacher_sees) if one.teacher else labels
            for one in self.candidates
        ]

    def thetas(self) -> list[Matrix]:
        pairs = zip(self.learners, self._all_targets(self.codes), strict=True)
        return [learner.fit(targets) for learner, targets in pairs]

    def held_out_scores(self, folds: list[Indices]) -> Matrix:
        """(candidates, the folds' rows, classes), each row scored as if its fold were unlabelled.

        Hiding a fold lowers its rows' weights by Δ. With H = A (A'MA + …)⁻¹ A' on those rows, their
        scores are (I - HΔ)⁻¹ times what the unchanged factorisation gives: Woodbury's identity.
        """
        by_fold = []
        for rows in folds:
            codes = self.codes.copy()
            codes[rows] = UNLABELLED
            targets, design = self._all_targets(codes), self.design[rows]
            picks = np.zeros((len(codes), len(rows)))
            picks[rows, np.arange(len(rows))] = 1
            hats = {learner: design @ learner.solve(picks) for learner in set(self.learners)}
            scores = []
            for wanted, learner, listening in zip(
                targets, self.learners, self.listening, strict=True
            ):
                weighted = row_weights(codes, listening)[:, None] * wanted
                downdate = np.eye(len(rows)) - hats[learner] * (1 - listening[rows])
                scores.append(np.linalg.solve(downdate, design @ learner.solve(weighted)))
            by_fold.append(scores)
        return np.concatenate(by_fold, axis=1)
