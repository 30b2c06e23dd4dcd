import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from numpy.testing import assert_allclose, assert_array_equal
from scipy import ndimage, stats
from sklearn.datasets import load_digits

from gdssl_core.datasets import packaged
from gdssl_core.datasets.photos import divided_by_blur, photograph, shade, unshaded
from gdssl_core.scene import Scene
from gdssl_core.scene.links import from_link
from gdssl_core.studies import ablation

SCANS = load_digits().images / 16
RUNGS = ["penalty", "own", "better", "privileged", "both", "every"]


def ladder(link):
    return ablation.run_ablation(Scene(from_link(link)))


@pytest.mark.parametrize(
    ("name", "low", "high"),
    [
        ("angle", 0, 2 * np.pi),
        ("offset", -0.6, 0.6),
        ("brightness", 0.7, 1),
        ("strength", 0.2, 0.6),
    ],
)
def test_the_light_fills_the_recipes_range(name, low, high):
    values = getattr(photograph(SCANS)[1], name)
    assert low <= values.min() <= values.max() <= high
    shares = np.linspace(0, 1, 5)
    assert_allclose(
        np.quantile(values, shares), low + shares * (high - low), atol=(high - low) / 25
    )


@given(st.integers(0, 10_000))
def test_a_photo_is_the_recipe_plus_noise(seed):
    scans = SCANS[np.random.default_rng(seed).choice(len(SCANS), 20)]
    photos, light = photograph(scans, seed)
    u, v = np.meshgrid(np.linspace(-1, 1, 16), np.linspace(-1, 1, 16))
    noise = []
    for scan, photo, a, c, b, s in zip(scans, photos, *light, strict=True):
        ink = (1.15 * ndimage.zoom(scan, 2, order=3, mode="nearest", grid_mode=True)).clip(0, 1)
        shadow = 1 / (1 + np.exp(-4 * (u * np.cos(a) + v * np.sin(a) - c)))
        noise.append(photo - b * (1 - s * shadow) * (1 - 0.55 * ink))
    assert 0 <= photos.min() <= photos.max() <= 1
    assert np.mean(noise) == pytest.approx(0, abs=0.003)
    assert np.std(noise) == pytest.approx(0.03, abs=0.003)


@given(st.floats(0, 2 * np.pi), st.floats(-0.6, 0.6), st.floats(0.7, 1))
def test_dividing_by_the_blur_takes_most_of_a_shadow_out(angle, offset, brightness):
    lit = unshaded(SCANS[:1], np.ones(1))
    shaded = brightness * lit * (1 - 0.6 * shade(np.array([angle]), np.array([offset])))
    left = np.abs(divided_by_blur(shaded) - divided_by_blur(lit)).mean()
    assert left < np.abs(shaded - lit).mean() / 3


@pytest.mark.parametrize("photo", packaged.PHOTO_VIEWS)
def test_the_learner_gets_exactly_the_pixels_shown_and_the_teacher_the_scans(photo):
    data = packaged.photos(photo)
    assert_array_equal(data.learner.features, data.learner.images.reshape(-1, 256) / 255)
    assert_array_equal(data.teacher.features, SCANS.reshape(-1, 64))
    assert "simulated" in data.credit
    # A shadow that has been divided out cannot be dragged.
    assert (data.lighting is None) == (photo == "divided")


@pytest.mark.slow
def test_privilege_leads_every_teacher_on_the_photos_by_30_points_on_every_seed():
    rungs = ladder("data=photos&seeds=10")
    assert (rungs["privileged"] - np.maximum(rungs["own"], rungs["better"])).min() >= 0.3
    assert "clearly matter" in ablation.finding(rungs)


@pytest.mark.slow
def test_whoever_divides_the_light_out_needs_no_privilege():
    rungs = ladder("data=photos&photo=divided&seeds=10")
    assert rungs["better"].mean() > rungs["privileged"].mean()
    assert rungs["better"].mean() == pytest.approx(rungs["both"].mean(), abs=0.02)


@pytest.mark.slow
@pytest.mark.parametrize(
    ("link", "reference"),
    [
        ("seeds=10", [0.41, 0.20, 0.41, 0.79, 0.86, 0.90]),
        ("labels=3&seeds=5", [0.65, 0.52, 0.65, 0.85, 0.88, 0.90]),
        ("photo=divided&seeds=5", [0.58, 0.70, 0.86, 0.77, 0.85, 0.90]),
    ],
)
def test_the_accuracies_are_near_those_of_an_independent_implementation(link, reference):
    rungs = ladder(f"data=photos&{link}")
    for name, expected in zip(RUNGS, reference, strict=True):
        # That one drew other labels, on which the harmonic teacher depends a lot.
        luck = 2 * stats.sem(rungs[name])
        assert rungs[name].mean() == pytest.approx(expected, abs=0.04 + luck), name
