import numpy as np
import pytest

from gdssl_core.common.errors import InputError
from gdssl_core.scene import Scene
from gdssl_core.scene.label_edits import edit_label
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
