"""From each class's score to a decision. Every model and every page decides here."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

from explorer.tables.cells import Floats
from explorer.tables.column import Bools, Ints

NO_ANSWER, TIE = -1, -2  # in place of a predicted class
ROUNDING = 1e-11  # logarithms this close differ by rounding alone


def winners(scores: NDArray[Any]) -> Bools:
    """Mark the classes with the largest product: several on a tie, none when all are zero.

    Classes are in rows. A score is an exact product, as a Fraction, or else its logarithm.
    """
    top = scores.max(axis=0)
    if scores.dtype == object:
        return np.asarray((scores == top) & (top > 0), bool)
    return np.asarray((scores >= top - ROUNDING) & np.isfinite(top), bool)


def decide(log_joint: Floats) -> Ints:
    """Return the one winning class of each column, or else TIE or NO_ANSWER."""
    decided = np.full(log_joint.shape[1], NO_ANSWER)
    for k, wins in enumerate(winners(log_joint)):
        outcome = np.where(decided == NO_ANSWER, k, TIE)
        decided = np.where(wins, outcome, decided)
    return decided


def misses(log_joint: Floats, y: Ints) -> Bools:
    """Mark the columns that are not decided as their true class. A tie is a miss."""
    return np.asarray(decide(log_joint) != y, bool)
