"""Rebuilds the layouts in assets/layouts. Run it with `python -m`."""

import numpy as np

from gdssl_core.datasets import classical_examples, generated, packaged
from gdssl_core.datasets.structure import View
from gdssl_core.figures.layouts import SHIPPED
from gdssl_core.figures.layouts.umap_subprocess import run_umap
from gdssl_core.scene.chosen_dataset import load_dataset
from gdssl_core.scene.settings import Settings


def built_in_views() -> dict[str, View]:
    """Both views of each data set that needs no download, at its default options, by key."""
    names = [*packaged.SOURCES, *generated.SOURCES, *classical_examples.SOURCES]
    choices = [Settings(dataset=name) for name in names]
    choices += [Settings(view=view) for view in packaged.DIGIT_VIEWS]
    choices += [Settings(dataset="photos", photo=photo) for photo in packaged.PHOTO_VIEWS]
    datasets = map(load_dataset, choices)
    return {view.key: view for data in datasets for view in (data.teacher, data.learner)}


if __name__ == "__main__":
    views = built_in_views()
    for old in SHIPPED.glob("*.npy"):
        old.unlink()
    for key, view in views.items():
        np.save(SHIPPED / f"{key}.npy", run_umap(view.features))
        print(key, view.description)
