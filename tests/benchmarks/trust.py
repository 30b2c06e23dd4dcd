"""GDSSLCV beside LapRLS and the paper's GDSSL, with good, weak and shuffled teachers.

python -m tests.benchmarks.trust [--first-seed N] [--seeds N] [--labels N] [--other-pairs]
"""

import argparse
import time
import warnings
from itertools import permutations

import numpy as np
import pandas as pd

from gdssl_core import GDSSL, GDSSLCV, LapRLS
from gdssl_core.datasets.published import MFEAT_VIEWS
from gdssl_core.model.trust.candidates import GENTLER
from gdssl_core.scene import Scene
from gdssl_core.scene.settings import Settings
from gdssl_core.studies.folds import folds_of
from gdssl_core.studies.protocol import Task, score_task


def mfeat(learner, teacher, **more):
    views = {"learner_view": learner, "teacher_view": teacher}
    return {"dataset": "mfeat", "labels_per_class": 2} | views | more


ORL = {"dataset": "orl", "labels_per_class": 2}
WIKIPEDIA = {"dataset": "wikipedia", "labels_per_class": 20}
# The name, the settings, and the accuracy aimed at.
PAIRS = [
    ("ORL, 32 px taught by 64 px", ORL, 0.84),
    ("Wikipedia, text by images", WIKIPEDIA, 0.66),
    ("Wikipedia, images by text", WIKIPEDIA | {"direction": "images"}, 0.27),
    ("mfeat fou by pix", mfeat("fou", "pix"), 0.77),
    ("mfeat pix by mor", mfeat("pix", "mor"), 0.80),
    ("mfeat zer by kar", mfeat("zer", "kar"), None),
    ("mfeat kar by fou", mfeat("kar", "fou"), None),
    ("mfeat mor by fac", mfeat("mor", "fac"), None),
    ("mfeat fac by zer", mfeat("fac", "zer"), None),
    ("Digits, 4×4 by 8×8", {"labels_per_class": 2}, None),
    ("Digits, half shuffled", {"labels_per_class": 2, "teacher_quality": 0.5}, None),
    ("mfeat fou by pix, shuffled", mfeat("fou", "pix", teacher_quality=0), None),
    ("ORL, shuffled", ORL | {"teacher_quality": 0}, None),
    ("Breast cancer", {"dataset": "cancer", "labels_per_class": 3}, None),
    ("Wine", {"dataset": "wine", "labels_per_class": 3}, None),
]
# No choice in GDSSLCV was made on these.
OTHER_PAIRS = [
    (f"mfeat {learner} by {teacher}", mfeat(learner, teacher), None)
    for learner, teacher in permutations(MFEAT_VIEWS, 2)
    if all(mfeat(learner, teacher) != settings for _, settings, _ in PAIRS)
]
MODELS = {
    "LapRLS": LapRLS(),
    "gentle": LapRLS(smoothness=0.1 / GENTLER, ridge=0.1 * GENTLER),
    "GDSSL": GDSSL(),
    "GDSSLCV": GDSSLCV(),
}


def measure(settings, seeds):
    accuracies, seconds = {name: [] for name in MODELS}, dict.fromkeys(MODELS, 0.0)
    for seed in seeds:
        for task in map(Task.of, folds_of(Scene(Settings(seed=seed, **settings)))):
            for name, model in MODELS.items():
                start = time.perf_counter()
                accuracies[name].append(score_task(model, task)[2])
                seconds[name] += time.perf_counter() - start
    means = {name: np.mean(values) for name, values in accuracies.items()}
    return {
        "LapRLS": means["LapRLS"],
        # Picked on the test points, which can only favour the baseline.
        "tuned LapRLS": max(means["LapRLS"], means["gentle"]),
        "GDSSL": means["GDSSL"],
        "GDSSLCV": means["GDSSLCV"],
        "lead": means["GDSSLCV"] - max(means["LapRLS"], means["GDSSL"]),
        "fits": round(seconds["GDSSLCV"] / seconds["GDSSL"], 1),
    }


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--first-seed", type=int, default=2000, help="0 to 99 served development")
    parser.add_argument("--seeds", type=int, default=6, help="each draws five folds")
    parser.add_argument("--labels", type=int, help="labels per class, for every pair")
    parser.add_argument("--other-pairs", action="store_true", help="the 24 other mfeat pairs")
    arguments = parser.parse_args()
    warnings.simplefilter("ignore")
    # A fold draws its labels with its seed plus its number, so seeds go in fives.
    seeds = arguments.first_seed + 5 * np.arange(arguments.seeds)
    fixed = {"labels_per_class": arguments.labels} if arguments.labels else {}
    score_task(GDSSLCV(), Task.of(Scene(Settings())))
    rows = {}
    for name, settings, target in OTHER_PAIRS if arguments.other_pairs else PAIRS:
        rows[name] = measure(settings | fixed, seeds.tolist())
        if target and not fixed:
            rows[name]["target"] = (
                f"{target} {'met' if rows[name]['GDSSLCV'] >= target else 'missed'}"
            )
    table = pd.DataFrame.from_dict(rows, orient="index")
    print(table.round(3).to_string(na_rep=""))
    least = -0.03 if arguments.labels == 1 else -0.005
    checks = {
        f"Worst lead {table.lead.min():+.3f}, at least {least}": table.lead.min() >= least,
        f"Mean lead {table.lead.mean():+.3f}, above 0": table.lead.mean() > 0,
        f"Highest cost {table.fits.max()} plain fits, at most 10": table.fits.max() <= 10,
    }
    for claim, holds in checks.items():
        print(f"{claim}: {'met' if holds else 'missed'}")


if __name__ == "__main__":
    main()
