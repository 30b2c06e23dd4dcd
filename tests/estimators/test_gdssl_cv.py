import numpy as np
import pytest
from numpy.testing import assert_allclose
from scipy import sparse

from gdssl_core import GDSSLCV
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
    with pytest.raises(ValueError, match="ridge"):
        GDSSLCV(ridge=0).fit(X, y)
