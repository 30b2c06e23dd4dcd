import numpy as np
from hypothesis import given
from hypothesis import strategies as st
from numpy.testing import assert_allclose
from scipy import sparse
from sklearn.feature_extraction.text import TfidfTransformer
from sklearn.preprocessing import scale

from gdssl_core.model.scaling import Scaling


def scaled(X):
    return Scaling.of(X)(X)


def command_like(seed):
    """Standardised numbers, one-hot categories, and TF-IDF with a word that every text has."""
    rng = np.random.default_rng(seed)
    counts = np.c_[rng.poisson(0.2, (50, 30)), rng.integers(1, 5, 50)]
    words = TfidfTransformer().fit_transform(counts).toarray()
    return scale(rng.normal(size=(50, 2))), np.eye(3)[rng.choice(3, 50, p=[0.8, 0.1, 0.1])], words


@given(st.integers(0, 999))
def test_measurements_in_any_units_are_standardised(seed):
    rng = np.random.default_rng(seed)
    X = rng.normal(size=(20, 4))
    assert_allclose(scaled((X + 1000) * 10.0 ** rng.integers(-9, 9, 4)), scale(X), atol=1e-9)


@given(st.integers(0, 999), st.sets(st.integers(0, 2), min_size=1))
def test_prepared_columns_keep_their_distances(seed, parts):
    X = np.hstack([command_like(seed)[part] for part in parts])
    assert_allclose(np.diff(scaled(X), axis=0), np.diff(X, axis=0), atol=1e-12)


@given(st.integers(0, 999))
def test_sparse_input_stays_sparse_with_the_same_values(seed):
    X = np.hstack(command_like(seed))
    X[:, 0] = 1000 * X[:, 0] + 5000
    found = scaled(sparse.csr_array(X))
    assert found.nnz < X.size / 2
    assert_allclose(found.toarray(), scaled(X), atol=1e-9)


def test_a_constant_column_is_not_blown_up_and_a_large_rare_one_is_shrunk():
    found = scaled(np.c_[np.full(30, 0.1), np.r_[9e4, 7e4, np.zeros(28)], np.arange(30)])
    assert_allclose(found.std(axis=0), [0, 1, 1], atol=1e-12)
