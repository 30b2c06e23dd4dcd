"""A row's scores are h'P, whichever way the learner solves its system."""

import numpy as np
import pytest
from numpy.testing import assert_allclose
from scipy import sparse

from gdssl_core import knn_graph
from gdssl_core.model import learner as learner_module
from gdssl_core.model.learner import Learner, design_matrix

ROWS, CLASSES = 40, 3
COLUMNS = {"column space": 12, "row space": 70, "matrix-free": 30}
KINDS = [*COLUMNS, "column space, updated", "row space, updated"]


@pytest.fixture(params=[(kind, seed) for kind in KINDS for seed in range(5)], ids=str)
def problem(request, monkeypatch):
    """A learner, its targets, and a row of inputs that it has not seen."""
    kind, seed = request.param
    rng = np.random.default_rng(seed)
    features = rng.normal(size=(ROWS, COLUMNS[kind.removesuffix(", updated")]))
    design, weights = design_matrix(features), rng.choice([0, 0.3, 1], ROWS)
    if kind == "matrix-free":
        monkeypatch.setattr(learner_module, "LARGEST_DENSE_SYSTEM", 10)
        design = sparse.csr_array(design)
    learner = Learner(design, knn_graph(features, 4), weights, *rng.uniform(0.01, 2, 2))
    if kind.endswith("updated"):
        learner = learner.updated(np.r_[2, 0.5, 0, weights[3:]])
    return learner, rng.dirichlet(np.ones(CLASSES), ROWS), rng.normal(size=design.shape[1])


def test_the_influences_weigh_the_targets_into_the_scores(problem):
    learner, targets, inputs = problem
    assert_allclose(learner.influence(inputs) @ targets, inputs @ learner.fit(targets), atol=1e-7)


def test_moving_one_target_moves_the_scores_by_its_influence(problem):
    learner, targets, inputs = problem
    step, influence = np.array([1, -1, 0.5]), learner.influence(inputs)
    for row in (0, 2, ROWS - 1):
        moved = targets.copy()
        moved[row] += step
        change = inputs @ (learner.fit(moved) - learner.fit(targets))
        assert_allclose(change, influence[row] * step, atol=1e-7)


def test_a_row_that_counts_for_nothing_has_no_influence(problem):
    learner, _, inputs = problem
    assert ((learner.influence(inputs) == 0) == (learner.weights == 0)).all()
