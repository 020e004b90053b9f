"""Turn the classes' scores into a decision. Every model and every page decides here."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

from explorer.models.core.losses import Losses
from explorer.tables.cells import Floats
from explorer.tables.column import Bools, Ints

NO_ANSWER, TIE = -1, -2  # in place of a predicted class
ROUNDING = 1e-11  # logarithms this close differ by rounding alone


def winners(scores: NDArray[Any], losses: Losses | None = None) -> Bools:
    """Mark the classes with the largest product: several on a tie, none when all are zero.

    Classes are in rows. A score is an exact product, as a Fraction, or else its logarithm.
    With losses, the rows of the result are actions, and those of least risk are marked.
    """
    top = scores.max(axis=0)
    is_exact = scores.dtype == object
    answered = top > 0 if is_exact else np.isfinite(top)
    if losses is None:
        best = scores == top if is_exact else scores >= top - ROUNDING
    elif is_exact:
        risks = np.array(losses.costs, object) @ scores
        best = risks == risks.min(axis=0)
    else:
        with np.errstate(invalid="ignore"):
            products = np.exp(scores - top)
        risks = losses.matrix @ products
        best = risks - risks.min(axis=0) <= ROUNDING * (abs(losses.matrix) @ products)
    return np.asarray(best & answered, bool)


def decide(log_joint: Floats, losses: Losses | None = None) -> Ints:
    """Return the one winning class or action of each column, or else TIE or NO_ANSWER."""
    decided = np.full(log_joint.shape[1], NO_ANSWER)
    for k, wins in enumerate(winners(log_joint, losses)):
        outcome = np.where(decided == NO_ANSWER, k, TIE)
        decided = np.where(wins, outcome, decided)
    return decided


def misses(log_joint: Floats, y: Ints) -> Bools:
    """Mark the queries whose decision is not their true class. A tie counts as a miss."""
    return np.asarray(decide(log_joint) != y, bool)
