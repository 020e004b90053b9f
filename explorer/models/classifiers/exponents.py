"""Learn one exponent for each factor, by maximising the conditional log-likelihood."""

from collections.abc import Sequence
from fractions import Fraction

import numpy as np

from explorer.errors import InputError
from explorer.locales import Message
from explorer.models.core.factor import Factor
from explorer.tables.cells import Floats
from explorer.tables.column import MISSING, Ints
from explorer.tables.table import Table

PENALTY = 1.5  # times the sum of the squared exponents
MOST_ROWS = 15_000  # of a longer table, a sample of this size is used
LEAST_ROWS = 200  # of a sample
LEAST_OF_A_CLASS = 20  # rows in the sample, however rare the class is
MOST_LOGS = 20_000_000  # factors × classes × rows that are held at once: 160 MB
MOST_ITERATIONS = 500


def learn(
    factors: Sequence[Factor], table: Table, y: Ints, weights: Floats | None, alpha: Fraction
) -> tuple[Floats, Floats]:
    """Return the factors' exponents, and ln b(y) for each class."""
    classes = int(y.max()) + 1
    weights = np.ones(len(y)) if weights is None else weights
    rows, counts_as = _sample(y, weights, _sample_size(len(factors), classes, y))
    sample = table.take(rows) if len(rows) < len(table) else table
    y, removed = y[rows], np.minimum(weights[rows], 1)
    log_odds = np.empty((len(factors), classes - 1, len(rows)))
    for j, factor in enumerate(factors):
        logs = factor.logs_leaving_out(sample, y, removed, alpha)
        log_odds[j] = logs[1:] - logs[0]
    return _maximised(log_odds, y, counts_as)


def _sample_size(factors: int, classes: int, y: Ints) -> int:
    size = min(MOST_ROWS, MOST_LOGS // max(1, factors * (classes - 1)))
    if size < min(LEAST_ROWS, int(np.count_nonzero(y != MISSING))):
        raise InputError(
            Message(
                "Weighted Naive Bayes takes at most {most:,} factors × classes, and this table "
                "needs {count:,}. Ignore some columns, or use Naive Bayes.",
                most=MOST_LOGS // LEAST_ROWS,
                count=factors * classes,
            )
        )
    return size


def _sample(y: Ints, weights: Floats, size: int) -> tuple[Ints, Floats]:
    """Draw a stratified sample of the labelled rows. Return them, and how much each one counts."""
    labelled = np.flatnonzero(y != MISSING)
    if len(labelled) <= size:
        return labelled, weights[labelled]
    random, share = np.random.default_rng(0), size / len(labelled)
    chosen, counts_as = [], np.zeros(len(y))
    for k in range(int(y.max()) + 1):
        members = np.flatnonzero(y == k)
        wanted = max(round(share * len(members)), min(LEAST_OF_A_CLASS, len(members)))
        drawn = random.choice(members, wanted, replace=False)
        counts_as[drawn] = weights[drawn] * share * weights[members].sum() / weights[drawn].sum()
        chosen.append(drawn)
    rows = np.sort(np.concatenate(chosen))
    return rows, counts_as[rows]


def _maximised(log_odds: Floats, y: Ints, weights: Floats) -> tuple[Floats, Floats]:
    """Run L-BFGS-B. `log_odds` holds each factor's, by class and row, against the first class."""
    from scipy.optimize import minimize
    from threadpoolctl import threadpool_limits

    factors, others, rows = log_odds.shape
    shares, penalty = weights / weights.sum(), PENALTY / weights.sum()
    truth = (y == np.arange(1, others + 1)[:, None]) * shares
    # Each exponent is searched for in units of its own curvature, which takes far fewer steps.
    units = np.sqrt(np.einsum("fkn,fkn,n->f", log_odds, log_odds, shares) / others + 8 * penalty)
    flat = log_odds.reshape(factors, -1 if factors else others * rows)

    def loss_and_gradient(searched: Floats) -> tuple[float, Floats]:
        exponents, intercepts = searched[:factors] / units, searched[factors:]
        scores = (exponents @ flat).reshape(others, rows) + intercepts[:, None]
        top = np.maximum(scores.max(axis=0), 0)
        products = np.exp(scores - top)
        totals = products.sum(axis=0) + np.exp(-top)
        loss = shares @ (top + np.log(totals)) - np.vdot(truth, scores)
        errors = products * (shares / totals) - truth
        by_exponent = flat @ errors.ravel() + 2 * penalty * exponents
        gradient = np.concatenate([by_exponent / units, errors.sum(axis=1)])
        return float(loss + penalty * exponents @ exponents), gradient

    log_counts = np.log(np.bincount(y, weights))
    start = np.concatenate([np.zeros(factors), log_counts[1:] - log_counts[0]])
    bounds = [(0, None)] * factors + [(None, None)] * others
    options = {"maxiter": MOST_ITERATIONS, "ftol": 1e-9, "gtol": 1e-6, "maxcor": 50}
    with threadpool_limits(1):  # NumPy's and SciPy's BLAS threads would wait for each other
        found = minimize(
            loss_and_gradient, start, jac=True, method="L-BFGS-B", bounds=bounds, options=options
        ).x
    return found[:factors] / units, np.append(0, found[factors:])
