from dataclasses import replace

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from gdssl_core.scene import Scene
from gdssl_core.scene.settings import Settings
from gdssl_core.studies import followed, scoring
from tests.support.scenes import SMALL

SCENES = st.builds(
    lambda **changes: Scene(replace(SMALL, **changes)),
    seed=st.integers(0, 5),
    label_weight=st.sampled_from([0.0, 0.4, 0.9]),
    temperature=st.sampled_from([0.01, 0.5]),
    teacher_quality=st.sampled_from([1.0, 0.3]),
    unlabeled_weight=st.sampled_from([1.0, 0.1]),
    kernel=st.sampled_from(["linear", "rbf"]),
    class_weight=st.sampled_from(["none", "balanced"]),
)


@given(SCENES)
def test_the_walls_groups_share_out_the_test_rows_and_give_both_accuracies(scene):
    fixed, broken, _, right = groups = followed.wall_groups(scene)
    assert sorted(np.concatenate(groups)) == scene.split.test.tolist()
    for fit, changed in ((scene.alone, broken), (scene.taught, fixed)):
        share = (len(changed) + len(right)) / len(scene.split.test)
        assert share == pytest.approx(scoring.score(scene, fit.answers).test)


@given(SCENES, st.integers(0, 20))
def test_a_share_is_what_the_lead_loses_without_that_points_target(scene, place):
    row, pipeline = scene.split.test[place], scene.pipeline
    found = followed.influences(scene, row)

    def lead(targets):
        scores = scene.scores(pipeline.learner.fit(targets))[row]
        return scores[found.answer] - scores[found.rival]

    assert pipeline.classes[found.answer] == scene.taught.answers[row]
    assert found.lead == pytest.approx(lead(pipeline.targets), abs=1e-7)
    assert (np.diff(np.abs(found.shares)) <= 1e-9).all()
    for point, share in zip(found.points, found.shares, strict=True):
        targets = pipeline.targets.copy()
        targets[point] = 0
        assert found.lead - lead(targets) == pytest.approx(share, abs=1e-7)


def test_the_rival_is_the_answer_that_teaching_overturned():
    scene = Scene(replace(SMALL, teacher_quality=0.0))
    rows = np.concatenate(followed.wall_groups(scene)[:2])
    assert len(rows)
    assert [followed.influences(scene, row).rival for row in rows] == [*scene.alone.answers[rows]]


def test_a_chosen_row_counts_only_on_its_own_side_of_the_split():
    scene = Scene(SMALL)
    trained, tested = int(scene.split.train[7]), int(scene.split.test[3])
    chosen = scene.changed(followed_row=trained, tested_row=tested)
    assert (followed.followed_point(chosen), followed.tested_row(chosen)) == (7, tested)
    swapped = scene.changed(followed_row=tested, tested_row=trained)
    assert followed.followed_point(swapped) == followed.followed_point(scene)
    assert followed.tested_row(swapped) == followed.tested_row(scene)


def test_where_teaching_hurts_the_test_example_is_one_that_it_broke():
    scene = Scene(Settings(dataset="moons", size=150, labels_per_class=10, teacher_quality=0.0))
    fixed, broken, *_ = followed.wall_groups(scene)
    assert len(broken) > len(fixed)
    assert followed.tested_row(scene) in broken
