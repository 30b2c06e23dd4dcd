import pytest

from gdssl_core import SafeGDSSL
from gdssl_core.estimators.baseline import logistic_baseline
from tests.support.sklearn_checks import assert_passes_estimator_checks


@pytest.mark.slow
@pytest.mark.parametrize("model", [SafeGDSSL(), logistic_baseline()], ids=["safe", "baseline"])
def test_it_passes_scikit_learns_checks(model):
    assert_passes_estimator_checks(model)
