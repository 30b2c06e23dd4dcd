"""This project's own extension of the paper."""

from gdssl_core.methods.entry import Method, shared
from gdssl_core.trust.estimator import GDSSLCV

METHODS = {
    "gdssl_cv": Method(
        "GDSSLCV",
        "This project's extension: it weighs the balanced teacher against not listening.",
        "#d55e00",
        lambda settings: shared(GDSSLCV, settings).set_params(teacher="balanced"),
    ),
}
