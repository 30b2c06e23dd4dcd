from numpy.testing import assert_array_equal
from sklearn.datasets import load_digits

from gdssl_core.scene import Scene
from gdssl_core.scene.settings import Settings


def test_the_digits_are_scikit_learns():
    digits, bunch = Scene(Settings()).dataset, load_digits()
    assert_array_equal(digits.teacher.features, bunch.data / 16)
    assert_array_equal(digits.truth, bunch.target)
