"""The time and peak memory of one SafeGDSSL fit, beside its peers on the same rows.

python -m tests.benchmarks.own_tables_speed [--rows 2000 20000 200000] [--labelled 0.1]

Each fit has a process of its own, which first fits a small table, so that no compiling is timed.
Time is processor time, over all threads.
Peak memory is that of the whole process, with the libraries and the data.
"""

import argparse
import resource
import sys
import time
import warnings
from concurrent.futures import ProcessPoolExecutor
from multiprocessing import get_context

import numpy as np
import pandas as pd
from sklearn.datasets import make_classification

from gdssl_core import GDSSL, GDSSLCV, ApproximateNeighboursWarning, SafeGDSSL
from gdssl_core.estimators.baseline import logistic_baseline

FITS = {
    "SafeGDSSL": lambda X, y, Z: SafeGDSSL().fit(X, y, Z),
    "GDSSLCV": lambda X, y, Z: GDSSLCV(class_weight="balanced").fit(X, y, Z),
    "GDSSL": lambda X, y, Z: GDSSL().fit(X, y, Z),
    "logistic": lambda X, y, Z: logistic_baseline().fit(X, y),
}
BYTES_PER_UNIT = 1 if sys.platform == "darwin" else 1024


def table(rows, labelled):
    """Five classes. Z has 10 telling columns. X has 20: those with noise, and 10 of noise alone."""
    Z, y = make_classification(
        rows, 10, n_informative=10, n_redundant=0, n_classes=5, random_state=0
    )
    rng = np.random.default_rng(0)
    X = np.c_[Z, 0 * Z] + rng.normal(size=(rows, 20))
    return X, np.where(rng.random(rows) < labelled, y, -1), Z


def measure(name, rows, labelled):
    warnings.simplefilter("ignore", ApproximateNeighboursWarning)
    FITS[name](*table(min(rows, 5000), labelled))
    data, start = table(rows, labelled), time.process_time()
    FITS[name](*data)
    peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss * BYTES_PER_UNIT
    return {"seconds": time.process_time() - start, "MB": peak / 1e6}


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--rows", type=int, nargs="+", default=[2000, 20_000, 200_000])
    parser.add_argument("--labelled", type=float, default=0.1, help="the share of the rows")
    arguments = parser.parse_args()
    with ProcessPoolExecutor(1, get_context("spawn"), max_tasks_per_child=1) as pool:
        for rows in arguments.rows:
            runs = {name: pool.submit(measure, name, rows, arguments.labelled) for name in FITS}
            found = pd.DataFrame({name: run.result() for name, run in runs.items()}).T
            ratios = (found.loc["SafeGDSSL"] / found).add_prefix("SafeGDSSL's ratio, ")
            print(f"\n{rows:,} rows\n{found.join(ratios).round(3).to_string()}", flush=True)


if __name__ == "__main__":
    main()
