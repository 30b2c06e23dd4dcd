"""A list of rules "feature → class", of which the first that matches decides."""

from dataclasses import dataclass

import numpy as np
from scipy import sparse

from gdssl_core.common.arrays import UNLABELLED, Codes, Indices, Matrix
from gdssl_core.common.labels import one_hot


@dataclass(frozen=True)
class DecisionList:
    """The arrays run over the rules, strongest first. No feature has two rules."""

    features: Indices
    answers: Codes
    confidences: Matrix
    # The scores of a row that no rule matches.
    fallback: Matrix

    def deciding_rules(self, present: sparse.csr_array) -> Indices:
        """For each row the place of its first matching rule, or -1."""
        count = len(self.features)
        precedence = np.zeros(present.shape[1], dtype=int)
        precedence[self.features] = count - np.arange(count)
        entries = precedence[present.indices], present.indices, present.indptr
        best = sparse.csr_array(entries, present.shape).max(axis=1).toarray().ravel()
        return np.where(best > 0, count - best, -1)

    def label(self, present: sparse.csr_array) -> Codes:
        """UNLABELLED where it abstains."""
        return np.append(self.answers, UNLABELLED)[self.deciding_rules(present)]

    def __call__(self, present: sparse.csr_array) -> Matrix:
        by_rule = one_hot(self.answers, len(self.fallback)) * self.confidences[:, None]
        return np.vstack([by_rule, self.fallback])[self.deciding_rules(present)]
