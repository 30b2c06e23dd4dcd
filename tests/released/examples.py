"""The inputs whose results under a release are recorded."""

import numpy as np
from scipy import sparse
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler

import gdssl_core as library
from tests.support import literal

X, Z, Y, _ = literal.two_views(0, n=36)
NAMED = np.array(["ant", "bee", "cat", None])[Y]
TEXTS = ["loan cash", "loan cash", "cash fee", "fee", "river mud", "mud", "tent"]
CHAIN = literal.chain(8)


def estimators():
    """By name: an unfitted estimator and the arguments of its `fit`. The first is also scored."""
    names = ["GDSSL", "GDSSLCV", "SVMPlus", "L2SVMPlus"]
    cases = {name: (getattr(library, name)(), X, Y, Z) for name in names}
    names = ["LapRLS", "ReLISH", "LPDGL", "SelfTraining", "CoTraining", "EntropyRegularized"]
    names += ["TransductiveSVM", "GraphPropagation", "Yarowsky"]
    cases |= {name: (getattr(library, name)(), X, Y) for name in names}
    kernel = library.GDSSL(5, 2.0, "poisson", kernel="rbf", fit_intercept=False)
    return cases | {
        "GDSSL with a kernel": (kernel, X, NAMED, Z, np.arange(len(X)) % 9 < 8),
        "GDSSL, sparse, two classes": (library.GDSSL(), sparse.csr_array(X), np.minimum(Y, 1)),
        "GDSSL in a pipeline": (make_pipeline(StandardScaler(), library.GDSSL()), X, Y),
        "GDSSLCV with a kernel": (library.GDSSLCV(kernel="rbf"), X, NAMED),
        "GraphPropagation on a graph": (library.GraphPropagation("precomputed"), *CHAIN),
        "Yarowsky on texts": (library.Yarowsky({"loan": "money", "river": "water"}), TEXTS),
    }


# Between them, these links set every key that changes what GDSSL's learner answers.
SOLVED_LINKS = [
    "",
    "view=half&labels=3&test=0.4&seed=2",
    "view=noisy&noise=0.4",
    "data=wine&labels=4&wrong=0.2&quality=0.7&edits=3.1_70.x",
    "data=cancer&k=5&width=2&teacher=vote",
    "data=moons&n=150&classes=3&sample=4&T=0.3&lambda=0.8",
    "data=circles&kernel=rbf&rbf=0.5&alpha=1&beta=0.01&mu=0.1",
    "data=drawing&drawing=AAAAAQBAAgCAAwDABAEB_7_C_r-C_b9C_L8C-77D",
    *(f"data={name}&n=100" for name in ("spirals", "blobs", "bridge", "relevant", "gaussians")),
    *(f"data={name}&n=100" for name in ("crosswise", "food")),
    *(f"data=wine&teacher={name}" for name in ("poisson", "spreading", "class_mass", "balanced")),
]
LINKS_ON_REAL_DATA = ["data=orl", "data=wikipedia&direction=images", "data=mfeat&x=mor&z=zer"]
# And these set the keys of the lecture's methods.
LECTURE_LINKS = {
    "self_training": "data=wine&threshold=0.6&guess=0.1",
    "co_training": "data=gaussians&n=100&dependence=0.5",
    "entropy": "data=blobs&n=100&density=3",
    "tsvm": "data=blobs&n=100&density=0.2",
}
