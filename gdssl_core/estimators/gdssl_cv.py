"""This project's extension of GDSSL: an estimator that checks its teacher before it listens."""

from typing import Any, ClassVar, Self

from gdssl_core.estimators.cautions import warn_if_unreached
from gdssl_core.estimators.graph_learner import GraphLearner
from gdssl_core.estimators.inputs import read_seed
from gdssl_core.estimators.pipelines import pipeline_of
from gdssl_core.model.calibration import sharpness
from gdssl_core.model.trust.candidates import USUAL_TEACHER
from gdssl_core.model.trust.weighing import weigh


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
        teacher: Any = USUAL_TEACHER,
        temperature: float = 0.01,
        label_weight: float = 0.4,
        smoothness: float = 0.1,
        ridge: float = 0.1,
        fit_intercept: bool = True,
        kernel: str = "linear",
        rbf_width: float | str = "auto",
        random_state: Any = 0,
        class_weight: Any = None,
        privileged_transformer: Any = None,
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
        self.class_weight = class_weight
        self.privileged_transformer = privileged_transformer

    def fit(self, X: Any, y: Any, X_privileged: Any = None, has_privileged: Any = None) -> Self:
        """As `GDSSL.fit`."""
        seed = read_seed(self.random_state)
        pipeline = pipeline_of(self, X, y, X_privileged, has_privileged)
        warn_if_unreached(pipeline)
        weighing = weigh(pipeline, seed)
        self._keep(pipeline, weighing.theta, refit=None)
        scores, self.unreached_ = pipeline.design @ weighing.theta, pipeline.teaching.unreached
        self._sharpness = sharpness(pipeline, scores, weighing.folds, weighing.held_out_scores)
        self.cv_results_, self.best_params_ = weighing.table, dict(vars(weighing.best))
        self.trust_, self.reason_ = weighing.trust, weighing.reason
        return self
