"""The communicating classes of a chain: the groups of states that can reach each other."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from explorer.models.markov import equilibrium


@dataclass(frozen=True)
class CommunicatingClass:
    states: tuple[str, ...]
    is_closed: bool  # never left, so that its states are recurrent. Otherwise they are transient
    period: int | None  # None for a lone state that the chain cannot return to


def communicating_classes(
    names: Sequence[str], matrix: equilibrium.Matrix
) -> list[CommunicatingClass]:
    """Classify the states. One with no way out counts as absorbing."""
    possible = equilibrium.staying_at_dead_ends(matrix != 0)
    found = []
    for group, is_closed in equilibrium.components(possible):
        period = equilibrium.period(possible[np.ix_(group, group)])
        found.append(CommunicatingClass(tuple(names[i] for i in group), is_closed, period or None))
    return found
