"""The paper's data sets, and mfeat. They are downloaded on first use."""

from pathlib import Path

import numpy as np

from gdssl_core.common.arrays import Codes, Matrix
from gdssl_core.datasets import cifar, downloads
from gdssl_core.datasets.structure import Dataset, Source, View, standardised_view

DIRECTIONS = {"text": "Text, taught by images", "images": "Images, taught by text"}
MFEAT_VIEWS = {
    "pix": "240 pixel averages",
    "fac": "216 profile correlations",
    "kar": "64 Karhunen-Loève coefficients",
    "fou": "76 Fourier coefficients",
    "zer": "47 Zernike moments",
    "mor": "6 morphological features",
}


def _read_arrays(path: Path, *keys: str) -> list[Matrix]:
    from scipy.io import loadmat

    arrays = loadmat(path, variable_names=keys)
    return [arrays[key] for key in keys]


def _faces(path: Path, side: int) -> View:
    (pixels,) = _read_arrays(path, "X")
    # MATLAB lists a picture column by column.
    images = pixels.reshape(-1, side, side).swapaxes(1, 2).astype(np.uint8)
    return View(f"{side}×{side} pixels", np.ascontiguousarray(pixels) / 255, images)


def orl() -> Dataset:
    small, large = downloads.fetch_all("orl/ORL_32x32.mat", "orl/ORL_64x64.mat")
    (people,) = _read_arrays(small, "gnd")
    return Dataset(
        "ORL faces",
        _faces(small, 32),
        _faces(large, 64),
        people.ravel().astype(int) - 1,
        tuple(f"person {number}" for number in range(1, int(people.max()) + 1)),
        "AT&T Laboratories Cambridge (Samaria and Harter, 1994); crops by Cai and others, 2006",
        noun="face",
    )


def wikipedia(direction: str) -> Dataset:
    features, categories, *lists = downloads.fetch_all(
        "wikipedia/raw_features.mat",
        "wikipedia/categories.list",
        "wikipedia/trainset_txt_img_cat.list",
        "wikipedia/testset_txt_img_cat.list",
    )
    parts = _read_arrays(features, "T_tr", "T_te", "I_tr", "I_te")
    text = View("the text, as 10 topics", np.vstack(parts[:2]).astype(float))
    images = View("the image, as 128 visual words", np.vstack(parts[2:]).astype(float))
    return Dataset(
        "Wikipedia articles",
        text if direction == "text" else images,
        images if direction == "text" else text,
        np.concatenate([np.loadtxt(path, dtype=int, usecols=2) - 1 for path in lists]),
        tuple(categories.read_text(encoding="utf-8").split()),
        "Rasiwasia and others, 2010; Costa Pereira and others, 2014",
    )


def _mfeat_view(name: str, path: Path) -> tuple[View, Codes]:
    table = np.loadtxt(path, delimiter=",", skiprows=1)
    values = table[:, :-1]
    view = standardised_view(MFEAT_VIEWS[name], values)
    if name == "pix":
        images = (255 * (1 - values / values.max())).astype(np.uint8).reshape(-1, 16, 15)
        view = View(view.description, view.features, images, refit=view.refit)
    return view, table[:, -1].astype(int)


def mfeat(learner_view: str, teacher_view: str) -> Dataset:
    names = learner_view, teacher_view
    paths = downloads.fetch_all(*(f"mfeat/mfeat-{name}.csv" for name in names))
    (learner, truth), (teacher, _) = map(_mfeat_view, names, paths)
    credit = "R. Duin, UCI Multiple Features"
    return Dataset(
        "Digits in six views (mfeat)", learner, teacher, truth, tuple("0123456789"), credit
    )


SOURCES = {
    "orl": Source(
        "ORL faces",
        "The paper's first experiment: 40 people, at two resolutions.",
        orl,
        suggested={"labels_per_class": 2},
    ),
    "wikipedia": Source(
        "Wikipedia",
        "The paper's second experiment: each article has a text and an image.",
        wikipedia,
        ("direction",),
        suggested={"labels_per_class": 20},
    ),
    "mfeat": Source(
        "mfeat, six views",
        "Handwritten digits in six views, from strong to weak: any of them can teach any other.",
        mfeat,
        ("learner_view", "teacher_view"),
        suggested={"labels_per_class": 2},
    ),
    "cifar100": Source(
        "CIFAR-100",
        f"The paper's third experiment. {cifar.SUBSTITUTION}",
        cifar.sample,
        suggested={"labels_per_class": 10},
    ),
}
