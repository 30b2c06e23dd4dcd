"""Generated data sets. The teacher sees clean points, and the learner a noisy copy."""

from collections.abc import Callable
from functools import partial

import numpy as np

from gdssl_core.common.arrays import Codes, Matrix
from gdssl_core.datasets.structure import Dataset, Source, View

IRRELEVANT_COLUMNS = 18
BRIDGE_SHARE = 0.12

# (each point's class, its even place from 0 to 1 within that class, randomness) to points (n, 2).
Shape = Callable[[Codes, Matrix, np.random.Generator], Matrix]


def _polar(radius: Matrix | float, turns: Matrix) -> Matrix:
    return np.column_stack([radius * np.cos(2 * np.pi * turns), radius * np.sin(2 * np.pi * turns)])


def _jitter(points: Matrix, spread: float, rng: np.random.Generator) -> Matrix:
    return points + rng.normal(scale=spread, size=points.shape)


def _moons(truth: Codes, along: Matrix, rng: np.random.Generator) -> Matrix:
    arcs, lower = _polar(1.0, along / 2), truth % 2 == 1
    arcs[lower, 1] = 0.5 - arcs[lower, 1]
    # Each moon hooks into the one before; moons that open the same way must not touch.
    arcs[:, 0] += truth + 0.5 * (truth // 2)
    return _jitter(arcs, 0.05, rng)


def _circles(truth: Codes, along: Matrix, rng: np.random.Generator) -> Matrix:
    return _jitter(_polar(0.7 * (truth + 1), along), 0.04, rng)


def _spirals(truth: Codes, along: Matrix, rng: np.random.Generator) -> Matrix:
    arms = truth.max() + 1
    outward = np.sqrt(0.04 + 0.96 * along)
    return _jitter(_polar(2 * outward, 2.5 * outward / arms + truth / arms), 0.03, rng)


def _blobs(truth: Codes, along: Matrix, rng: np.random.Generator) -> Matrix:
    count = truth.max() + 1
    return _jitter(_polar(0.5 / np.sin(np.pi / count), truth / count), 0.14, rng)


def _bridge(truth: Codes, along: Matrix, rng: np.random.Generator) -> Matrix:
    side, on_bridge = 2.0 * truth - 1, along < BRIDGE_SHARE
    islands = _jitter(np.column_stack([1.2 * side, 0 * side]), 0.25, rng)
    span = _jitter(np.column_stack([0.9 * side * along / BRIDGE_SHARE, 0 * side]), 0.02, rng)
    return np.where(on_bridge[:, None], span, islands)


def noisy_copy(
    title: str, clean: Matrix, truth: Codes, noise: float, rng: np.random.Generator
) -> Dataset:
    axes = ("x₁", "x₂")
    return Dataset(
        title,
        View(
            "the points blurred by noise" if noise else "the clean points",
            _jitter(clean, noise, rng),
            columns=axes,
        ),
        View("the clean points", clean, columns=axes),
        truth,
        tuple("ABCDEFGHIJ"[: truth.max() + 1]),
        "Generated",
    )


def generate(
    title: str, shape: Shape, size: int, noise: float, sample: int, classes: int = 2
) -> Dataset:
    rng, rows = np.random.default_rng(sample), np.arange(size)
    truth = rows % classes
    clean = shape(truth, (rows // classes + 0.5) / np.bincount(truth)[truth], rng)
    return noisy_copy(title, clean - clean.mean(axis=0), truth, noise, rng)


def relevant_among_noise(size: int, noise: float, sample: int, classes: int) -> Dataset:
    blobs = generate("", _blobs, size, noise, sample, classes)
    distractors = np.random.default_rng([sample, 1]).normal(0, 0.5, (size, IRRELEVANT_COLUMNS))
    features = np.hstack([blobs.learner.features, distractors])
    columns = (*blobs.learner.columns, *(f"noise {i + 1}" for i in range(IRRELEVANT_COLUMNS)))
    return Dataset(
        "Relevant features among noise",
        View(f"2 noisy features among {IRRELEVANT_COLUMNS} useless ones", features, None, columns),
        View("the 2 relevant features", blobs.teacher.features, None, columns[:2]),
        blobs.truth,
        blobs.class_names,
        blobs.credit,
    )


_OPTIONS = ("size", "classes", "noise", "sample")


def _planar(title: str, point: str, shape: Shape, options: tuple[str, ...] = _OPTIONS) -> Source:
    return Source(title, point, partial(generate, title, shape), options)


SOURCES = {
    "moons": _planar("Moons", "A graph can follow a curve from a single label.", _moons),
    "circles": _planar(
        "Circles", "The teacher can part the rings, but no straight line can imitate it.", _circles
    ),
    "spirals": _planar(
        "Spirals", "Labels have a long way to travel, and one short cut misleads many.", _spirals
    ),
    "blobs": _planar("Blobs", "Round clusters: the easy case for every method.", _blobs),
    "bridge": _planar(
        "Bridge",
        "A thin bridge joins two classes, and labels leak across it.",
        _bridge,
        ("size", "noise", "sample"),
    ),
    "relevant": Source(
        "Relevant features among noise",
        "The teacher knows which two features matter; the learner has to find them.",
        relevant_among_noise,
        _OPTIONS,
    ),
}
