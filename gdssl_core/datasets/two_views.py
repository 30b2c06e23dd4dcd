"""The file that `gdssl features` writes: an NPZ with two views of the same examples."""

from collections.abc import Mapping
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray

from gdssl_core.common.arrays import UNLABELLED, Indices
from gdssl_core.common.errors import InputError
from gdssl_core.common.output_files import replacing
from gdssl_core.datasets.structure import Dataset, View

VERSION_KEY = "gdssl_format"
FORMAT = 1


def write(dataset: Dataset, path: Path) -> None:
    arrays: dict[str, Any] = {
        VERSION_KEY: FORMAT,
        "X": dataset.learner.features,
        "Z": dataset.teacher.features,
        "y": dataset.truth,
        "class_names": dataset.class_names,
        "descriptions": [dataset.learner.description, dataset.teacher.description],
        "images": dataset.learner.images,
    }
    with replacing(path) as file:
        np.savez(file, **arrays)


def read(
    arrays: Mapping[str, NDArray[Any]], title: str, credit: str, rows: Indices | slice = slice(None)
) -> Dataset:
    try:
        if int(arrays[VERSION_KEY]) > FORMAT:
            raise InputError(f"{title} was written by a later release. Update GDSSL Explorer.")
        truth, images = arrays["y"][rows].astype(int), arrays["images"][rows].astype(np.uint8)
        names = tuple(map(str, arrays["class_names"]))
        learner, teacher = (
            View(str(description), arrays[key][rows].astype(float), images)
            for key, description in zip("XZ", arrays["descriptions"], strict=True)
        )
        sound = (
            len(images) == len(truth)
            and images.shape[3:] == (3,)
            and truth.ndim == 1
            and UNLABELLED <= truth.min() <= truth.max() < len(names)
            and all(
                view.features.ndim == 2
                and len(view.features) == len(truth)
                and np.isfinite(view.features).all()
                for view in (learner, teacher)
            )
        )
    except InputError:
        raise
    except (KeyError, TypeError, ValueError, IndexError):
        sound = False
    if not sound:
        raise InputError(f"{title} is damaged. Make it again with gdssl features.")
    return Dataset(title, learner, teacher, truth, names, credit)
