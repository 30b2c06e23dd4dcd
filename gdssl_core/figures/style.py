"""The colours and shapes of classes and of methods. They read on light and dark backgrounds."""

from math import cos, pi, sin
from typing import NamedTuple


class Mark(NamedTuple):
    colour: str
    shape: str


# Without red or green vision, only lightness and blue against yellow are left. So these differ in
# those two, from each other and from GREY. Shape repeats what colour says.
CLASS_MARKS = (
    Mark("#2382ff", "circle"),
    Mark("#ebaa0f", "square"),
    Mark("#32a069", "triangle-up"),
    Mark("#f05046", "diamond"),
    Mark("#6941d7", "cross"),
    Mark("#41c3ff", "triangle-down"),
    Mark("#dc87c8", "star"),
    Mark("#915000", "pentagon"),
    Mark("#0f7382", "triangle-right"),
    Mark("#be0a55", "triangle-left"),
    Mark("#a5be78", "hexagon"),
    Mark("#8773af", "diamond-tall"),
)
GREY = "#8a8f98"

# A mark's corners, about a unit from its centre, for whatever draws its own points.
Outline = list[tuple[float, float]]


def _ring(radii: list[float], turn: float = 0) -> Outline:
    angles = [2 * pi * (corner + turn) / len(radii) for corner in range(len(radii))]
    return [
        (round(radius * sin(angle), 3), round(-radius * cos(angle), 3))
        for radius, angle in zip(radii, angles, strict=True)
    ]


_ARM = [(0.45, 1.25), (0.45, 0.45), (1.25, 0.45)]

# The names are Plotly's, so that a class has the same mark in every picture. y points down.
OUTLINES: dict[str, Outline] = {
    "circle": _ring([1.0] * 20),
    "square": _ring([1.25] * 4, 0.5),
    "triangle-up": _ring([1.4] * 3),
    "diamond": _ring([1.3] * 4),
    "cross": [
        *_ARM,
        *((y, -x) for x, y in _ARM),
        *((-x, -y) for x, y in _ARM),
        *((-y, x) for x, y in _ARM),
    ],
    "triangle-down": _ring([1.4] * 3, 0.5),
    "star": _ring([1.5, 0.65] * 5),
    "pentagon": _ring([1.2] * 5),
    "triangle-right": _ring([1.4] * 3, 0.75),
    "triangle-left": _ring([1.4] * 3, -0.75),
    "hexagon": _ring([1.15] * 6),
    "diamond-tall": _ring([1.5, 0.85] * 2),
}


class Role(NamedTuple):
    title: str
    colour: str
    dash: str = "solid"


ROLES = {
    "taught": Role("Taught learner (GDSSL)", "#2f6fde"),
    "alone": Role("Learner alone (LapRLS)", GREY, "dash"),
    "teacher": Role("Teacher", "#e07b00", "dash"),
    "unprivileged": Role("Taught without privilege", "#b565c9", "dot"),
    "gdssl_cv": Role("GDSSLCV", "#d55e00"),
    "fully_labelled": Role("Learner given every label", "#009e73", "dashdot"),
}
# What a role's colour means where it is shared by several learners.
KINDS_OF_HELP = {
    "alone": "no teacher",
    "unprivileged": "teacher without privilege",
    "taught": "privileged teacher",
    "gdssl_cv": "teacher on both graphs",
    "fully_labelled": "every label",
}


def class_mark(code: int) -> Mark:
    return CLASS_MARKS[code % len(CLASS_MARKS)]
