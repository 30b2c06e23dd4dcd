"""Standardisation that leaves indicators and word weights as they are."""

from dataclasses import dataclass
from typing import Self

import numpy as np
from scipy import sparse

from gdssl_core.common.arrays import Features, Matrix
from gdssl_core.common.errors import warn

# A column that varies by less than this part of its mean varies by rounding alone.
ROUNDING = 1e-12
# A column with this many times the spread of another leaves it 0.1% of a squared distance.
DROWNS = 30
ROWS_TO_JUDGE_UNITS = 2000


@dataclass(frozen=True)
class Scaling:
    """What to subtract from each column, and what to divide it by."""

    centres: Matrix
    scales: Matrix

    @classmethod
    def of(cls, features: Features) -> Self:
        """Measurements get mean 0 and standard deviation 1, whatever their units.

        A column of 0 and 1, or of mostly 0, is never enlarged, as a rare category or word would
        then outweigh every measurement. Where most columns are weights of words, none is enlarged,
        as the commonest words would outweigh the rest.
        """
        means, deviations = moments(features)
        filled = (features != 0).sum(axis=0)
        mostly_zero = 2 * filled < features.shape[0]
        binary = filled == (features == 1).sum(axis=0)
        is_text = 2 * (mostly_zero & ~binary).sum() > (~binary).sum()
        constant = deviations <= ROUNDING * np.abs(means)
        never_enlarged = mostly_zero | binary | constant | is_text
        scales = np.where(never_enlarged, np.maximum(deviations, 1), deviations)
        # Centring a column of mostly 0 would fill a sparse matrix.
        return cls(np.where(mostly_zero, 0, means), scales)

    def __call__(self, features: Features) -> Features:
        if not sparse.issparse(features):
            scaled = features - self.centres
            scaled /= self.scales
            return scaled
        ones = sparse.csr_array(np.ones((features.shape[0], 1)))
        centred = features - ones @ sparse.csr_array(self.centres[None])
        return sparse.csr_array(centred @ sparse.diags_array(1 / self.scales))


def moments(features: Features) -> tuple[Matrix, Matrix]:
    """Each column's mean and standard deviation."""
    if not sparse.issparse(features):
        return features.mean(axis=0), features.std(axis=0)
    from sklearn.utils.sparsefuncs import mean_variance_axis

    means, variances = mean_variance_axis(features, axis=0)
    return means, np.sqrt(variances)


def warn_of_mixed_units(features: Features, name: str = "X") -> None:
    """For a method that measures distances, or that penalises all coefficients alike."""
    sample = features[:: max(1, features.shape[0] // ROWS_TO_JUDGE_UNITS)]
    with np.errstate(over="ignore", invalid="ignore"):
        deviations = moments(sample)[1]
        # Indicators and words count as 1 here, as their small spread is as it should be.
        scales = Scaling.of(sample).scales[deviations > 0]
        ratio = deviations.max() / np.quantile(scales, 0.5, method="lower") if len(scales) else 1
    if not ratio >= DROWNS:
        return
    scaler = "StandardScaler()"
    remedy = f"Scale the columns first, as {scaler} does"
    if name == "X_privileged":
        remedy = f"Scale the columns with privileged_transformer={scaler}"
    warn(
        f"Column {deviations.argmax()} of {name} (counting from 0) has {ratio:,.0f} times the "
        f"spread of the median column, and drowns the others. {remedy}, or use SafeGDSSL, which "
        "scales them itself."
    )
