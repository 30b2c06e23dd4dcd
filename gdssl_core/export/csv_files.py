"""Results as CSV, in which a user's names stay text when a spreadsheet opens it."""

import csv
import io
from collections.abc import Iterable, Mapping, Sequence
from typing import Any

import numpy as np

from gdssl_core.common.arrays import UNLABELLED, Codes
from gdssl_core.datasets.readers.cell_values import is_number
from gdssl_core.scene import Scene
from gdssl_core.scene.cached_pipeline import Fit
from gdssl_core.studies import sensitivity


def as_text(text: str) -> str:
    """A leading apostrophe stops a spreadsheet from running the cell as a formula."""
    formula = len(text) > 1 and text.lstrip().startswith(tuple("=+-@")) and not is_number(text)
    return f"'{text}" if formula else text


def to_csv(columns: Mapping[str, Iterable[Any]]) -> str:
    def cell(value: Any) -> Any:
        if isinstance(value, float):
            return "" if np.isnan(value) else f"{value:.6g}"
        return as_text(value) if isinstance(value, str) else value

    output = io.StringIO()
    writer = csv.writer(output, lineterminator="\n")
    writer.writerow(map(as_text, columns))
    writer.writerows(zip(*(map(cell, values) for values in columns.values()), strict=True))
    return output.getvalue()


def named(codes: Codes, names: Sequence[str]) -> list[str]:
    return ["" if code == UNLABELLED else names[code] for code in codes]


def predictions(scene: Scene, fit: Fit) -> str:
    """One line for each row of the data set, in its order."""
    dataset, train = scene.dataset, scene.split.train
    given, teacher = np.full((2, len(dataset.truth)), UNLABELLED)
    given[train], teacher[train] = scene.labels, scene.teaching.answers
    part = np.full(len(given), "test", dtype=object)
    part[train] = np.where(scene.unlabelled, "unlabelled", "labelled")
    codes = {
        "prediction": fit.answers,
        "learner_alone": scene.alone.answers,
        "teacher": teacher,
        "given_label": given,
        "true_label": dataset.truth,
    }
    answers = {title: named(column, dataset.class_names) for title, column in codes.items()}
    return to_csv({"row": range(1, len(given) + 1), "part": part, **answers})


def soft_labels(scene: Scene) -> str:
    """S of eq. 3, for the training rows. A class that has no label gets 0."""
    pipeline, shares = scene.pipeline, np.zeros((len(scene.labels), scene.n_classes))
    shares[:, pipeline.classes] = pipeline.soft_labels
    titles = (f"p({name})" for name in scene.dataset.class_names)
    return to_csv({"row": scene.split.train + 1, **dict(zip(titles, shares.T, strict=True))})


def sweep(scene: Scene) -> str:
    grid = sensitivity.full_grid(scene)
    weights, heats = np.meshgrid(sensitivity.LABEL_WEIGHTS, sensitivity.TEMPERATURES, indexing="ij")
    columns = {
        "label_weight": weights,
        "temperature": heats,
        "unlabeled_accuracy": grid.unlabeled_accuracy,
        "test_accuracy": grid.test_accuracy,
    }
    return to_csv({title: values.ravel() for title, values in columns.items()})
