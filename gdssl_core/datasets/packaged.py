"""The real data sets that come with scikit-learn, each cut into two views.

scikit-learn is imported inside the loaders, because the settings table needs only the titles.
"""

from importlib.metadata import distribution
from typing import Any

import numpy as np

from gdssl_core.common.arrays import Indices, Mask, Matrix
from gdssl_core.datasets.photos import LEVELS, divided_by_blur, photograph
from gdssl_core.datasets.structure import Dataset, Source, View, standardised_view

DIGIT_VIEWS = {"small": "4×4 pixels", "half": "The top half", "noisy": "A noisy copy"}
PHOTO_VIEWS = {"taken": "Photos as taken", "divided": "Divided by blur"}
DIGITS_CREDIT = "E. Alpaydin and C. Kaynak, UCI Optical Recognition of Handwritten Digits"


def _picture_view(description: str, pictures: Matrix) -> View:
    dark_on_light = (255 * (1 - pictures.clip(0, 1))).round().astype(np.uint8)
    return View(description, pictures.reshape(len(pictures), -1), dark_on_light)


def _read_digits() -> Indices:
    """Reads the file behind `load_digits`.

    Importing that function would double the wait for the first picture.
    """
    path = distribution("scikit-learn").locate_file("sklearn/datasets/data/digits.csv.gz")
    return np.loadtxt(str(path), delimiter=",", dtype=int)


def digits(view: str, noise: float) -> Dataset:
    table = _read_digits()
    full = table[:, :-1].reshape(-1, 8, 8) / 16
    if view == "small":
        learner = _picture_view("4×4 pixels", full.reshape(-1, 4, 2, 4, 2).mean(axis=(2, 4)))
    elif view == "half":
        learner = _picture_view("the top half", full[:, :4])
    else:
        speckle = np.random.default_rng(0).normal(size=full.shape)
        learner = _picture_view("a noisy copy", full + noise * speckle)
    return Dataset(
        "Handwritten digits",
        learner,
        _picture_view("8×8 pixels", full),
        table[:, -1],
        tuple("0123456789"),
        DIGITS_CREDIT,
        noun="digit",
    )


def _photo_view(description: str, pixels: Matrix) -> View:
    images = (LEVELS * pixels).round().astype(np.uint8)
    return View(description, pixels.reshape(len(pixels), -1), images)


def photos(photo: str) -> Dataset:
    table = _read_digits()
    scans = table[:, :-1].reshape(-1, 8, 8) / 16
    taken, lighting = photograph(scans)
    if photo == "taken":
        learner = _photo_view("a photo with a simulated shadow", taken)
    else:
        learner = _photo_view("a photo divided by its own blur", divided_by_blur(taken))
    return Dataset(
        "Scans and photos of digits",
        learner,
        _picture_view("a clean scan", scans),
        table[:, -1],
        tuple("0123456789"),
        f"{DIGITS_CREDIT}. The photos are simulated",
        lighting=lighting if photo == "taken" else None,
        noun="digit",
    )


def _column_view(description: str, bunch: Any, chosen: Mask) -> View:
    names = tuple(np.array(bunch.feature_names)[chosen].tolist())
    return standardised_view(description, bunch.data[:, chosen], names)


def breast_cancer() -> Dataset:
    from sklearn.datasets import load_breast_cancer

    bunch = load_breast_cancer()
    names = bunch.feature_names
    return Dataset(
        "Breast cancer",
        _column_view("how much ten cell measures vary", bunch, np.char.endswith(names, "error")),
        _column_view("the worst values of the ten", bunch, np.char.startswith(names, "worst")),
        bunch.target,
        tuple(bunch.target_names.tolist()),
        "W. Wolberg, W. N. Street and O. Mangasarian, UCI Breast Cancer Wisconsin (Diagnostic)",
    )


def wine() -> Dataset:
    from sklearn.datasets import load_wine

    bunch = load_wine()
    basic = np.arange(len(bunch.feature_names)) < 5
    return Dataset(
        "Wine",
        _column_view("alcohol, acid and minerals", bunch, basic),
        _column_view("phenols, colour and proline", bunch, ~basic),
        bunch.target,
        ("cultivar 1", "cultivar 2", "cultivar 3"),
        "M. Forina and others, UCI Wine",
    )


def sample_table() -> str:
    """The wines as CSV, to show what the Upload page expects."""
    from sklearn.datasets import load_wine

    table = load_wine(as_frame=True).frame
    table["cultivar"] = "cultivar " + (table.pop("target") + 1).astype(str)
    return table.to_csv(index=False)


SOURCES = {
    "photos": Source(
        "Scans and photos",
        "The teacher sees a clean scan of a digit; the learner, a photo with a simulated shadow.",
        photos,
        ("photo",),
    ),
    "digits": Source(
        "Digits",
        "The teacher sees each handwritten digit whole; the learner gets a poorer picture.",
        digits,
        ("view", "noise"),
        only_when={"noise": ("view", "noisy")},
    ),
    "cancer": Source(
        "Breast cancer",
        "The teacher sees the telling measurements of a biopsy; the learner gets weak ones.",
        breast_cancer,
    ),
    "wine": Source(
        "Wine",
        "The teacher sees eight results of a chemical analysis; the learner gets the other five.",
        wine,
    ),
}
