"""Digits written on a tablet: the teacher watched the pen move, and the learner sees the ink."""

import re
from pathlib import Path

import numpy as np

from gdssl_core.datasets import downloads
from gdssl_core.datasets.ink import LEVELS, Strokes, ink_image
from gdssl_core.datasets.pen_paths import POINTS, path_features, path_picture, pen_path
from gdssl_core.datasets.structure import Dataset, Source, View

DIGIT_CHOICES = {"all": "All ten", "five": "Five, picked for the effect"}
_DIGITS = {"all": "0123456789", "five": "23469"}
# Of 10,992. A browser can solve this many.
SAMPLE_SIZE = 1800
CREDIT = "E. Alpaydin and F. Alimoglu, UCI Pen-Based Recognition of Handwritten Digits"


def read_segments(path: Path) -> list[tuple[str, str]]:
    """Each digit of a UNIPEN file: its class, and the text that holds its strokes."""
    parts = re.split(r'\.SEGMENT .*"(\d)"', path.read_text(encoding="ascii"))
    return list(zip(parts[1::2], parts[2::2], strict=True))


def parse_strokes(segment: str) -> Strokes:
    strokes = re.findall(r"\.PEN_DOWN([^.]*)", segment)
    return [np.array(text.split(), float).reshape(-1, 2) for text in strokes if text.strip()]


def pen_digits(digits: str) -> Dataset:
    names = tuple(_DIGITS[digits])
    files = downloads.fetch_all("pendigits/pendigits-orig.tra", "pendigits/pendigits-orig.tes")
    segments = [
        (name, text) for file in files for name, text in read_segments(file) if name in names
    ]
    # Even steps take from both files, which have different writers.
    rows = np.linspace(0, len(segments) - 1, min(SAMPLE_SIZE, len(segments))).astype(int)
    sample = [segments[row] for row in rows]
    written = [parse_strokes(text) for _, text in sample]
    images = np.array([ink_image(strokes) for strokes in written])
    paths = [pen_path(strokes) for strokes in written]
    teacher = View(
        "the pen's path",
        np.array([path_features(path) for path in paths]),
        np.array([path_picture(path) for path in paths]),
        path_points=POINTS,
    )
    return Dataset(
        "Pen digits" if digits == "all" else "Five pen digits, picked for the effect",
        View("only the ink", images.reshape(len(images), -1) / LEVELS, images),
        teacher,
        np.array([names.index(name) for name, _ in sample]),
        names,
        CREDIT,
    )


SOURCES = {
    "pen": Source(
        "Pen digits",
        "The teacher watched the pen move, from the dot to the dark end and through the air too. "
        "The learner sees only the ink.",
        pen_digits,
        ("digits",),
    ),
}
