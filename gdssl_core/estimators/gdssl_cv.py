"""This project's extension of GDSSL: an estimator that checks its teacher before it listens."""

from dataclasses import asdict
from typing import Any, ClassVar, Self

from gdssl_core.common.validation import check_count
from gdssl_core.estimators.graph_learner import GraphLearner, pipeline_of
from gdssl_core.model.trust.weighing import USUAL_TEACHER, weigh


class GDSSLCV(GraphLearner):
    """Decides from the given labels alone how far to trust the teacher. Not in the paper.

    It averages six candidates: not listening, the paper's GDSSL, and `teacher` with and without
    privileged features, each at full weight and at a tenth. Their shares come from hiding labels in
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
        teacher: str = USUAL_TEACHER,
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
        seed = check_count("random_state", self.random_state, low=0)
        pipeline = pipeline_of(self, X, y, X_privileged, has_privileged)
        weighing = weigh(pipeline, seed)
        self._keep(pipeline, weighing.theta)
        self.cv_results_, self.best_params_ = weighing.table, asdict(weighing.best)
        self.trust_, self.reason_ = weighing.trust, weighing.reason
        return self
