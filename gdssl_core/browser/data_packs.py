"""Data sets for the browser's solver, with every random order that it will need.

assets/js/solver/types.js describes a pack from the side that reads it.
"""

from collections.abc import Iterable
from dataclasses import replace

import numpy as np

from gdssl_core.browser.capabilities import has_live_noise
from gdssl_core.common.arrays import Matrix
from gdssl_core.common.splits import Stream, random_order
from gdssl_core.datasets.photos import enlargement
from gdssl_core.datasets.structure import Lighting, View
from gdssl_core.figures.images import sheet_layout, sprite_sheet
from gdssl_core.figures.layouts import ORIGINAL, Layout, dataset_layouts
from gdssl_core.figures.short_names import short_names
from gdssl_core.figures.viewer.encoding import LONGEST_NAME, Spec, pack_array
from gdssl_core.numerics.neighbours import Neighbours, find_neighbours
from gdssl_core.scene import Scene, sampling
from gdssl_core.scene.settings import MAX_NEIGHBOURS, Settings

NAMED_COLUMNS = 12
# Two distances that differ by less than this share may be equal but for rounding.
ROUNDING = 1e-12


def orders(sizes: Iterable[tuple[int, Stream, int]]) -> Spec:
    return {
        f"{seed}.{stream:d}.{count}": pack_array(random_order(seed, stream, count), "uint16")
        for seed, stream, count in sizes
    }


def _spoiling(scene: Scene) -> tuple[str, Spec]:
    count, seed = int((~scene.unlabelled).sum()), scene.settings.seed
    order, shifts = sampling.spoiling(count, scene.n_classes, seed)
    arrays = {"order": pack_array(order, "uint16"), "shifts": pack_array(shifts, "uint8")}
    return f"{seed}.{count}", arrays


def _levels(view: View) -> Matrix | None:
    """The feature that each of a pixel's 256 values stands for, if that gives all the features."""
    if view.images is None or view.refit or view.images.size != view.features.size:
        return None
    pixels, levels = view.images.reshape(view.features.shape), np.zeros(256)
    levels[pixels] = view.features
    return levels if np.array_equal(levels[pixels], view.features) else None


def _content(view: View, scenes: list[Scene]) -> Spec:
    """A view's features and pictures. Where its pixels give both, they go in their place."""
    if view.images is not None and (levels := _levels(view)) is not None:
        return {
            "pixels": pack_array(view.images, "uint8"),
            "levels": pack_array(levels, "float64"),
            "pictures": sheet_layout(view.images),
        }
    spec: Spec = {"pictures": None if view.images is None else sprite_sheet(view.images)}
    if view.refit is None:
        spec["features"] = pack_array(view.features, "float64")
    else:
        scaled = {one.settings.seed: view.for_training(one.split.train) for one in scenes}
        spec["bySeed"] = {seed: pack_array(rows, "float64") for seed, rows in scaled.items()}
    return spec


def _close_calls(of_all: Neighbours) -> Spec:
    """The lists in which rounding decides between two neighbours: the browser rounds otherwise."""
    nearer, farther = of_all.squared_distances[:, :-1], of_all.squared_distances[:, 1:]
    # A sum that float32 can hold, as of pixels in sixteenths, was never rounded.
    is_exact = (nearer == farther) & (nearer == nearer.astype(np.float32))
    rows = np.flatnonzero(((farther - nearer <= ROUNDING * nearer) & ~is_exact).any(axis=1))
    return {
        "rows": pack_array(rows, "uint16"),
        "to": pack_array(of_all.indices[rows], "uint16"),
        "squared": pack_array(of_all.squared_distances[rows], "float64"),
    }


def _view(side: str, layout: Layout, scenes: list[Scene]) -> Spec:
    view, private = getattr(scenes[0].dataset, side), scenes[0].dataset.private
    spec: Spec = _content(view, scenes) | {
        "description": view.description,
        "columns": view.features.shape[1],
        "columnNames": view.columns[:NAMED_COLUMNS],
        "positions": pack_array(layout.positions, "float64"),
        "pathPoints": view.path_points,
        "method": layout.method,
    }

    def training(scene: Scene) -> Matrix:
        return scene.privileged if side == "teacher" else scene.features[scene.split.train]

    if private:
        # Many tables have distances that tie but for rounding, which differs between the solvers.
        found = {s.settings.seed: find_neighbours(training(s), MAX_NEIGHBOURS) for s in scenes}
        spec["neighbours"] = {
            seed: pack_array(one.indices, "uint16") for seed, one in found.items()
        }
    elif "pixels" in spec:
        spec["closeCalls"] = _close_calls(scenes[0].neighbours_of_all(side))
    return spec


def _noisy_view(settings: Settings) -> Spec:
    """Noise is one random draw times the setting, so two values of it give all the others."""
    clean, noisy = (Scene(replace(settings, noise=noise)).dataset.learner for noise in (0.0, 1.0))
    return {
        "description": noisy.description,
        "cleanDescription": clean.description,
        "columns": 2,
        "columnNames": clean.columns,
        "method": ORIGINAL,
        "features": pack_array(clean.features, "float64"),
        "perNoise": pack_array(noisy.features - clean.features, "float64"),
    }


def _lighting(lighting: Lighting) -> Spec:
    rows = {name: pack_array(values, "float32") for name, values in lighting._asdict().items()}
    return rows | {"enlargement": enlargement().tolist()}


def points(scenes: list[Scene]) -> Spec:
    """The data set that the scenes share. They differ only in their seeds."""
    scene, dataset = scenes[0], scenes[0].dataset
    teacher, learner = dataset_layouts(dataset)
    return {
        "key": dataset.key,
        "title": dataset.title,
        "credit": dataset.credit,
        "noun": dataset.noun,
        "classNames": dataset.class_names,
        "shortNames": short_names(dataset.class_names, LONGEST_NAME),
        "truth": pack_array(dataset.truth, "int16"),
        "chosen": None if dataset.chosen is None else pack_array(dataset.chosen, "uint8"),
        "labels": None if dataset.labels is None else pack_array(dataset.labels, "int16"),
        "heldOut": None if dataset.held_out is None else pack_array(dataset.held_out, "uint8"),
        "lighting": None if dataset.lighting is None else _lighting(dataset.lighting),
        "teacher": _view("teacher", teacher, scenes),
        "learner": (
            _noisy_view(scene.settings)
            if has_live_noise(scene)
            else _view("learner", learner, scenes)
        ),
    }


def draws(scenes: list[Scene], labels_with_wrong: list[int]) -> Spec:
    """What NumPy's generator gives for each scene's seed."""
    return {
        "orders": orders(
            (one.settings.seed, stream, len(one.labels if stream else one.dataset.truth))
            for one in scenes
            for stream in (Stream.SPLIT, Stream.LABELS, Stream.SWAPS)
        ),
        "spoiling": dict(
            _spoiling(one.changed(labels_per_class=count))
            for one in scenes
            for count in labels_with_wrong
        ),
    }
