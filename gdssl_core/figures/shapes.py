"""The outline of each class's mark, about a unit in radius, for whatever draws its own points."""

from math import cos, pi, sin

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
    "hourglass": [(-1.1, -1.1), (1.1, -1.1), (-1.1, 1.1), (1.1, 1.1)],
    "triangle-right": _ring([1.4] * 3, 0.75),
    "bowtie": [(-1.1, -1.1), (-1.1, 1.1), (1.1, -1.1), (1.1, 1.1)],
    "triangle-left": _ring([1.4] * 3, -0.75),
    "pentagon": _ring([1.2] * 5),
}
