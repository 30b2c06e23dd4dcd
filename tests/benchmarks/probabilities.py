"""Log loss, and balanced accuracy on uneven classes, beside logistic regression on the same labels.

python -m tests.benchmarks.probabilities [--first-seed N] [--seeds N] [--labels N]
"""

import argparse
import warnings

import numpy as np
import pandas as pd
from sklearn.base import clone
from sklearn.datasets import make_classification
from sklearn.linear_model import LogisticRegression
from sklearn.metrics import balanced_accuracy_score, log_loss

from gdssl_core import GDSSL, GDSSLCV, LapRLS
from gdssl_core.scene import Scene
from gdssl_core.scene.loading import Problem
from gdssl_core.scene.settings import Settings
from gdssl_core.studies.folds import folds_of
from gdssl_core.studies.scoring import score_unlabelled
from tests.benchmarks.trust import PAIRS

PEER = "logistic"
MODELS = {
    PEER: LogisticRegression(max_iter=1000),
    **{"LapRLS": LapRLS(), "GDSSL": GDSSL(), "GDSSLCV": GDSSLCV()},
}


def fitted(name, X, y, Z=None, **parameters):
    model = clone(MODELS[name]).set_params(**parameters)
    if name == PEER:
        return model.fit(X[y >= 0], y[y >= 0])
    return model.fit(X, y) if name == "LapRLS" else model.fit(X, y, Z)


def log_losses(scene):
    data, losses = Problem.of(scene), {}
    for name in MODELS:
        model = fitted(name, data.X_train, data.y_train, data.X_privileged)
        chances = model.predict_proba(data.X_test)
        losses[name] = log_loss(data.y_test, chances, labels=model.classes_)
    alone = score_unlabelled(scene, scene.alone.answers[scene.split.train])
    return losses | {"teacher's lead": score_unlabelled(scene, scene.teaching.answers) - alone}


def report_log_loss(seeds, fixed):
    rows = {}
    for name, settings, _ in PAIRS:
        scenes = (Scene(Settings(seed=seed, **settings | fixed)) for seed in seeds)
        folds = [log_losses(fold) for scene in scenes for fold in folds_of(scene)]
        rows[name] = pd.DataFrame(folds).mean()
    table = pd.DataFrame(rows).T
    print(table.round(3).to_string())
    # A teacher is good where it labels the unlabelled rows better than the learner alone does.
    good = table["teacher's lead"] > 0
    for name in list(MODELS)[1:]:
        ratios = table[name] / table[PEER]
        print(
            f"{name}: lower on {(ratios < 1).sum()} of {len(ratios)} pairs. At worst "
            f"{ratios[good].max():.2f} times the peer's on the {good.sum()} with a good teacher, "
            f"and {ratios.max():.2f} on any."
        )


def balanced_accuracies(seed, labels):
    """1,000 rows train and 1,000 test. The labels are in the classes' shares, 80% and 20%."""
    X, truth = make_classification(2000, weights=[0.8], random_state=seed)
    y, found = np.full(1000, -1), {}
    for code, share in enumerate([0.8, 0.2]):
        y[np.flatnonzero(truth[:1000] == code)[: round(share * labels)]] = code
    for name in MODELS:
        for weight in (None, "balanced"):
            answers = fitted(name, X[:1000], y, class_weight=weight).predict(X[1000:])
            found[f"{name}, {weight}"] = balanced_accuracy_score(truth[1000:], answers)
    return found


def report_uneven_classes(seeds):
    columns = {
        f"{labels} labels": pd.DataFrame([balanced_accuracies(s, labels) for s in seeds]).mean()
        for labels in (10, 20, 50, 100)
    }
    print(pd.DataFrame(columns).round(3).to_string())


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--first-seed", type=int, default=2000, help="0 to 99 served development")
    parser.add_argument("--seeds", type=int, default=4, help="each draws five folds")
    parser.add_argument("--labels", type=int, help="labels per class, for every pair")
    arguments = parser.parse_args()
    warnings.simplefilter("ignore")
    seeds = range(arguments.first_seed, arguments.first_seed + 5 * arguments.seeds)
    report_log_loss(seeds[::5], {"labels_per_class": arguments.labels} if arguments.labels else {})
    report_uneven_classes(seeds)


if __name__ == "__main__":
    main()
