from dataclasses import replace

import numpy as np
from hypothesis import given
from hypothesis import strategies as st

from gdssl_core.scene import Scene
from gdssl_core.scene.sampling import hide_labels
from gdssl_core.scene.settings import Settings
from gdssl_core.studies import verdicts

BLOBS = Scene(Settings(dataset="blobs", size=100)).dataset


@given(st.integers(0, 999), st.integers(1, 12), st.floats(0, 1))
def test_labels_fall_on_preferred_rows_while_there_are_any(seed, count, share):
    truth, preferred = np.arange(30) % 3, np.random.default_rng(seed).random(30) < share
    kept, usual = hide_labels(truth, count, seed, preferred) >= 0, hide_labels(truth, count, seed)
    for members in (truth == code for code in range(3)):
        assert kept[members].sum() == min(count, 10)
        assert (kept & preferred)[members].sum() == min(count, preferred[members].sum())
    if preferred[usual >= 0].all():
        assert (kept == (usual >= 0)).all()


def test_a_scene_keeps_its_labels_on_rows_that_the_teacher_sees():
    dataset = replace(BLOBS, has_privileged=np.random.default_rng(0).random(100) < 0.5)
    for seed in range(8):
        scene = Scene(Settings(seed=seed), dataset)
        assert scene.has_privileged[~scene.unlabelled].all()
        assert not verdicts.cautions(scene)
        assert "wrong more often" not in verdicts.verdict(scene).sentence


def test_own_labels_that_the_teacher_cannot_see_are_named_as_the_cause():
    labelled = np.arange(100) < 20
    partly = replace(BLOBS, truth=np.where(labelled, BLOBS.truth, -1), class_names=("ill", "well"))
    for lacking, named in ((labelled, "ill, well"), (labelled & (BLOBS.truth == 1), "well")):
        (caution,) = verdicts.cautions(Scene(Settings(), replace(partly, has_privileged=~lacking)))
        assert f"all lack privileged values: {named}." in caution
