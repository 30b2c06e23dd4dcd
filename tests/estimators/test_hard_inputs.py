"""Faults that users of graph-based libraries run into. Those of the app are tested beside it."""

import numpy as np
import pytest
from numpy.testing import assert_allclose, assert_array_equal

from gdssl_core import GDSSL, LapRLS, UnreachedWarning
from tests.support import literal

pytestmark = pytest.mark.filterwarnings("error::RuntimeWarning")
LINE = [[0.0], [1.0], [0.2]]


def test_a_component_without_labels_is_unreached():
    with pytest.warns(UnreachedWarning, match="2 of 4"):
        model = GDSSL(n_neighbors=1).fit([[0], [1], [100], [101]], [0, 1, -1, -1])
    assert_array_equal(model.unreached_, [False, False, True, True])
    assert_array_equal(model.teacher_scores_[2:], 0.5)


@pytest.mark.parametrize("teacher", ["harmonic", "vote"])
def test_underflowing_weights_name_the_kernel_width(teacher):
    X, y = [[0], [20], [13]], [0, 1, -1]
    with pytest.warns(UnreachedWarning, match="kernel_width=0.1"):
        assert GDSSL(2, 0.1, teacher).fit(X, y).unreached_[2]
    assert GDSSL(2, "local", teacher).fit(X, y).teacher_scores_[2].argmax() == 1


@pytest.mark.parametrize("marker", [-1, None, np.nan, "-1", -1.0])
@pytest.mark.parametrize("form", [list, lambda y: np.array(y, dtype=object)])
def test_a_marker_among_text_labels_never_becomes_a_class(marker, form):
    model = GDSSL().fit(LINE, form(["a", "b", marker]))
    assert list(model.classes_) == ["a", "b"]
    assert list(model.predict(LINE)) == ["a", "b", "a"]


@pytest.mark.parametrize(
    "y", [np.array(["a", "b", -1]), [3, 7, None], np.array([3.0, 7.0, np.nan]), [True, False, None]]
)
def test_other_ways_to_write_two_labels_and_a_gap(y):
    assert list(LapRLS().fit(LINE, y).predict(LINE)) == [y[0], y[1], y[0]]


def test_the_lectures_coding_is_refused_with_its_reason():
    with pytest.raises(ValueError, match=r"Only one class is labelled.*-1 means unlabelled"):
        GDSSL().fit(np.eye(4), [-1, 1, 1, -1])


@pytest.mark.parametrize("fault", ["duplicates", "constant column", "k >= n", "d > n", "identical"])
def test_degenerate_data_gives_the_literal_answer(fault):
    X, Z, y, _ = literal.two_views(1, n=30, d=50 if fault == "d > n" else 4)
    k = 99 if fault == "k >= n" else 10
    if fault == "duplicates":
        X[15:], Z[15:] = X[:15], Z[:15]
    if fault == "constant column":
        X[:, 0] = 5
    if fault == "identical":
        X[:], Z[:] = 1, 1
    model = GDSSL(n_neighbors=k).fit(X, y, X_privileged=Z)
    assert_allclose(model.teacher_scores_, literal.teacher(literal.graph(Z, k), y), atol=1e-9)
    P = 0.4 * literal.label_matrix(y) + 0.6 * model.soft_labels_
    theta = literal.theta(X, literal.graph(X, k), P, np.ones(30))
    assert_allclose(model.coef_, theta[:-1].T, atol=1e-9)


@pytest.mark.parametrize("fault", ["constant column", "zero column", "copied column", "d > n"])
def test_a_singular_system_names_the_ridge(fault):
    X, _, y, _ = literal.two_views(1, n=30, d=50 if fault == "d > n" else 4)
    X[:, 0] = {"zero column": 0, "copied column": X[:, 1] / 3}.get(fault, 0.7)
    with pytest.raises(ValueError, match="ridge"):
        GDSSL(ridge=0).fit(X, y)


def test_no_ridge_is_fine_on_a_regular_system():
    X, _, y, _ = literal.two_views(1)
    theta = literal.theta(X, literal.graph(X), literal.label_matrix(y), y != -1, beta=0)
    assert_allclose(LapRLS(ridge=0).fit(X, y).coef_, theta[:-1].T)


@pytest.mark.parametrize("temperature", [1e-310, 1e-6, 1e6])
@pytest.mark.parametrize("dtype", [np.float32, np.int16])
def test_extreme_temperatures_and_narrow_types(temperature, dtype):
    X, Z, y, _ = literal.two_views(2)
    X, Z = (X * 100).round(), (Z * 100).round()
    model = GDSSL(temperature=temperature)
    expected = model.fit(X, y, Z).predict(X)
    assert_array_equal(model.fit(X.astype(dtype), y, Z.astype(dtype)).predict(X), expected)
    assert np.isfinite(model.soft_labels_).all()


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ({"X": [[0], [np.nan], [1]]}, "X contains NaN"),
        ({"X": [[0], [np.inf], [1]]}, "X contains infinity"),
        ({"X_privileged": [[0], [np.nan], [1]]}, "X_privileged contains NaN"),
        ({"X_privileged": [[0], [1]]}, "X has 3 rows but X_privileged has 2"),
        ({"y": [0, 1]}, "X has 3 rows but y has 2"),
        ({"y": [-1, -1, -1]}, "no labels"),
        ({"y": ["a", 2, -1]}, "mixes text and numbers"),
        ({"y": [0.5, 1.5, -1]}, "continuous"),
        ({"X_privileged": LINE, "has_privileged": [1, 0, 1]}, "has_privileged"),
    ],
)
def test_bad_data_is_named(arguments, cause):
    with pytest.raises(ValueError, match=cause):
        GDSSL().fit(**{"X": LINE, "y": [0, 1, -1], **arguments})


@pytest.mark.parametrize(
    ("name", "value"),
    [
        ("temperature", 0),
        ("label_weight", 1.5),
        ("smoothness", -1),
        ("ridge", "high"),
        ("unlabeled_weight", np.inf),
        ("teacher", "oracle"),
    ],
)
def test_a_bad_parameter_is_named(name, value):
    with pytest.raises(ValueError, match=name):
        GDSSL(**{name: value}).fit(LINE, [0, 1, -1])
