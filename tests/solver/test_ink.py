"""The browser turns a visitor's strokes into the features that Python would."""

import numpy as np
from numpy.testing import assert_allclose

from gdssl_core.datasets.ink import ink_image
from tests.support.handwriting import DIGITS, lines


def test_the_ink_is_pythons_to_one_level_of_grey(in_javascript):
    rng = np.random.default_rng(0)
    scribbles = [
        [rng.normal(size=(rng.integers(1, 30), 2)) * scale + 7 for _ in range(rng.integers(1, 4))]
        for scale in np.logspace(-2, 3, 30)
    ]
    dot, dash, pause = lines((3, 4)), lines((0, 1), (9, 1)), lines((0, 0), (0, 0), (1, 2))
    cases = [*DIGITS.values(), *scribbles, [dot], [dash], [pause], [dot, dash]]
    expected = np.array([ink_image(strokes).ravel() / 255 for strokes in cases])
    found = np.array(in_javascript("inkFeatures", cases))
    assert_allclose(found, expected, atol=1.01 / 255)
    assert np.mean(found == expected) > 0.999
