import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy import sparse
from scipy.stats import entropy

from gdssl_core import harmonic, suggest_labels
from gdssl_core.common.errors import InputError
from tests.benchmarks.neural import on_digits, table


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


def test_a_batch_starts_with_the_best_row_and_then_keeps_its_distance():
    y = [0, *[-1] * 9, 1]
    assert sorted(suggest_labels(chain(11), y, batch=3)) == [1, 5, 9]
    assert suggest_labels(chain(11), y, batch=3)[0] == 5
    assert sorted(suggest_labels(chain(11), y, batch=99)) == list(range(1, 10))
    with pytest.raises(InputError, match="batch must be"):
        suggest_labels(chain(11), y, batch=0)


def test_tiny_unreached_pieces_get_only_their_share_of_a_batch():
    graph = sparse.block_diag([chain(42), *[chain(2)] * 5])
    rows = suggest_labels(graph, [0, 1, *[-1] * 50], batch=10)
    assert (rows >= 42).tolist() == [True] * 2 + [False] * 8


@given(st.integers(0, 999), st.integers(1, 14))
def test_a_batch_has_as_many_different_unlabelled_rows_as_it_can(seed, batch):
    upper = np.triu(np.random.default_rng(seed).random((12, 12)) < 0.12)
    graph, y = upper | upper.T, [0, 1, *[-1] * 10]
    rows = suggest_labels(graph, y, batch=batch)
    assert len({*rows} - {0, 1}) == len(rows) == min(batch, 10)
    assert rows[0] == suggest_labels(graph, y)[0]


def test_with_every_row_labelled_there_is_nothing_to_suggest():
    assert suggest_labels(chain(3), [0, 1, 1]).tolist() == []
    assert suggest_labels(chain(3), [0, 1, 1], batch=2).tolist() == []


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
    mean = table(on_digits, range(1000, 1010))["mean"]
    assert mean["margin, one at a time"] >= mean["at random"] + 0.04
    assert mean["batch=20"] > max(mean["at random"], mean["the first 20 at once"])
