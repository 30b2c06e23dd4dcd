from dataclasses import replace

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from gdssl_core.common.errors import InputError
from gdssl_core.datasets import drawing
from gdssl_core.scene import Scene
from gdssl_core.scene.label_edits import edit_label, redraw
from gdssl_core.scene.settings import Settings
from tests.support.scenes import SMALL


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


def given_by_place(scene):
    dots = drawing.decode(scene.settings.drawing)
    names = [*scene.dataset.class_names, None]
    told = zip(scene.split.train, scene.labels, strict=True)
    return {dots[row][:2]: names[label] for row, label in told}


@given(st.randoms(use_true_random=False), st.integers(0, 5), st.booleans())
def test_edits_follow_their_points_when_a_drawing_changes(rng, erased, first_class_goes):
    dots = [drawing.Dot(5 * at, 50 * (at % 3), at % 3) for at in range(90)]
    scene = Scene(Settings(dataset="drawing", drawing=drawing.encode(dots)))
    rows = rng.sample([int(row) for row in scene.split.train if row % 3], 12)
    scene = scene.changed(edits=tuple(sorted((row, rng.choice([-1, 1, 2])) for row in rows)))
    kept = [dot for dot in rng.sample(dots, 90 - erased) if dot.code or not first_class_goes]
    changed = [*kept, drawing.Dot(7, 7, 1)]

    painted, edits = redraw(scene.settings, changed)
    assert sorted(drawing.decode(painted)) == sorted(changed)
    before = given_by_place(scene)
    after = given_by_place(Scene(replace(scene.settings, drawing=painted, edits=edits)))
    places = [dots[row][:2] for row in rows if dots[row] in kept]
    assert len(edits) == len(places)
    assert [after[place] for place in places] == [before[place] for place in places]
