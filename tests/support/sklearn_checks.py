"""scikit-learn's own conformance checks, for an estimator that reads -1 as unlabelled."""

import warnings

from sklearn.utils.estimator_checks import check_estimator

# scikit-learn exempts its own semi-supervised estimators from this one by name.
EXEMPT = {"check_classifiers_classes": "it uses -1 as a class, and -1 means unlabelled"}


def assert_passes_estimator_checks(estimator, exempt=None):
    with warnings.catch_warnings():
        warnings.simplefilter("ignore", UserWarning)
        warnings.simplefilter("ignore", RuntimeWarning)
        results = check_estimator(
            estimator, expected_failed_checks=EXEMPT | (exempt or {}), on_fail=None, on_skip=None
        )
    failed = {r["check_name"]: r["exception"] for r in results if r["status"] == "failed"}
    assert not failed, failed
    assert sum(result["status"] == "passed" for result in results) > 40
