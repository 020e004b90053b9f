"""Place a directed acyclic graph in rows, so that every edge runs down and through no node."""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import accumulate, pairwise
from statistics import fmean

# In pixels.
LANE = 2  # the width of the lane that a long edge takes through a row
ACROSS, DOWN = 20, 40  # the gaps
MOST_IN_A_ROW = 4
LARGE = 16  # nodes, from which a graph is panned and zoomed, and so may be wider than the page

Item = tuple[int, int]  # a node and a row: the node itself in its own row, and its lane below
Point = tuple[float, float]


@dataclass(frozen=True)
class Layout:
    width: float
    height: float
    tops: list[Point]  # the middle of each node's top side
    routes: dict[tuple[int, int], list[Point]]  # by parent and child: the ends of each curve


def laid_out(
    parents: Sequence[Sequence[int]], node_widths: Sequence[int], heights: Sequence[float]
) -> Layout:
    is_large = len(parents) >= LARGE
    row_of = _wide_rows(parents) if is_large else _rows(parents, MOST_IN_A_ROW)
    chains = {
        (parent, child): [(parent, r) for r in range(row_of[parent], row_of[child])]
        + [(child, row_of[child])]
        for child, its_parents in enumerate(parents)
        for parent in its_parents
    }
    links = list(dict.fromkeys(link for chain in chains.values() for link in pairwise(chain)))
    widths = {item: LANE for link in links for item in link}
    widths |= {(i, row): node_widths[i] for i, row in row_of.items()}
    rows = [
        sorted(item for item in widths if item[1] == r) for r in range(max(row_of.values()) + 1)
    ]
    x = _x_positions(rows, links, widths, rounds=6 if is_large else 1)
    tallest = [max(heights[i] for i in row_of if row_of[i] == r) for r in range(len(rows))]
    y = list(accumulate((height + DOWN for height in tallest), initial=0.0))

    def route(parent: int, child: int) -> list[Point]:
        first, *lanes, last = chains[parent, child]
        points = [(x[first], y[first[1]] + heights[parent])]
        points += [(x[first], y[first[1] + 1] - DOWN)]
        for lane in lanes:
            points += [(x[lane], y[lane[1]]), (x[lane], y[lane[1] + 1] - DOWN)]
        # Each edge arrives at a place of its own, in the order in which they come.
        arriving = sorted(parents[child], key=lambda other: x[chains[other, child][-2]])
        share = (arriving.index(parent) + 1) / (len(arriving) + 1)
        return [*points, (x[last] + widths[last] * (share - 0.5), y[last[1]])]

    tops = [(x[i, row_of[i]], y[row_of[i]]) for i in range(len(parents))]
    width = max(x[item] + widths[item] / 2 for item in x)
    return Layout(width, y[-1] - DOWN, tops, {edge: route(*edge) for edge in chains})


def _rows(parents: Sequence[Sequence[int]], most: int) -> dict[int, int]:
    """Put each node in the first row below its parents that has room."""
    row_of: dict[int, int] = {}
    while len(row_of) < len(parents):
        waiting = (i for i in range(len(parents)) if i not in row_of)
        node = next(i for i in waiting if all(parent in row_of for parent in parents[i]))
        row = max((row_of[parent] + 1 for parent in parents[node]), default=0)
        while list(row_of.values()).count(row) >= most:
            row += 1
        row_of[node] = row
    return row_of


def _wide_rows(parents: Sequence[Sequence[int]]) -> dict[int, int]:
    """Put each node in a layer that keeps its edges short, and wrap the layers that are long."""
    layer_of = _rows(parents, len(parents))
    for node in reversed(layer_of):  # children come first
        below = [layer_of[child] for child, above in enumerate(parents) if node in above]
        if below and len(below) >= len(parents[node]):
            layer_of[node] = min(below) - 1
    most = math.ceil(1.3 * math.sqrt(len(parents)))
    rows: list[list[int]] = []
    for layer in sorted(set(layer_of.values())):
        nodes = [node for node in layer_of if layer_of[node] == layer]
        length = math.ceil(len(nodes) / math.ceil(len(nodes) / most))
        rows += [nodes[start : start + length] for start in range(0, len(nodes), length)]
    return {node: r for r, row in enumerate(rows) for node in row}


def _x_positions(
    rows: list[list[Item]], links: list[tuple[Item, Item]], widths: dict[Item, int], rounds: int
) -> dict[Item, float]:
    """Place items by the barycentre method: each moves toward the items it is linked to."""
    room = max(sum(widths[item] + ACROSS for item in row) - ACROSS for row in rows)
    above: dict[Item, list[Item]] = {item: [] for item in widths}
    below: dict[Item, list[Item]] = {item: [] for item in widths}
    for upper, lower in links:
        above[lower].append(upper)
        below[upper].append(lower)
    x: dict[Item, float] = dict.fromkeys(widths, room / 2)
    for neighbours, sweep in [(above, rows), *[(below, rows[::-1]), (above, rows)] * rounds]:
        for row in sweep:
            wanted = {item: fmean(x[other] for other in neighbours[item] or [item]) for item in row}
            row.sort(key=lambda item: round(wanted[item], 6))
            placed = _packed([wanted[item] for item in row], [widths[item] for item in row], room)
            x.update(zip(row, placed, strict=True))
    return x


def _packed(wanted: list[float], widths: list[int], room: float) -> list[float]:
    """Place a row's items as near the wanted places as the gaps allow (isotonic regression)."""
    ends = list(accumulate(width + ACROSS for width in widths))
    tight = [end - ACROSS - width / 2 for end, width in zip(ends, widths, strict=True)]
    pools: list[list[float]] = []  # of shifts from those tightest places
    for place, least in zip(wanted, tight, strict=True):
        pools.append([place - least])
        while len(pools) > 1 and fmean(pools[-2]) > fmean(pools[-1]):
            pools[-2:] = [pools[-2] + pools[-1]]
    spare = room - (ends[-1] - ACROSS)
    shifts = [min(max(fmean(pool), 0), spare) for pool in pools for _ in pool]
    return [least + shift for least, shift in zip(tight, shifts, strict=True)]
