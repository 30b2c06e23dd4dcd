import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy import sparse
from scipy.stats import entropy
from sklearn.datasets import load_digits

from gdssl_core import harmonic, knn_graph, suggest_labels
from gdssl_core.common.errors import InputError
from gdssl_core.scene.sampling import hide_labels


def chain(size):
    return np.eye(size, k=1) + np.eye(size, k=-1)


@given(st.integers(0, 999), st.integers(2, 4))
def test_every_unlabelled_row_comes_once_and_the_least_sure_first(seed, classes):
    weights = np.random.default_rng(seed).random((12, 12)) ** 8
    graph, y = weights + weights.T, [*range(classes), *[-1] * (12 - classes)]
    scores = np.sort(harmonic(graph, y), axis=1)
    rows = suggest_labels(graph, y)
    assert sorted(rows) == list(range(classes, 12))
    assert (np.diff((scores[:, -1] - scores[:, -2])[rows]) >= 0).all()
    assert (np.diff(entropy(scores, axis=1)[suggest_labels(graph, y, "entropy")]) < 1e-3).all()


def test_unreached_pieces_come_first_and_take_turns():
    graph = sparse.block_diag([chain(3), chain(2), chain(3), [[0]]])
    rows = suggest_labels(graph, ["a", None, "b", *[None] * 6])
    assert rows.tolist() == [6, 3, 8, 5, 4, 7, 1]


def test_with_every_row_labelled_there_is_nothing_to_suggest():
    assert suggest_labels(chain(3), [0, 1, 1]).tolist() == []


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ((chain(3), [0, 1, -1], "vote"), "rule must be one of margin, entropy"),
        ((chain(3), [0, 1]), "graph has 3 rows but y has 2"),
        ((np.ones((3, 2)), [0, 1, -1]), "graph must be square"),
        ((chain(3), [0, -1, -1]), "Only one class"),
    ],
)
def test_bad_input_is_named(arguments, cause):
    with pytest.raises(InputError, match=cause):
        suggest_labels(*arguments)


@pytest.mark.slow
def test_twenty_suggested_digits_beat_twenty_random_ones_by_four_points():
    X, truth = load_digits(return_X_y=True)
    graph, gains = knn_graph(X), []
    for seed in range(10):
        chosen, drawn = hide_labels(truth, 1, seed), hide_labels(truth, 1, seed)
        rows = np.random.default_rng(seed).choice(np.flatnonzero(drawn < 0), 20, replace=False)
        drawn[rows] = truth[rows]
        for _ in range(20):
            row = suggest_labels(graph, chosen)[0]
            chosen[row] = truth[row]
        right = [(harmonic(graph, y).argmax(axis=1) == truth)[y < 0] for y in (chosen, drawn)]
        gains.append(right[0].mean() - right[1].mean())
    assert np.mean(gains) >= 0.04
