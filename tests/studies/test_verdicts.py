import numpy as np
import pytest
from numpy.testing import assert_array_equal

from gdssl_core.datasets.structure import Dataset, View
from gdssl_core.scene import Scene
from gdssl_core.scene.links import from_link
from gdssl_core.scene.settings import Settings
from gdssl_core.studies import scoring, verdicts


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
@pytest.mark.slow
def test_digits_come_near_the_reference_values(settings, expected):
    def measure(scene):
        fits = scene.alone, scene.unprivileged, scene.taught
        teacher = scoring.score_unlabelled(scene, scene.teaching.answers)
        return [teacher, *(scoring.score(scene, fit.answers).test for fit in fits)]

    runs = np.array([measure(Scene(Settings(seed=seed, **settings))) for seed in range(20)])
    # The reference is a mean of five random splits, rounded, so it has an error of its own.
    error = runs.std(axis=0, ddof=1) * np.sqrt(1 / 5 + 1 / len(runs))
    assert (np.abs(runs.mean(axis=0) - expected) < 3 * error + 0.005).all(), (runs.mean(0), error)


def test_the_quality_dial_runs_from_the_true_view_to_chance():
    def teacher(scene):
        return scoring.score_unlabelled(scene, scene.teaching.answers)

    shares = [
        mean_over_seeds(teacher, dataset="blobs", classes=4, labels_per_class=5, teacher_quality=q)
        for q in (1, 0.5, 0)
    ]
    assert shares[0] > 0.99 > shares[1] > shares[2] == pytest.approx(0.25, abs=0.04)
    verdict = verdicts.verdict(Scene(Settings(teacher_quality=0)))
    assert verdict.outcome == "hurts"
    assert "wrong more often" in verdict.sentence


def test_unreached_points_never_count_as_right():
    line = View("a line", np.array([[0.0], [1], [100], [101]]))
    data = Dataset("line", line, line, np.array([0, 1, 0, 0]), ("a", "b"))
    edits = ((0, 0), (1, 1), (2, -1), (3, -1))
    scene = Scene(Settings(n_neighbors=1, test_share=0.05, edits=edits), data)
    assert_array_equal(scene.teaching.answers, [0, 1, -1, -1])
    assert scoring.score_unlabelled(scene, scene.teaching.answers) == 0
    assert scoring.summarise_graph(scene, scene.teacher_graph) == (2, 1, 2, 2)
    assert "2 points have no path" in verdicts.cautions(scene)[0]


def test_a_caution_names_the_classes_that_have_no_label():
    assert not verdicts.cautions(Scene(Settings()))
    scene = Scene(from_link("wrong=0.3"))
    assert sorted(set(range(10)) - set(scene.labels)) == [3, 6, 9]
    assert verdicts.cautions(scene)[0].startswith("Classes with no labelled point: 3, 6, 9. ")


@pytest.mark.parametrize(
    ("link", "remedy"),
    [
        ("k=29", "Raise k, or label"),
        ("k=30", "Label"),
        ("k=29&width=0.01", "Raise k or the kernel width, or label"),
        ("k=30&width=0.01", "Raise the kernel width, or label"),
        ("k=30&width=1000", "Label"),
    ],
)
def test_a_caution_says_to_raise_only_what_can_go_up(link, remedy):
    far_apart = View("a line", (np.arange(120) + 1e6 * (np.arange(120) >= 60))[:, None])
    labels = np.r_[0, 1, np.full(118, -1)]
    data = Dataset("line", far_apart, far_apart, labels, ("a", "b"))
    assert verdicts.cautions(Scene(from_link(link), data))[0].endswith(f". {remedy} one of them.")
