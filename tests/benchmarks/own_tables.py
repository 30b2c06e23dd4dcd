"""SafeGDSSL beside logistic regression on the same labels, on real tasks.

python -m tests.benchmarks.own_tables [--confirm] [--first-seed N] [--seeds N] [--all-labelled]

Scores are in percent, and leads in points.
"""

import argparse
from dataclasses import replace

import numpy as np
import pandas as pd
from sklearn.linear_model import LogisticRegression
from sklearn.metrics import accuracy_score, balanced_accuracy_score

from gdssl_core import SafeGDSSL
from gdssl_core.estimators.baseline import logistic_baseline
from tests.benchmarks.real_tasks import CONFIRMATION, TUNING, draw

LABELS = {"3 labels a class": 3, "10% labelled": 0.1}
# With every row labelled: about how many training rows, and the share of wrong labels.
ALL_LABELLED = {"60 rows": (60, 0), "300 rows": (300, 0), "300 rows, 20% wrong": (300, 0.2)}


def beside_peers(task, labels, seed):
    """By measure: SafeGDSSL's score, and its lead over each logistic regression."""
    problem = draw(task, labels, seed)
    X, y, labelled = problem.X, problem.y, problem.y >= 0
    models = {
        "SafeGDSSL": SafeGDSSL().fit(X, y, problem.Z, problem.has_privileged),
        "over plain": LogisticRegression(max_iter=1000).fit(X[labelled], y[labelled]),
        "over balanced": logistic_baseline().fit(X, y),
    }
    answers, found = {name: model.predict(problem.X_test) for name, model in models.items()}, {}
    for score in balanced_accuracy_score, accuracy_score:
        scores = {name: 100 * score(problem.y_test, one) for name, one in answers.items()}
        own = found[score.__name__, "SafeGDSSL"] = scores.pop("SafeGDSSL")
        found |= {(score.__name__, name): own - peer for name, peer in scores.items()}
    return found


def fully_labelled(task, size, wrong, seed):
    problem, rng = draw(task, 1.0, seed), np.random.default_rng(seed)
    classes = [np.flatnonzero(problem.y == code) for code in np.unique(problem.y)]
    kept = [rows[: max(round(size * len(rows) / len(problem.y)), 3)] for rows in classes]
    rows = np.sort(np.concatenate(kept))
    y, seen = problem.y[rows], problem.has_privileged
    y = (y + (rng.random(len(y)) < wrong) * rng.integers(1, len(classes), len(y))) % len(classes)
    seen = None if seen is None else seen[rows]
    return replace(problem, X=problem.X[rows], y=y, Z=problem.Z[rows], has_privileged=seen)


def gain_from_privilege(task, setting, seed):
    """The lead in balanced accuracy over SafeGDSSL without Z: with Z, and with Z shuffled."""
    problem = fully_labelled(task, *setting, seed)

    def fit(*privileged):
        model = SafeGDSSL().fit(problem.X, problem.y, *privileged)
        return 100 * balanced_accuracy_score(problem.y_test, model.predict(problem.X_test)), model

    order, found = np.random.default_rng(seed).permutation(len(problem.y)), {}
    found["without Z", "score"] = without = fit()[0]
    for name, Z in ("real Z", problem.Z), ("shuffled Z", problem.Z[order]):
        score, model = fit(Z, problem.has_privileged)
        found |= {(name, "lead"): score - without, (name, "trust"): 100 * model.trust_}
    return found


def relevant_features(seed):
    """Lopez-Paz et al.'s third experiment: Z is the 3 of X's 50 columns that decide the class."""
    rng = np.random.default_rng(seed)
    X = rng.normal(size=(3200, 50))
    y = (X[:, :3] @ rng.normal(size=3) > 0).astype(int)
    views = X[:200, :3], rng.permutation(X[:200, :3]), None
    return [100 * SafeGDSSL().fit(X[:200], y[:200], Z).score(X[200:], y[200:]) for Z in views]


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--confirm", action="store_true", help="the tasks that were not tuned on")
    parser.add_argument("--first-seed", type=int, default=1000, help="0 to 99 served tuning")
    parser.add_argument("--seeds", type=int, default=10)
    parser.add_argument("--all-labelled", action="store_true", help="what Z adds to every label")
    arguments = parser.parse_args()
    tasks = {name: load() for name, load in (CONFIRMATION if arguments.confirm else TUNING).items()}
    settings, measure = LABELS, beside_peers
    if arguments.all_labelled:
        tasks = {name: task for name, task in tasks.items() if task[1] is not None}
        settings, measure = ALL_LABELLED, gain_from_privilege
    seeds = range(arguments.first_seed, arguments.first_seed + arguments.seeds)
    for title, setting in settings.items():
        means = {
            name: pd.DataFrame([measure(task, setting, seed) for seed in seeds]).mean()
            for name, task in tasks.items()
        }
        table = pd.DataFrame(means).T
        table = pd.concat([table, table.agg(["mean", "min", "max"])])
        table.columns = pd.MultiIndex.from_tuples(table.columns)
        print(f"\n{title}\n{table.round(1).to_string()}", flush=True)
    if arguments.all_labelled:
        scores = np.mean([relevant_features(seed) for seed in seeds], axis=0).round(1)
        print(f"\nRelevant features, with Z, with shuffled Z and without: {scores}")


if __name__ == "__main__":
    main()
