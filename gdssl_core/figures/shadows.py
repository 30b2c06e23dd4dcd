"""A few of the simulated photos, before and after their shadows are divided out."""

import numpy as np

from gdssl_core.datasets.structure import Dataset
from gdssl_core.figures.blocks import GalleryBlock
from gdssl_core.scene import Scene
from gdssl_core.scene.chosen_dataset import load_dataset
from gdssl_core.scene.settings import Settings

SHOWN = [0, 3, 4, 6]


def photos(photo: str = "taken") -> Dataset:
    return load_dataset(Settings(dataset="photos", photo=photo))


def before_and_after(_: Scene) -> GalleryBlock:
    before, after = (photos(photo).learner.images for photo in ("taken", "divided"))
    assert before is not None
    assert after is not None
    images = np.concatenate([before[SHOWN], after[SHOWN]])
    captions = ["before"] * len(SHOWN) + ["after"] * len(SHOWN)
    return GalleryBlock("Simulated shadows, divided out", images, captions, across=len(SHOWN))
