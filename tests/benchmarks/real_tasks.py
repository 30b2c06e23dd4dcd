"""Real tasks for `own_tables`: 34 on which SafeGDSSL was tuned, and 18 on which it was not.

The files come from the folder that GDSSL_DATA names. Tables are read with pandas, so that no figure
depends on the project's own reader.
"""

import os
import re
from dataclasses import dataclass
from functools import cache, partial
from pathlib import Path

import numpy as np
import pandas as pd
from scipy import sparse
from scipy.io import loadmat
from sklearn import datasets
from sklearn.compose import make_column_selector, make_column_transformer
from sklearn.feature_extraction.text import CountVectorizer, TfidfTransformer
from sklearn.impute import SimpleImputer
from sklearn.model_selection import train_test_split
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import OneHotEncoder, StandardScaler

from gdssl_core.datasets import published, texts

DATA = Path(os.environ.get("GDSSL_DATA") or Path(__file__).parents[3] / "shared" / "data")
TEST_SHARE = 0.3


@dataclass(frozen=True)
class Problem:
    """One split of a task. Only the scoring may read `y_test`."""

    X: np.ndarray
    y: np.ndarray
    Z: np.ndarray | None
    has_privileged: np.ndarray | None
    X_test: np.ndarray
    y_test: np.ndarray


def encoder(view):
    """Numbers are standardised, categories become 0 and 1, and counts of words become TF-IDF."""
    if sparse.issparse(view):
        return TfidfTransformer()
    numbers = make_pipeline(SimpleImputer(strategy="median"), StandardScaler())
    if not isinstance(view, pd.DataFrame):
        return numbers
    return make_column_transformer(
        (numbers, make_column_selector(dtype_include="number")),
        remainder=OneHotEncoder(handle_unknown="ignore", sparse_output=False),
    )


def take(view, rows):
    return view.iloc[rows] if isinstance(view, pd.DataFrame) else view[rows]


def draw(task, labels, seed):
    """`labels` is a number for each class, or a float: the share of each class's training rows."""
    X, Z, truth = task
    truth, rng = np.unique(truth, return_inverse=True)[1], np.random.default_rng(seed)
    train, test = train_test_split(
        np.arange(len(truth)), test_size=TEST_SHARE, stratify=truth, random_state=seed
    )
    y = np.full(len(train), -1)
    for code in range(truth.max() + 1):
        rows = rng.permutation(np.flatnonzero(truth[train] == code))
        y[rows[: labels if isinstance(labels, int) else max(round(labels * len(rows)), 1)]] = code
    fitted, seen = encoder(X).fit(take(X, train)), None
    if Z is not None:
        Z = take(Z, train)
        if isinstance(Z, pd.DataFrame):
            seen = Z.notna().any(axis=1).to_numpy()
        Z = encoder(Z).fit_transform(Z)
    X_train, X_test = (fitted.transform(take(X, rows)) for rows in (train, test))
    return Problem(X_train, y, Z, seen, X_test, truth[test])


@cache
def mfeat_view(name):
    return pd.read_csv(DATA / f"mfeat/mfeat-{name}.csv").to_numpy()


def mfeat(learner, teacher):
    return mfeat_view(learner)[:, :-1], mfeat_view(teacher)[:, :-1], mfeat_view(learner)[:, -1]


def uneven(task):
    """Each class keeps three quarters as many rows as the one before it."""
    X, Z, truth = task()
    classes = [np.flatnonzero(truth == code) for code in np.unique(truth)]
    kept = np.concatenate([rows[: round(len(rows) * 0.75**n)] for n, rows in enumerate(classes)])
    return X[kept], Z[kept], truth[kept]


def against_the_rest(task, code):
    X, Z, truth = task()
    return X, Z, truth == code


def odd_or_even(task):
    """Each class is five clusters, and three labels cannot lie in all of them."""
    X, Z, truth = task()
    return X, Z, truth % 2


def wikipedia(direction):
    data = published.wikipedia(direction)
    return data.learner.features, data.teacher.features, data.truth


def digits():
    X, truth = datasets.load_digits(return_X_y=True)
    return X.reshape(-1, 4, 2, 4, 2).mean(axis=(2, 4)).reshape(-1, 16), X, truth


def bundled(load, learner, teacher):
    X, truth = load(return_X_y=True)
    return X[:, learner], X[:, teacher], truth


def diabetes():
    X, Z, progress = bundled(datasets.load_diabetes, slice(4), slice(4, 10))
    return X, Z, progress > np.median(progress)


def penguins(label, columns):
    table = pd.read_csv(DATA / "tables/penguins_raw.csv").dropna(subset=label)
    return table.filter(regex=columns), table.filter(like="Delta"), table[label].to_numpy(str)


def students():
    table = pd.read_csv(DATA / "tables/student-mat.csv", sep=";")
    return table.drop(columns=["G1", "G2", "G3"]), table[["G1", "G2"]], table.G3 >= 10


def students_by(label):
    table = pd.read_csv(DATA / "tables/student-mat.csv", sep=";")
    return table.drop(columns=["G1", "G2", "G3", label]), table[["G1", "G2"]], table[label]


def student_categories():
    """Only categories, so that most rows have copies."""
    table = pd.read_csv(DATA / "tables/student-mat.csv", sep=";")
    return table[["sex", "address", "famsize", "paid", "nursery"]], table[["Dalc"]], table.Walc >= 3


def heart():
    table = pd.read_csv(DATA / "tables/processed.cleveland.data", header=None, na_values="?")
    table.columns = table.columns.astype(str)
    return table.iloc[:, :7], table.iloc[:, 7:13], table["13"] > 0


def angina():
    X, Z, _ = heart()
    return X, Z.drop(columns="8"), Z["8"]


def diabetics_sex():
    X = datasets.load_diabetes().data
    return X[:, [0, 2, 3, 6]], X[:, [4, 5, 7, 8, 9]], X[:, 1] > 0


def orl():
    small, large = (loadmat(DATA / f"orl/ORL_{n}x{n}.mat") for n in (32, 64))
    return small["X"].astype(float), large["X"].astype(float), small["gnd"].ravel()


def pen_path(digit, count):
    """`count` points at equal distances along the pen's path, within the unit square."""
    points = np.array(re.findall(r"^ *(\d+) +(\d+) *$", digit, re.MULTILINE), dtype=float)
    points = (points - points.min(axis=0)) / np.ptp(points, axis=0).max()
    travelled = np.r_[0, np.linalg.norm(np.diff(points, axis=0), axis=1).cumsum()]
    stops = np.linspace(0, travelled[-1], count)
    return np.column_stack([np.interp(stops, travelled, axis) for axis in points.T])


def pendigits():
    """The learner sees the ink at 8×8, and the teacher the pen's path."""
    written = (DATA / "pendigits/pendigits-orig.tes").read_text().split(".SEGMENT")[1:]
    ink = [np.histogram2d(*pen_path(one, 200).T, 8, [(0, 1)] * 2)[0].ravel() for one in written]
    paths = [pen_path(one, 16).ravel() for one in written]
    return np.sqrt(ink), np.array(paths), np.array([int(one.split('"')[1]) for one in written])


def cora():
    """The learner sees a paper's words, and the teacher those of the papers linked to it."""
    stored = np.load(DATA / "graphs/cora.npz")
    words, links = (
        sparse.csr_array(
            tuple(stored[f"{name}_{part}"] for part in ("data", "indices", "indptr")),
            shape=stored[f"{name}_shape"],
        )
        for name in ("attr", "adj")
    )
    return words, (links + links.T) @ words, stored["labels"]


def senseval(word):
    """The words near an ambiguous one, in 2,000 sentences. There are no privileged features."""
    corpus = texts.TEXTS[word].load()
    rows = np.random.default_rng(0).permutation(len(corpus.examples))[:2000]
    counts = CountVectorizer(min_df=2).fit_transform([corpus.examples[row].words for row in rows])
    return counts, None, corpus.truth[rows]


def mfeat_pairs(*pairs):
    return {f"mfeat {pair}": partial(mfeat, *pair.split(" by ")) for pair in pairs}


TUNING = {
    **mfeat_pairs("fou by pix", "pix by mor", "zer by kar", "kar by fou", "mor by fac"),
    "mfeat fou by pix, uneven": partial(uneven, partial(mfeat, "fou", "pix")),
    "mfeat zer by kar, 3 or not": partial(against_the_rest, partial(mfeat, "zer", "kar"), 3),
    "Wikipedia text by images": partial(wikipedia, "text"),
    "Digits, 4×4 by 8×8": digits,
    "Breast cancer": partial(bundled, datasets.load_breast_cancer, slice(10, 20), slice(20, 30)),
    "Wine": partial(bundled, datasets.load_wine, slice(5), slice(5, 13)),
    "Iris": partial(bundled, datasets.load_iris, slice(2), slice(2, 4)),
    "Diabetes": diabetes,
    "Penguins' species": partial(penguins, "Species", "Island|Culmen|Flipper|Mass|Sex"),
    "Students' passes": students,
    "Heart disease": heart,
    **mfeat_pairs("fac by zer", "fou by kar", "zer by fac", "kar by mor", "mor by fou"),
    **mfeat_pairs("pix by fac"),
    "mfeat kar by zer, uneven": partial(uneven, partial(mfeat, "kar", "zer")),
    "mfeat fou by fac, 5 or not": partial(against_the_rest, partial(mfeat, "fou", "fac"), 5),
    "Wikipedia images by text": partial(wikipedia, "images"),
    "ORL, 32 px by 64 px": orl,
    "Pen digits, ink by path": pendigits,
    "Pen digits, uneven": partial(uneven, pendigits),
    "Cora, words by links": cora,
    "Senseval, line": partial(senseval, "line"),
    "Senseval, serve": partial(senseval, "serve"),
    "Senseval, interest": partial(senseval, "interest"),
    "Penguins' sex": partial(penguins, "Sex", "Species|Culmen|Flipper|Mass"),
    "Students' drinking, categories": student_categories,
}
# The last nine are hard on purpose: their classes are not their clusters.
CONFIRMATION = {
    **mfeat_pairs("kar by pix", "zer by mor", "fac by fou", "fou by zer"),
    "mfeat pix by fou, uneven": partial(uneven, partial(mfeat, "pix", "fou")),
    "Senseval, hard": partial(senseval, "hard"),
    "Breast cancer, means": partial(bundled, datasets.load_breast_cancer, slice(10), slice(10, 20)),
    "Wine, last columns": partial(bundled, datasets.load_wine, slice(8, 13), slice(8)),
    "Angina on exercise": angina,
    "mfeat kar by fac, odd or even": partial(odd_or_even, partial(mfeat, "kar", "fac")),
    "Digits, odd or even": partial(odd_or_even, digits),
    "Pen digits, 8 or not": partial(against_the_rest, pendigits, 8),
    "Wikipedia text, one topic or not": partial(against_the_rest, partial(wikipedia, "text"), 1),
    "Penguins' island": partial(penguins, "Island", "Culmen|Flipper|Mass|Sex"),
    "Students' sex": partial(students_by, "sex"),
    "Students' school": partial(students_by, "school"),
    "Students' address": partial(students_by, "address"),
    "Diabetics' sex": diabetics_sex,
}
