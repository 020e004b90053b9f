"""Count a network's free parameters, and those of the full joint table that it stands for."""

import math
from collections.abc import Mapping, Sequence

Names = Mapping[str, Sequence[str]]  # by node: its values, or its parents


def by_node(values: Names, parents: Names) -> dict[str, int]:
    """Count each table's free cells. The last of a row is what the others leave."""
    return {
        name: (len(values[name]) - 1) * math.prod(len(values[parent]) for parent in parents[name])
        for name in values
    }


def of_full_joint(values: Names) -> int:
    return math.prod(map(len, values.values())) - 1
