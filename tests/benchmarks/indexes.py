"""Our approximate neighbours beside four libraries' indexes, on the same input in one run.

pip install faiss-cpu hnswlib pynndescent usearch
python -m tests.benchmarks.indexes [--rows 200000] [NAME ...]

The input is the noisy view of the growth benchmark. A library searches with the least effort that
finds 95% of the true neighbours of a sample, and finding that effort is not timed. Ours is timed
whole, with its own tuning and its exact measuring of the distances.
"""

import argparse
import time
import warnings
from concurrent.futures import ProcessPoolExecutor
from multiprocessing import get_context

import numpy as np

from gdssl_core.numerics.neighbours import find_neighbours
from gdssl_core.numerics.neighbours.exhaustive import search_exhaustively
from tests.benchmarks.solvers import WARM_UP_POINTS, K, clusters, peak_megabytes

EFFORTS = (12, 16, 24, 32, 48, 64, 96, 128, 192, 256, 384, 512)
LINKS, BUILD_EFFORT, WANTED, SAMPLE = 16, 100, 0.95, 1000


def faiss_cells(X):
    import faiss

    index = faiss.index_factory(X.shape[1], f"IVF{int(2 * len(X) ** 0.5)},Flat")
    index.cp.min_points_per_centroid = 1
    index.train(X)
    index.add(X)
    options = faiss.SearchParametersIVF
    return lambda rows, effort: index.search(X[rows], K + 1, params=options(nprobe=effort))[1]


def faiss_hnsw(X):
    import faiss

    index = faiss.IndexHNSWFlat(X.shape[1], LINKS)
    index.hnsw.efConstruction = BUILD_EFFORT
    index.add(X)
    options = faiss.SearchParametersHNSW
    return lambda rows, effort: index.search(X[rows], K + 1, params=options(efSearch=effort))[1]


def hnswlib(X):
    from hnswlib import Index

    index = Index("l2", X.shape[1])
    index.init_index(len(X), M=LINKS, ef_construction=BUILD_EFFORT)
    index.add_items(X)

    def search(rows, effort):
        index.set_ef(effort)
        return index.knn_query(X[rows], K + 1)[0]

    return search


def usearch(X):
    from usearch.index import Index

    index = Index(
        ndim=X.shape[1], metric="l2sq", dtype="f32", connectivity=LINKS, expansion_add=BUILD_EFFORT
    )
    index.add(np.arange(len(X)), X)

    def search(rows, effort):
        index.expansion_search = effort
        return index.search(X[rows], K + 1).keys

    return search


def pynndescent(X):
    """It finds all rows' neighbours as it builds, so it has one effort: 30 neighbours a row."""
    from pynndescent import NNDescent

    found = NNDescent(X, n_neighbors=30, random_state=0).neighbor_graph[0]
    return lambda rows, _: found[rows, : K + 1]


def ours(X):
    found = find_neighbours(X.astype(float), K).indices
    return lambda rows, _: found[rows]


def _run(build, n, sample, truth):
    def recall(found):
        return (found[:, :, None] == truth[:, None, :]).any(axis=1).mean()

    warnings.simplefilter("ignore")
    build(clusters(3 * WARM_UP_POINTS, 10, 64)[0])(np.arange(10), EFFORTS[0])
    X = clusters(n, 10, 64)[0]
    started = time.perf_counter()
    search = build(X)
    seconds = time.perf_counter() - started
    effort = next((one for one in EFFORTS if recall(search(sample, one)) >= WANTED), EFFORTS[-1])
    started = time.perf_counter()
    found = search(slice(None), effort)
    seconds += time.perf_counter() - started
    return f"{seconds:.3g} s, {peak_megabytes():,.0f} MB, recall {recall(found[sample]):.1%}"


if __name__ == "__main__":
    builds = (ours, faiss_cells, faiss_hnsw, hnswlib, usearch, pynndescent)
    indexes = {build.__name__: build for build in builds}
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--rows", type=int, default=200_000)
    parser.add_argument("names", nargs="*", help=f"default: {', '.join(indexes)}")
    given = parser.parse_args()
    sample = np.random.default_rng(1).permutation(given.rows)[:SAMPLE]
    truth = search_exhaustively(clusters(given.rows, 10, 64)[0].astype(float), sample, K).indices
    for name in given.names or indexes:
        with ProcessPoolExecutor(1, get_context("spawn")) as pool:
            result = pool.submit(_run, indexes[name], given.rows, sample, truth).result()
        print(f"{name}, {given.rows:,} × 64: {result}", flush=True)
