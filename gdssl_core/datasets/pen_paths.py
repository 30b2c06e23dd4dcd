"""How a digit was written: the pen's path, as features and as a picture.

assets/js/viewer/diagram/stroke.js draws a path in the same look.
"""

import numpy as np
from numpy.typing import NDArray
from PIL import Image, ImageDraw

from gdssl_core.common.arrays import Matrix
from gdssl_core.datasets.ink import Strokes, centred

POINTS = 16
DIRECTION_WEIGHT = 0.25

PICTURE_SIDE = 48
# Shares of the picture's side.
MARGIN, LINE_WIDTH, START_RADIUS = 0.13, 0.085, 0.09
# Red, green and blue at the start, in the middle and at the end. It darkens all the way.
COLOURS = np.array([(245, 150, 0), (200, 50, 90), (50, 20, 110)])
# Pillow's lines are jagged, so they are drawn this many times too large.
OVERSAMPLING = 3


def pen_path(strokes: Strokes) -> Matrix:
    """(16, 2): points at equal distances along the pen's way, through the air too."""
    points = np.concatenate(centred(strokes))
    travelled = np.r_[0, np.linalg.norm(np.diff(points, axis=0), axis=1).cumsum()]
    stops = np.linspace(0, travelled[-1], POINTS)
    return np.column_stack([np.interp(stops, travelled, axis) for axis in points.T])


def path_features(path: Matrix) -> Matrix:
    """(62,): x and y of each point in turn, and then the direction of each step."""
    steps = np.diff(path, axis=0)
    directions = steps / np.maximum(np.linalg.norm(steps, axis=1, keepdims=True), 1e-12)
    return np.concatenate([path.ravel(), DIRECTION_WEIGHT * directions.ravel()])


def _rounded(path: Matrix) -> Matrix:
    """Chaikin's corner cutting, which keeps both ends."""
    before, after = path[:-1], path[1:]
    cuts = np.stack([0.75 * before + 0.25 * after, 0.25 * before + 0.75 * after], axis=1)
    return np.concatenate([path[:1], cuts.reshape(-1, 2), path[-1:]])


def path_picture(path: Matrix) -> NDArray[np.uint8]:
    """(48, 48, 3): the path begins at a dot, and darkens as it goes."""
    side = PICTURE_SIDE * OVERSAMPLING
    (line,) = centred([_rounded(path)])
    points = (side * (0.5 + (1 - 2 * MARGIN) * line * (1, -1))).tolist()
    shares, stops = np.linspace(0, 1, len(points)), np.linspace(0, 1, len(COLOURS))
    colours = np.column_stack([np.interp(shares, stops, channel) for channel in COLOURS.T])
    picture = Image.new("RGB", (side, side), "white")
    pen, width = ImageDraw.Draw(picture), round(side * LINE_WIDTH)
    pen.circle(points[0], side * START_RADIUS, tuple(COLOURS[0].tolist()))
    for start, end, colour in zip(
        points, points[1:], colours[1:].astype(int).tolist(), strict=False
    ):
        pen.line([*start, *end], tuple(colour), width)
        pen.circle(end, width / 2 - 0.5, tuple(colour))
    return np.asarray(picture.reduce(OVERSAMPLING))
