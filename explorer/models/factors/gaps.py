"""The Gaussian density of rows with missing cells, from the precision matrix P = Σ⁻¹.

With the missing cells m at their conditional mean, the whole row's Mahalanobis distance is that
of its known cells, and their covariance has the determinant |Σ|·|Pₘₘ|. So a row needs a system
only as large as its gaps.
"""

import numpy as np

from explorer.models.factors.variance import LOG_2PI
from explorer.tables.cells import Floats

MOST_CELLS = 1_000_000  # of the systems that are solved at once


def log_density_with_gaps(offsets: Floats, standardiser: Floats, log_volume: float) -> Floats:
    """Return the log density of each row's known cells, from x − μ with NaN for the others.

    `standardiser` makes x − μ standard normal, and `log_volume` is log |2πΣ|.
    """
    missing = np.isnan(offsets)
    counts = missing.sum(axis=1)
    filled = np.where(missing, 0, offsets)
    precision = standardiser.T @ standardiser
    gradients = filled @ precision
    log_volumes = log_volume - counts * LOG_2PI
    for count in np.unique(counts[counts > 0]):
        alike = np.flatnonzero(counts == count)
        for rows in np.array_split(alike, 1 + len(alike) * count**2 // MOST_CELLS):
            gaps = np.nonzero(missing[rows])[1].reshape(len(rows), count)
            blocks = precision[gaps[:, :, None], gaps[:, None, :]]
            cells = rows[:, None], gaps
            filled[cells] = -np.linalg.solve(blocks, gradients[cells][:, :, None])[:, :, 0]
            log_volumes[rows] += np.linalg.slogdet(blocks)[1]
    z = filled @ standardiser.T
    return np.asarray(-(np.einsum("ij,ij->i", z, z) + log_volumes) / 2, float)
