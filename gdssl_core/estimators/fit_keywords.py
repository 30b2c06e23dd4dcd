"""Which arguments another library's estimator takes in `fit`."""

from typing import Any

from sklearn.pipeline import Pipeline
from sklearn.utils.validation import has_fit_parameter


def keyword_for(estimator: Any, parameter: str) -> str | None:
    """The keyword by which `fit` takes the parameter, if it does. A Pipeline's last step counts."""
    if isinstance(estimator, Pipeline):
        step, last = estimator.steps[-1]
        return (keyword := keyword_for(last, parameter)) and f"{step}__{keyword}"
    return parameter if has_fit_parameter(estimator, parameter) else None
