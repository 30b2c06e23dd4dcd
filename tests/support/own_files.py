"""Small made-up tables, as a user might bring them."""

import csv
import io

import numpy as np

HEADER = ["id", "age", "weight", "ward", "site", "note", "scan", "marker", "outcome"]
ROLES = ["--label", "outcome", "--privileged", "scan", "marker"]


def patients(count=60, labelled=12, classes=("ill", "géri"), seed=0):
    """Rows of text under HEADER, and each row's true class. Every tenth lacks its scan."""
    rng, rows = np.random.default_rng(seed), []
    truth = [classes[row % len(classes)] for row in range(count)]
    for row, name in enumerate(truth):
        age, weight, scan, marker = rng.normal(row % len(classes), [0.3, 0.3, 0.1, 0.1])
        privileged = ["", ""] if row % 10 == 9 else [f"{scan:.2f}", f"{marker:.2f}"]
        rows.append(
            [
                *[str(101 + row), f"{40 + 10 * age:.0f}", f"{60 + 15 * weight:.1f}"],
                *[str(rng.choice(["Süd", "Nord", "West"])), "main", f"seen on visit {row}, stable"],
                *privileged,
                name if row < labelled else "",
            ]
        )
    return rows, truth


def as_csv(rows, header=HEADER, delimiter=",", **options):
    text = io.StringIO()
    csv.writer(text, delimiter=delimiter, **options).writerows([header] * bool(header) + rows)
    return text.getvalue()


def records(text):
    return list(csv.DictReader(io.StringIO(text)))
