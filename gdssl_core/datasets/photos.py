"""Simulated photos of scanned digits, each under a shadow of its own.

assets/js/solver/photos.js repeats the recipe, so that a visitor can move a shadow.
"""

import numpy as np
from scipy import ndimage
from scipy.special import expit

from gdssl_core.common.arrays import Matrix
from gdssl_core.datasets.structure import Lighting

SIDE = 16
# Ink is made a little bolder, and then takes this share of the light away.
BOLDNESS, INK_DARKNESS = 1.15, 0.55
SHADOW_SHARPNESS = 4
NOISE = 0.03
# A camera keeps 8 bits of each pixel.
LEVELS = 255
# The blur's standard deviation in pixels, and the brightness of a photo that is divided by it.
BLUR, EVEN_BRIGHTNESS = 2, 0.75


def enlargement() -> Matrix:
    """U (16, 8), such that U @ scan @ U.T is the scan enlarged by cubic interpolation."""
    return ndimage.zoom(np.eye(SIDE // 2), (2, 1), order=3, mode="nearest", grid_mode=True)


def unshaded(scans: Matrix, brightness: Matrix) -> Matrix:
    """(n, 16, 16): the photos with no shadow and no noise."""
    enlarge = enlargement()
    ink = (BOLDNESS * enlarge @ scans @ enlarge.T).clip(0, 1)
    return brightness[:, None, None] * (1 - INK_DARKNESS * ink)


def shade(angle: Matrix, offset: Matrix) -> Matrix:
    """(n, 16, 16), from 0 in the light to 1 in the shadow, which lies in the angle's direction."""
    across, down = np.meshgrid(np.linspace(-1, 1, SIDE), np.linspace(-1, 1, SIDE))
    angle, offset = angle[:, None, None], offset[:, None, None]
    return expit(SHADOW_SHARPNESS * (across * np.cos(angle) + down * np.sin(angle) - offset))


def photograph(scans: Matrix, seed: int = 0) -> tuple[Matrix, Lighting]:
    """Photos (n, 16, 16) of scans (n, 8, 8), and the light in which each was taken."""
    rng, count = np.random.default_rng(seed), len(scans)
    light = Lighting(
        angle=rng.uniform(0, 2 * np.pi, count),
        offset=rng.uniform(-0.6, 0.6, count),
        brightness=rng.uniform(0.7, 1, count),
        strength=rng.uniform(0.2, 0.6, count),
    )
    dimming = 1 - light.strength[:, None, None] * shade(light.angle, light.offset)
    photos = unshaded(scans, light.brightness) * dimming
    photos += rng.normal(0, NOISE, photos.shape)
    return _in_8_bits(photos), light


def divided_by_blur(photos: Matrix) -> Matrix:
    """Takes most of any shadow out, as a blur keeps the light and loses the ink."""
    blurred = ndimage.gaussian_filter(photos, (0, BLUR, BLUR))
    return _in_8_bits(EVEN_BRIGHTNESS * photos / blurred)


def _in_8_bits(photos: Matrix) -> Matrix:
    return (LEVELS * photos.clip(0, 1)).round() / LEVELS
