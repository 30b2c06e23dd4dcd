from dataclasses import replace

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from numpy.testing import assert_allclose, assert_array_equal
from sklearn.datasets import load_digits

from gdssl_core import GDSSL, LapRLS, cache
from gdssl_core import scene as pipeline
from gdssl_core.datasets import generated, packaged
from gdssl_core.datasets.model import Dataset, View
from gdssl_core.errors import InputError
from gdssl_core.experiments import report, sensitivity
from gdssl_core.experiments.label_edits import edit_label
from gdssl_core.experiments.one_point import follow, point_of_row
from gdssl_core.experiments.propagation import record, teacher_frames
from gdssl_core.scene import Scene
from gdssl_core.settings import Settings
from gdssl_core.teachers import teach
from tests import literal

SMALL = Settings(dataset="moons", size=150, classes=3, labels_per_class=3)
CHANGES = {
    "size": 200,
    "noise": 0.5,
    "sample": 1,
    "labels_per_class": 5,
    "test_share": 0.4,
    "seed": 1,
    "wrong_share": 0.3,
    "teacher_quality": 0.5,
    "edits": ((0, 1), (1, 2), (2, 0)),
    "n_neighbors": 4,
    "kernel_width": 0.3,
    "teacher": "vote",
    "temperature": 1.0,
    "label_weight": 0.9,
    "smoothness": 5.0,
    "ridge": 5.0,
    "unlabeled_weight": 0.1,
}


def results(scene):
    fits = scene.alone, scene.taught, scene.unprivileged, scene.fully_labelled
    curves = sensitivity.curves(scene)
    grids = sensitivity.full_grid(scene), curves.along_label_weight, curves.along_temperature
    return [
        *(f.scores for f in fits),
        *(g.test_accuracy for g in grids),
        teacher_frames(scene).arrived,
    ]


@pytest.mark.parametrize("name", CHANGES)
def test_no_cached_stage_outlives_a_setting_it_depends_on(name):
    before, changed = results(Scene(SMALL)), replace(SMALL, **{name: CHANGES[name]})
    warm = results(Scene(changed))
    cache.forget_all()
    for cached, fresh in zip(warm, results(Scene(changed)), strict=True):
        assert_array_equal(cached, fresh)
    assert not np.array_equal(before[1], warm[1])


def test_temperature_and_label_weight_rebuild_and_factorise_nothing(monkeypatch):
    scene = Scene(SMALL)
    before = scene.taught.theta
    for costly in ("find_neighbours", "link_neighbours", "teach", "Learner"):
        monkeypatch.setattr(pipeline, costly, None)
    assert not np.allclose(scene.changed(temperature=0.77, label_weight=0.11).taught.theta, before)


@pytest.mark.filterwarnings("ignore::gdssl_core.UnreachedWarning")
@pytest.mark.parametrize("name", [*packaged.SOURCES, *generated.SOURCES])
def test_the_app_shows_what_the_estimators_compute(name):
    scene = Scene(Settings(dataset=name, teacher_quality=0.9))
    X, y = scene.features[scene.split.train], scene.labels
    for fit, model in [
        (scene.taught, GDSSL().fit(X, y, X_privileged=scene.privileged)),
        (scene.unprivileged, GDSSL().fit(X, y)),
        (scene.alone, LapRLS().fit(X, y)),
    ]:
        assert_array_equal(fit.answers, model.predict(scene.features))


def test_hidden_and_test_labels_reach_only_the_scoring():
    honest = Scene(SMALL)
    truth = np.roll(honest.dataset.truth, 1)
    misled = Scene(SMALL, replace(honest.dataset, truth=truth))
    misled.split, misled.labels = honest.split, honest.labels
    for name in ("alone", "taught", "unprivileged"):
        assert_array_equal(getattr(misled, name).scores, getattr(honest, name).scores)
    cache.forget_all()


def test_scaling_is_fitted_on_training_rows():
    scene = Scene(Settings(dataset="wine"))
    assert_allclose(scene.features[scene.split.train].mean(axis=0), 0, atol=1e-12)
    assert_allclose(scene.privileged.std(axis=0), 1)


@given(st.integers(0, 999), st.integers(1, 100), st.floats(0.05, 0.8), st.floats(0, 1))
def test_splits_keep_their_promises(seed, per_class, test_share, wrong_share):
    scene = Scene(SMALL).changed(
        seed=seed, labels_per_class=per_class, test_share=test_share, wrong_share=wrong_share
    )
    assert sorted([*scene.split.train, *scene.split.test]) == list(range(150))
    assert abs(len(scene.split.test) - 150 * test_share) <= 1.5
    given_to = scene.truth[~scene.unlabelled]
    assert_array_equal(np.bincount(given_to), np.minimum(per_class, np.bincount(scene.truth)))
    wrong = (scene.labels[~scene.unlabelled] != given_to).sum()
    assert abs(wrong - wrong_share * len(given_to)) <= 0.5 + 1e-9
    assert not (scene.changed(labels_per_class=per_class + 1).unlabelled & ~scene.unlabelled).any()


def mean_over_seeds(measure, **settings):
    return np.mean([measure(Scene(Settings(seed=seed, **settings))) for seed in range(20)], axis=0)


@pytest.mark.parametrize(
    ("settings", "expected"),
    [
        ({}, (0.83, 0.57, 0.59, 0.74)),
        ({"view": "half", "labels_per_class": 3}, (0.92, 0.63, 0.70, 0.76)),
        ({"view": "noisy", "noise": 0.3, "labels_per_class": 3}, (0.92, 0.55, 0.43, 0.77)),
    ],
)
def test_digits_come_near_the_reference_values(settings, expected):
    def measure(scene):
        fits = scene.alone, scene.unprivileged, scene.taught
        teacher = report.score_unlabelled(scene, scene.teaching.answers)
        return [teacher, *(report.score(scene, fit.answers).test for fit in fits)]

    runs = np.array([measure(Scene(Settings(seed=seed, **settings))) for seed in range(20)])
    # The reference is a mean of five random splits, rounded, so it has an error of its own.
    error = runs.std(axis=0, ddof=1) * np.sqrt(1 / 5 + 1 / len(runs))
    assert (np.abs(runs.mean(axis=0) - expected) < 3 * error + 0.005).all(), (runs.mean(0), error)


def test_the_digits_are_scikit_learns():
    digits, bunch = Scene(Settings()).dataset, load_digits()
    assert_array_equal(digits.teacher.features, bunch.data / 16)
    assert_array_equal(digits.truth, bunch.target)


def test_the_quality_dial_runs_from_the_true_view_to_chance():
    def teacher(scene):
        return report.score_unlabelled(scene, scene.teaching.answers)

    shares = [
        mean_over_seeds(teacher, dataset="blobs", classes=4, labels_per_class=5, teacher_quality=q)
        for q in (1, 0.5, 0)
    ]
    assert shares[0] > 0.99 > shares[1] > shares[2] == pytest.approx(0.25, abs=0.04)
    verdict = report.verdict(Scene(Settings(teacher_quality=0)))
    assert verdict.outcome == "hurts"
    assert "wrong more often" in verdict.sentence


def test_unreached_points_never_count_as_right():
    line = View("a line", np.array([[0.0], [1], [100], [101]]))
    data = Dataset("line", line, line, np.array([0, 1, 0, 0]), ("a", "b"))
    edits = ((0, 0), (1, 1), (2, -1), (3, -1))
    scene = Scene(Settings(n_neighbors=1, test_share=0.05, edits=edits), data)
    assert_array_equal(scene.teaching.answers, [0, 1, -1, -1])
    assert report.score_unlabelled(scene, scene.teaching.answers) == 0
    assert report.summarise_graph(scene, scene.teacher_graph) == (2, 1, 2, 2)
    assert "2 points have no path" in report.cautions(scene)[0]


def chain_frames(n):
    W, y = literal.chain(n)
    return record("harmonic", W, y, teach("harmonic", W, y, 2))


def test_a_point_that_no_label_has_reached_has_no_class():
    assert_array_equal(chain_frames(5).answers[1], [0, 0, -1, 1, 1])


def test_a_long_chain_plays_to_its_end_with_true_step_numbers():
    frames = chain_frames(300)
    assert frames.distances[-2] < 0.004
    assert_array_equal(frames.answers[-2], np.repeat([0, 1], 150))
    # What is missing in the middle decays like the chain's slowest mode.
    missing = 4 / np.pi * np.cos(np.pi / 299) ** frames.steps[-1]
    assert 1 - frames.arrived[-2, 150] == pytest.approx(missing, rel=0.01)


def test_clicks_give_flip_and_remove_labels():
    scene = Scene(SMALL)
    point = np.flatnonzero(scene.unlabelled)[0]
    row, truth = int(scene.split.train[point]), scene.truth[point]
    for tool, expected in [("give", truth), ("flip", (truth + 1) % 3), ("remove", -1)]:
        scene = scene.changed(edits=edit_label(scene, row, tool))
        assert scene.labels[point] == expected
    assert scene.settings.edits == ()


def test_a_click_may_not_leave_one_class():
    scene = Scene(Settings(dataset="moons"))
    with pytest.raises(InputError, match="only one class"):
        edit_label(scene, int(scene.split.train[~scene.unlabelled][0]), "remove")


def test_one_points_numbers_satisfy_the_equations():
    scene = Scene(SMALL)
    story = follow(scene, point_of_row(scene, -1))
    assert_allclose(story.shares @ scene.teaching.scores[story.neighbours], story.scores)
    assert_allclose(0.4 * story.label + 0.6 * story.soft_label, story.target)


def test_a_cell_of_the_map_is_the_accuracy_at_those_settings():
    grid = sensitivity.full_grid(Scene(SMALL))
    there = Scene(SMALL).changed(label_weight=0.85, temperature=0.3)
    cell = 17, list(grid.temperatures).index(0.3)
    found = grid.unlabeled_accuracy[cell], grid.test_accuracy[cell]
    assert found == report.score(there, there.taught.answers)
