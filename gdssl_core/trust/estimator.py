"""GDSSL that is safe to switch on."""

from dataclasses import asdict
from typing import Any, ClassVar, Self

import numpy as np

from gdssl_core.arrays import Codes, Features, Graph, Mask, Matrix
from gdssl_core.estimators import GraphLearner, read_privileged
from gdssl_core.graph import place_graph
from gdssl_core.labels import label_matrix
from gdssl_core.soft_labels import blend, soften
from gdssl_core.teachers import teach
from gdssl_core.trust import evidence
from gdssl_core.trust.candidates import Candidate, Contest, Side, list_candidates
from gdssl_core.validation import check_count, check_number


class GDSSLCV(GraphLearner):
    """Decides from the given labels alone how far to trust the teacher. Not in the paper.

    It averages six candidates: not listening, the paper's GDSSL, and `teacher` with and without
    privileged features, each at full weight and gently. Their shares come from hiding labels in
    turn or, with one label per class, from how well each teacher suits the learner's graph.

    The parameters are those of `GDSSL`; `random_state` draws the folds.

    Attributes
    ----------
    classes_, coef_, intercept_ : as in `GDSSL`.
    trust_ : the privileged teacher's share of the model, from 0 to 1.
    cv_results_ : a table as a dict of columns, one row per candidate: its name and settings, its
        `share`, and its `criterion` and `accuracy` on held-out labels (NaN if there were none).
    best_params_ : the name and settings of the candidate with the largest share.
    reason_ : what was chosen and why, in words.
    """

    __metadata_request__fit: ClassVar = {"X_privileged": True, "has_privileged": True}

    def __init__(
        self,
        n_neighbors: int = 10,
        kernel_width: float | str = "local",
        teacher: str = "balanced",
        temperature: float = 0.01,
        label_weight: float = 0.4,
        smoothness: float = 0.1,
        ridge: float = 0.1,
        fit_intercept: bool = True,
        kernel: str = "linear",
        rbf_width: float | str = "auto",
        random_state: int = 0,
    ) -> None:
        self.n_neighbors = n_neighbors
        self.kernel_width = kernel_width
        self.teacher = teacher
        self.temperature = temperature
        self.label_weight = label_weight
        self.smoothness = smoothness
        self.ridge = ridge
        self.fit_intercept = fit_intercept
        self.kernel = kernel
        self.rbf_width = rbf_width
        self.random_state = random_state

    def fit(self, X: Any, y: Any, X_privileged: Any = None, has_privileged: Any = None) -> Self:
        """As `GDSSL.fit`."""
        features, codes = self._read_training_data(X, y)
        privileged, seen = read_privileged(X_privileged, has_privileged, codes)
        graphs = {"own": self._graph(features)}
        if privileged is not None:
            graphs["privileged"] = place_graph(self._graph(privileged), seen)
        self._keep(self._weigh(self._training_design(features), graphs, codes, seen))
        return self

    def _weigh(
        self, design: Features, graphs: dict[str, Graph], codes: Codes, seen: Mask
    ) -> Matrix:
        """Θ, the candidates' weighted average."""
        temperature = check_number("temperature", self.temperature, above_low=True)
        label_weight = check_number("label_weight", self.label_weight, high=1)
        smoothness = check_number("smoothness", self.smoothness)
        # Without a ridge, hiding a few labels can leave the learner with no solution.
        ridge = check_number("ridge", self.ridge, above_low=True)
        seed = check_count("random_state", self.random_state, low=0)
        n_classes = codes.max() + 1
        told_all = {side: teach(self.teacher, graphs[side], codes, n_classes) for side in graphs}

        def targets(teacher: str, side: Side, told: Codes) -> Matrix:
            teaching = told_all[side]
            if told is not codes or teacher != self.teacher:
                teaching = teach(teacher, graphs[side], told, n_classes)
            soft_labels = soften(teaching.scores, temperature)
            return blend(label_matrix(told, n_classes), soft_labels, label_weight)

        candidates = list_candidates(self.teacher, smoothness, ridge, privileged=len(graphs) > 1)
        contest = Contest(candidates, design, graphs["own"], codes, seen, targets)
        if folds := evidence.label_folds(codes, seed):
            scores = contest.held_out_scores(folds)
            found = evidence.from_held_out(candidates, scores, codes[np.concatenate(folds)])
        else:
            agreements = {
                side: evidence.agreement(graphs["own"], teaching.answers)
                for side, teaching in told_all.items()
            }
            found = evidence.from_agreement(candidates, agreements)

        scaled = [theta / evidence.spread(design @ theta) for theta in contest.thetas()]
        self._explain(candidates, found)
        return np.tensordot(found.shares, scaled, axes=1)

    def _explain(self, candidates: list[Candidate], found: evidence.Evidence) -> None:
        rows = [asdict(candidate) for candidate in candidates]
        self.cv_results_: dict[str, Any] = {key: [row[key] for row in rows] for key in rows[0]}
        self.cv_results_.update(
            share=found.shares, criterion=found.criterion, accuracy=found.accuracy
        )
        self.best_params_ = rows[found.shares.argmax()]
        privileged = [candidate.teacher_sees == "privileged" for candidate in candidates]
        self.trust_ = float(found.shares[privileged].sum())
        self.reason_ = f"The privileged teacher gets {self.trust_:.0%} of the say. {found.reason}"
