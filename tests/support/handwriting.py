"""Digits as a person might write them, in a box 60 wide and 100 high with y upwards."""

import numpy as np
from hypothesis import strategies as st
from scipy.interpolate import make_interp_spline


def curve(*points):
    spline = make_interp_spline(np.linspace(0, 1, len(points)), points, k=2)
    return spline(np.linspace(0, 1, 24))


def lines(*points):
    return np.array(points, dtype=float)


DIGITS = {
    "0": [curve((35, 100), (5, 75), (2, 25), (28, 0), (58, 30), (58, 78), (33, 100))],
    "1": [lines((10, 65), (38, 100), (32, 0))],
    "2": [np.vstack([curve((5, 78), (28, 100), (50, 78), (30, 35), (0, 2)), [(65, 0)]])],
    "3": [
        np.vstack(
            [
                curve((5, 90), (32, 100), (50, 80), (22, 55)),
                curve((22, 55), (56, 35), (35, 2), (0, 10)),
            ]
        )
    ],
    "4": [lines((28, 100), (0, 40), (62, 42)), lines((46, 72), (40, 0))],
    "5": [
        np.vstack([[(14, 98)], curve((8, 58), (40, 58), (52, 25), (28, 0), (0, 10))]),
        lines((14, 98), (62, 100)),
    ],
    "6": [curve((45, 100), (14, 70), (2, 25), (28, 0), (55, 24), (36, 46), (6, 26))],
    "7": [lines((0, 98), (52, 100), (20, 0)), lines((10, 48), (62, 50))],
    "8": [curve((50, 88), (26, 100), (8, 78), (46, 32), (28, 0), (6, 24), (34, 60), (52, 88))],
    "9": [
        np.vstack(
            [
                curve((52, 90), (26, 100), (3, 74), (24, 55), (54, 86)),
                curve((54, 86), (54, 36), (34, 2), (4, 8)),
            ]
        )
    ],
}

_POINTS = st.tuples(st.integers(0, 500), st.integers(0, 500))
scribbles = st.lists(
    st.lists(_POINTS, min_size=1, max_size=8).map(lambda points: lines(*points)),
    min_size=1,
    max_size=3,
)
