"""TAN's fast path: variable elimination on a tree, for every row of a table at once.

On a tree, summing out the leaves first never makes a table larger than a node and its parent.
So one pass from the leaves to the root gives what `algebra.elimination` gives row by row.
"""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from fractions import Fraction
from functools import partial

import numpy as np

from explorer.models.algebra.ratio import log_shares, minding_undefined
from explorer.models.factors.conditional import ConditionalFactor
from explorer.tables.cells import Floats
from explorer.tables.column import MISSING, Bools, Ints

CELLS = 4_000_000  # of messages that are held at a time
BLOCK = 32_768  # rows scored at a time, few enough to stay in the processor's cache


@dataclass(frozen=True, eq=False)
class Branch:
    """A node of a tree. The root has a parent of one value, which is always known."""

    name: str
    parent: str | None
    logs: Floats  # by class, the parent's value, its own


def eliminate_on_tree(
    graph: Sequence[ConditionalFactor], x: Mapping[str, Ints], alpha: Fraction
) -> Floats:
    """Return log p(x|y), with classes in rows. `graph` lists each child before its parent."""
    branches = []
    for factor in graph:
        counts = factor.counts if factor.parents else factor.counts[:, None]
        parent = next(iter(factor.parents), None)
        branches.append(Branch(factor.name, parent, log_shares(counts, alpha)))
    score = partial(_in_blocks, branches, x)
    has_undefined = any(np.isnan(branch.logs).any() for branch in branches)
    return minding_undefined(score) if has_undefined else score(0)


def _in_blocks(branches: Sequence[Branch], x: Mapping[str, Ints], undefined: float) -> Floats:
    branches = [
        Branch(branch.name, branch.parent, np.where(np.isnan(branch.logs), undefined, branch.logs))
        for branch in branches
    ]
    classes, rows = len(branches[0].logs), len(x[branches[0].name])
    values = sum(branch.logs.shape[2] for branch in branches)
    block = min(BLOCK, CELLS // (classes * values) + 1)
    logs = np.zeros((classes, rows))
    for start in range(0, rows, block):
        part = slice(start, start + block)
        _pass_up(branches, {name: codes[part] for name, codes in x.items()}, logs[:, part])
    return logs


def _pass_up(branches: Sequence[Branch], x: Mapping[str, Ints], total: Floats) -> None:
    """Add each node's log probability to `total`, from the leaves to the root.

    An unknown node collects its children's messages, and is then summed out.
    """
    classes, rows = total.shape
    beliefs: dict[str, Floats] = {}  # by class, row and value: log p(what is known below | value)
    needed: dict[str, Bools] = {}  # rows in which something below is known
    for branch in branches:
        codes = x[branch.name]
        above = x[branch.parent] if branch.parent else np.zeros(rows, int)
        known, known_above = codes != MISSING, above != MISSING
        cells = above * branch.logs.shape[2] + codes  # meaningless where either is missing
        direct = branch.logs.reshape(classes, -1).take(cells, 1, mode="clip")
        if known.all() and known_above.all():
            total += direct
            continue
        total += np.where(known & known_above, direct, 0)
        hidden = needed.pop(branch.name, np.zeros(rows, bool))
        messages = np.zeros((classes, 0, branch.logs.shape[1]))
        if hidden.any():
            messages = _summed(beliefs.pop(branch.name)[:, hidden], branch.logs)
        settled = known_above[hidden]
        total[:, hidden & known_above] += messages[:, settled, above[hidden & known_above]]
        passed = (known | hidden) & ~known_above
        if branch.parent and passed.any():
            if branch.parent not in beliefs:
                beliefs[branch.parent] = np.zeros((classes, rows, branch.logs.shape[1]))
            belief = beliefs[branch.parent]
            belief[:, known & passed] += branch.logs[:, :, codes[known & passed]].transpose(0, 2, 1)
            belief[:, hidden & passed] += messages[:, ~settled]
            needed[branch.parent] = needed.get(branch.parent, passed) | passed


def _summed(belief: Floats, logs: Floats) -> Floats:
    """Sum a node out. The result is by class, row and the parent's value."""
    top = belief.max(axis=2, keepdims=True)
    top[np.isinf(top)] = 0
    with np.errstate(divide="ignore"):
        summed: Floats = np.log(np.exp(belief - top) @ np.exp(logs).transpose(0, 2, 1)) + top
    return summed
