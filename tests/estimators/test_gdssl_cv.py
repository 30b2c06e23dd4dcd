import numpy as np
import pytest
from numpy.testing import assert_allclose
from scipy import sparse
from sklearn.datasets import make_blobs

from gdssl_core import GDSSLCV, CoTraining, load_example
from tests.support import literal
from tests.support.sklearn_checks import assert_passes_estimator_checks


@pytest.mark.slow
def test_it_passes_scikit_learns_checks():
    assert_passes_estimator_checks(GDSSLCV())


def test_sparse_input_text_labels_and_no_privileged_features():
    X, _, y, _ = literal.two_views(0)
    names = np.array(["a", "b", "c", None])[y]
    model = GDSSLCV().fit(sparse.csr_array(X), names)
    assert_allclose(model.coef_, GDSSLCV().fit(X, y).coef_, atol=1e-6)
    assert model.trust_ == 0
    assert model.reason_.startswith("There are no privileged features")
    assert "privileged teacher" not in model.reason_
    with pytest.raises(ValueError, match="ridge"):
        GDSSLCV(ridge=0).fit(X, y)


@pytest.mark.parametrize("kind", [GDSSLCV, CoTraining])
@pytest.mark.parametrize("state", [None, np.random.RandomState(0)])
def test_any_random_state_of_scikit_learns_will_do(kind, state):
    X, y = make_blobs(90, 4, random_state=0)
    assert kind(random_state=state).fit(X, np.where(np.arange(90) < 15, y, -1)).score(X, y) > 0.95


def test_with_one_label_a_class_the_graphs_tell_a_good_teacher_from_a_shuffled_one():
    good, shuffled = (
        GDSSLCV().fit(data.X_train, data.y_train, data.X_privileged)
        for data in map(
            load_example, ["data=relevant&labels=1", "data=relevant&labels=1&quality=0"]
        )
    )
    assert shuffled.trust_ < 0.15 < 0.5 < good.trust_
    assert "by chance" in shuffled.reason_
    assert "by chance" not in good.reason_
    assert np.isnan(good.cv_results_["accuracy"]).all()
