import numpy as np
import pytest
from numpy.testing import assert_array_equal

from gdssl_core.model.teachers import teach
from gdssl_core.studies.propagation_frames import record
from tests.support import literal


def chain_frames(n):
    W, y = literal.chain(n)
    return record("harmonic", W, y, teach("harmonic", W, y))


def test_a_point_that_no_label_has_reached_has_no_class():
    assert_array_equal(chain_frames(5).answers[1], [0, 0, -1, 1, 1])


def test_a_long_chain_plays_to_its_end_with_true_step_numbers():
    frames = chain_frames(300)
    assert frames.distances[-2] < 0.004
    assert_array_equal(frames.answers[-2], np.repeat([0, 1], 150))
    # What is missing in the middle decays like the chain's slowest mode.
    missing = 4 / np.pi * np.cos(np.pi / 299) ** frames.steps[-1]
    assert 1 - frames.arrived[-2, 150] == pytest.approx(missing, rel=0.01)
