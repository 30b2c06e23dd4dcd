"""The browser's solver against Python's, on plain arrays: to 1e-6, and to equal classes."""

import warnings

import numpy as np
import pytest
from numpy.testing import assert_allclose, assert_array_equal
from sklearn.datasets import load_digits

from gdssl_core import GDSSL, knn_graph
from gdssl_core.common.errors import InputError
from gdssl_core.common.wording import sentences
from gdssl_core.model.learner import Learner, design_matrix, row_weights
from gdssl_core.model.teachers import teach
from gdssl_core.studies.propagation_frames import record

DEFAULTS = {"k": 10, "width": "local", "T": 0.01, "lambda": 0.4, "alpha": 0.1, "beta": 0.1, "mu": 1}
NAMES = "n_neighbors kernel_width temperature label_weight smoothness ridge unlabeled_weight"


def case(X, y, Z=None, **settings):
    X = np.asarray(X, float).reshape(len(y), -1)
    return {"X": X, "Z": X if Z is None else Z, "y": np.asarray(y)} | DEFAULTS | settings


def clusters(seed, n=60, columns=3, classes=3, **settings):
    rng, truth = np.random.default_rng(seed), np.arange(n) % classes
    Z = rng.normal(size=(classes, columns))[truth] * 2 + rng.normal(size=(n, columns))
    y = np.where(np.arange(n) < 2 * classes, truth, -1)
    return case(Z + rng.normal(size=Z.shape), y, Z, **settings)


def seeded(seed):
    choose = np.random.default_rng([seed, 1]).choice
    options = {
        **{"n": [12, 60, 150], "columns": [1, 2, 8, 30], "classes": [2, 3, 5], "k": [1, 2, 5, 30]},
        **{"width": ["local", "local", 0.3, 2.0], "T": [0.01, 0.3, 10], "lambda": [0, 0.4, 1]},
        **{"alpha": [0, 0.1, 100], "beta": [0.001, 0.1, 100], "mu": [0, 0.1, 1]},
    }
    return clusters(seed, **{key: values[choose(len(values))] for key, values in options.items()})


def changed(base, change, **settings):
    return base | {"X": change(base["X"]), "Z": change(base["Z"])} | settings


def digits():
    X, truth = load_digits(return_X_y=True)
    return case(X[:600] / 16, np.where(np.arange(600) < 10, truth[:600], -1))


CHAIN = np.arange(300) + np.arange(300) ** 2 * 1e-9
HARD = {
    "an island": case([0, 1, 100, 101], [0, 1, -1, -1], k=1),
    "a chain of 5": case(CHAIN[:5], [0, -1, -1, -1, 1], k=1),
    "weights that underflow": case([0, 20, 13], [0, 1, -1], k=2, width=0.1),
    "the same with local weights": case([0, 20, 13], [0, 1, -1], k=2),
    "a chain of 300": case(CHAIN, [0, *[-1] * 298, 1], k=1),
    "a cluster on a weight of 1e-150": case(
        [0, 1, 3, 29, 30, 31], [0, 1, -1, -1, -1, -1], k=3, width=1
    ),
    "duplicate rows": changed(clusters(0), lambda rows: np.tile(rows[:10], (6, 1))),
    "identical rows": changed(clusters(0), np.ones_like),
    "a grid of ties": changed(clusters(1), np.round),
    "a constant column": changed(clusters(2), lambda rows: np.c_[rows, np.ones(60)]),
    "far from the origin": changed(clusters(2), lambda rows: rows + 1000),
    "k above n": clusters(3, n=12, k=30),
    "more columns than rows": clusters(4, n=20, columns=50),
    "no ridge": clusters(5, beta=0),
    "no ridge and a constant column": changed(
        clusters(5), lambda rows: np.c_[rows, np.ones(60)], beta=0
    ),
    "no ridge and a blank column": changed(
        clusters(5), lambda rows: np.c_[rows, np.zeros(60)], beta=0
    ),
    "no ridge and more columns than rows": clusters(4, n=20, columns=50, beta=0),
    "T = 1e-6": clusters(6, T=1e-6),
    "T = 1e6": clusters(6, T=1e6),
    "every row labelled": case(np.arange(6) ** 2, [0, 0, 0, 1, 1, 1], k=2),
    "a class with no label": clusters(7) | {"y": np.r_[0, -1, 2, [-1] * 57]},
    "digits": digits(),
}
CASES = HARD | {f"seed {seed}": seeded(seed) for seed in range(40)}


@pytest.fixture(scope="module")
def ported(in_javascript):
    return dict(
        zip(CASES, in_javascript("fit", [*CASES.values()], wording=sentences()), strict=True)
    )


def assert_equal_classes(scores, reference):
    """Where Python's best two scores tie, rounding picks the class, and either is right."""
    first, second = np.sort(reference, axis=1)[:, :-3:-1].T
    clear = first - second > 1e-9
    assert_array_equal(np.argmax(scores, axis=1)[clear], reference.argmax(axis=1)[clear])


@pytest.mark.parametrize("name", CASES)
def test_the_port_gives_pythons_numbers(name, ported):
    given, ours = CASES[name], ported[name]
    graph = knn_graph(given["Z"], given["k"], given["width"])
    assert [other for edges in ours["graph"] for other in edges["to"]] == graph.indices.tolist()
    assert_allclose([w for edges in ours["graph"] for w in edges["weights"]], graph.data, rtol=1e-9)
    model = GDSSL(**dict(zip(NAMES.split(), map(given.get, DEFAULTS), strict=True)))
    try:
        with warnings.catch_warnings(action="ignore", category=UserWarning):
            model.fit(given["X"], given["y"], X_privileged=given["Z"])
    except InputError as error:
        refusal = str(error)
    else:
        refusal = None
    assert ours.get("error") == refusal
    assert bool(refusal) == name.startswith("no ridge and")
    if refusal:
        return
    assert ours["unreached"] == model.unreached_.tolist()
    decisions = given["X"] @ model.coef_.T + model.intercept_
    assert_allclose(ours["scores"], model.teacher_scores_, rtol=0, atol=1e-6)
    assert_allclose(ours["soft"], model.soft_labels_, rtol=0, atol=1e-6)
    if decisions.shape[1] == 1:
        decisions = np.c_[0 * decisions, decisions]
        ours["decisions"] = np.array(ours["decisions"]) - np.array(ours["decisions"])[:, :1]
    assert_allclose(ours["decisions"], decisions, rtol=0, atol=1e-6)
    assert_equal_classes(ours["scores"], model.teacher_scores_)
    assert_equal_classes(ours["decisions"], decisions)


@pytest.mark.parametrize("name", [name for name in CASES if not name.startswith("no ridge and")])
def test_the_port_gives_pythons_influences(name, ported):
    given = CASES[name]
    design, graph = design_matrix(given["X"]), knn_graph(given["X"], given["k"], given["width"])
    weights = row_weights(given["y"], given["mu"])
    learner = Learner(design, graph, weights, given["alpha"], given["beta"])
    assert_allclose(ported[name]["influence"], learner.influence(design[0]), rtol=0, atol=1e-6)


@pytest.mark.parametrize("name", ["an island", "a chain of 5", "a chain of 300", "digits"])
def test_the_player_has_pythons_frames(name, ported):
    given, ours = CASES[name], ported[name]["frames"]
    graph = knn_graph(given["Z"], given["k"], given["width"])
    frames = record("harmonic", graph, given["y"], teach("harmonic", graph, given["y"]))
    assert [frame["step"] for frame in ours[:-1]] == frames.steps
    assert_allclose([frame["distance"] for frame in ours], frames.distances, atol=1e-6)
    assert_allclose([frame["arrived"] for frame in ours], frames.arrived, atol=1e-6)
    clear = (frames.arrived > 1e-6) | (frames.arrived == 0)
    if name == "a chain of 5":
        clear[:, 2] = False  # Its middle node is a tie.
    assert_array_equal(np.array([frame["answers"] for frame in ours])[clear], frames.answers[clear])


def test_the_hard_inputs_have_their_known_results(ported):
    assert ported["an island"]["answers"] == [0, 1, -1, -1]
    assert ported["an island"]["scores"][2] == [0.5, 0.5]
    assert ported["a chain of 5"]["frames"][1]["answers"] == [0, 0, -1, 1, 1]
    assert ported["weights that underflow"]["unreached"] == [False, False, True]
    assert ported["the same with local weights"]["answers"] == [0, 1, 1]
    chain = ported["a chain of 300"]
    assert_allclose(np.array(chain["scores"])[:, 1], np.linspace(0, 1, 300), atol=1e-4)
    assert chain["frames"][-2]["distance"] < 0.004
