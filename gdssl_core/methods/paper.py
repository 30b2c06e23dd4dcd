"""The paper's method and its five baselines."""

from typing import Any

from gdssl_core.estimators import GDSSL, LapRLS
from gdssl_core.methods.entry import Method, shared
from gdssl_core.methods.shrunken import LPDGL, ReLISH
from gdssl_core.methods.svm_plus import L2SVMPlus, SVMPlus
from gdssl_core.settings import Settings


def _on_same_graph(kind: type, settings: Settings) -> Any:
    return kind(settings.n_neighbors, settings.kernel_width, kernel="rbf")


METHODS = {
    "laprls": Method(
        "LapRLS",
        "The learner alone, at the sidebar's settings.",
        "#8a8f98",
        lambda settings: shared(LapRLS, settings),
    ),
    "relish": Method(
        "ReLISH",
        "Weakly connected points pass little on. The same graph, an RBF kernel, all weights 1.",
        "#44aa99",
        lambda settings: _on_same_graph(ReLISH, settings),
    ),
    "lpdgl": Method(
        "LPDGL",
        "A deformed Laplacian shrinks the scores. The same graph, an RBF kernel, all weights 1.",
        "#999933",
        lambda settings: _on_same_graph(LPDGL, settings),
    ),
    "svm_plus": Method(
        "SVM+",
        "Labelled points only; privileged features set the slacks. RBF kernels, C = 1, γ = 0.01.",
        "#cc79a7",
        lambda settings: SVMPlus(),
    ),
    "l2_svm_plus": Method(
        "L2-SVM+",
        "SVM+ with squared slacks, at the same setting.",
        "#aa4499",
        lambda settings: L2SVMPlus(),
    ),
    "gdssl": Method(
        "GDSSL",
        "The taught learner, at the sidebar's settings.",
        "#2f6fde",
        lambda settings: shared(GDSSL, settings),
    ),
}
