"""The child process: features on standard input, UMAP positions on standard output, as .npy."""

import io
import os
import sys

import numpy as np

from gdssl_core.common.arrays import Matrix
from gdssl_core.numerics.neighbours import find_neighbours

UMAP_NEIGHBOURS = 15


def embed(features: Matrix) -> Matrix:
    from umap import UMAP

    # Exact neighbours spare UMAP more than a minute of compiling its own search.
    found = find_neighbours(features, UMAP_NEIGHBOURS - 1)
    itself = np.arange(len(features))[:, None]
    indices = np.hstack([itself, found.indices]).astype(np.int32)
    distances = np.hstack([0 * itself, np.sqrt(found.squared_distances)]).astype(np.float32)
    model = UMAP(
        n_neighbors=indices.shape[1],
        # Looser than the default, so that single points and their edges can be told apart.
        min_dist=0.8,
        init="pca" if features.shape[1] > 1 else "random",
        precomputed_knn=(indices, distances),
        random_state=0,
    )
    positions = model.fit_transform(features - features.mean(axis=0))
    if not np.isfinite(positions).all():
        raise ValueError("UMAP gave positions that are not finite.")
    return positions.astype(np.float32)


if __name__ == "__main__":
    if hasattr(os, "nice"):
        # Visitors' clicks come first.
        os.nice(15)
    result = io.BytesIO()
    np.save(result, embed(np.load(io.BytesIO(sys.stdin.buffer.read()))))
    sys.stdout.buffer.write(result.getvalue())
