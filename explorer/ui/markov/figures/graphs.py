"""A chain's state diagram, and its graphical model beside that of Naive Bayes."""

import math
import textwrap
from collections.abc import Mapping, Sequence
from itertools import pairwise

import numpy as np
from htpy import Element, Node, div, p

from explorer.figures import graphs, numbers
from explorer.figures.cells import text_width
from explorer.figures.graphs import LINE_HEIGHT, group
from explorer.locales import _
from explorer.models.algebra.ratio import Ratio
from explorer.models.core.notation import subscript
from explorer.models.markov.chain import MarkovChain
from explorer.tables.cells import Floats

# In pixels.
LEAST_RADIUS = 25  # of a state, which grows to hold the longest name
LETTER = 7  # the width of an average one
MARGIN = 22
GAP = 55  # between states in a row
LOOP_ANGLE = 0.55  # radians to either side, at which a step to the same state meets the rim
LOOP_REACH, LOOP_SPREAD = 41, 32  # of its control points: beyond the rim, and sideways
LOOP_LABEL, LOOP_ROOM = 43, 49  # beyond the rim

LINE_LENGTH, MOST_LINES = 11, 3  # of a name
MOST_LABELLED = 4  # states; with more, the arrows' labels would lie on each other
MOST_IN_A_ROW = 7


def state_graph(chain: MarkovChain, shown: Sequence[int]) -> Element:
    steps = {
        (i, j): ratio
        for i, source in enumerate(shown)
        for j, target in enumerate(shown)
        if (ratio := chain.step((source,), target)).numerator
    }
    is_walk = 3 < len(shown) <= MOST_IN_A_ROW and all(abs(i - j) < 2 for i, j in steps)
    is_ring = all(abs(i - j) in (0, 1, len(shown) - 1) for i, j in steps)
    labelled = is_ring or len(shown) <= MOST_LABELLED
    weights = {step: _weight(ratio) if labelled else "" for step, ratio in steps.items()}
    names = [chain.states[state] for state in shown]
    radius = max(LEAST_RADIUS, *map(_radius_for, names))
    centres, outward = (_in_a_row if is_walk else _on_a_circle)(len(shown), radius)
    return _drawn(names, weights, centres, outward, radius)


def two_graphs() -> Element:
    markov_title = _("Markov chain: only the last state matters")
    symbols = [f"x{subscript(n)}" for n in (1, 2, 3, 4)]
    markov = _chain_graph(symbols, markov_title)

    naive_title = _("Naive Bayes: only the class matters")
    features = {symbol: symbol for symbol in ("x¹", "x²", "x³")}
    naive = graphs.feature_graph(features, (), naive_title, editable=False)

    return div(".pair")[
        div[p(".aside")[markov_title], markov],
        div[p(".aside")[naive_title], naive],
    ]


def _chain_graph(symbols: Sequence[str], label: str) -> Element:
    places = [np.array([72 * j + 24.0, 67]) for j in range(len(symbols))]
    edges = [graphs.edge(start, end) for start, end in pairwise(places)]
    nodes = [graphs.node(at, symbol) for at, symbol in zip(places, symbols, strict=True)]
    return graphs.drawing(72 * len(symbols) - 24, 134, label, [edges, nodes])


def _on_a_circle(count: int, radius: int) -> tuple[Floats, Floats]:
    """Return each state's centre, and the direction in which its loop points."""
    # Two states lie side by side. Of more, the first is at the bottom.
    first_angle = math.pi if count <= 2 else math.pi / 2
    angles = first_angle + 2 * math.pi * np.arange(count) / count
    outward = np.column_stack([np.cos(angles), np.sin(angles)])
    return (48 + 1.2 * radius + 14 * max(0, count - 3) + 8 * (count > 3)) * outward, outward


def _in_a_row(count: int, radius: int) -> tuple[Floats, Floats]:
    return np.outer(np.arange(count), [2 * radius + GAP, 0.0]), np.tile([0.0, -1.0], (count, 1))


def _drawn(
    names: Sequence[str],
    weights: Mapping[tuple[int, int], str],
    centres: Floats,
    outward: Floats,
    radius: int,
) -> Element:
    """Draw the states, and an arrow for each step that has a weight."""
    rim = radius - 10  # the margin holds the rest
    extent = np.vstack([centres + outward * (radius + LOOP_ROOM), centres - rim, centres + rim])
    places = MARGIN - extent.min(axis=0) + centres
    label = _("State diagram")

    edges = []
    captions = []
    for (i, j), weight in weights.items():
        if i == j:
            curve, middle = _loop(places[i], outward[i], radius)
        else:
            curve, middle = graphs.arrow(places[i], places[j], bend=30, radius=radius)
        edges.append(group(".edge")[curve])
        captions.append(graphs.caption(middle, weight, "weight"))
    states = [
        graphs.node(at, "\n".join(_lines(name)), name, "node state", radius)
        for at, name in zip(places, names, strict=True)
    ]
    width, height = np.ptp(extent, axis=0) + 2 * MARGIN
    return graphs.drawing(width, height, label, [edges, states, captions])


def _loop(at: Floats, outward: Floats, radius: int) -> tuple[list[Node], Floats]:
    """Draw an arrow from a state back to itself, and give the place for its label."""
    sideways = graphs.perpendicular(outward)
    half = [
        (radius * math.cos(LOOP_ANGLE), radius * math.sin(LOOP_ANGLE)),
        (radius + LOOP_REACH, LOOP_SPREAD),
    ]
    offsets = [*half, *((out, -side) for out, side in reversed(half))]
    points = [at + out * outward + side * sideways for out, side in offsets]
    return graphs.curved_arrow(points), at + (radius + LOOP_LABEL) * outward


def _lines(name: str) -> list[str]:
    """Break a name into short lines, between words where it has any."""
    is_wide = text_width(name) > len(name)
    longest_word = max(map(len, name.split()), default=0)
    room = 4 if is_wide else min(max(longest_word, 7, math.ceil(len(name) / 2)), LINE_LENGTH)
    lines = textwrap.wrap(name, room) or [name]
    if len(lines) > MOST_LINES:
        return [*lines[: MOST_LINES - 1], lines[MOST_LINES - 1][: room - 1] + "…"]
    return lines


def _radius_for(name: str) -> int:
    lines = _lines(name)
    middle = (len(lines) - 1) / 2
    corners = (
        math.hypot(text_width(line) * LETTER / 2, (abs(n - middle) + 0.4) * LINE_HEIGHT)
        for n, line in enumerate(lines)
    )
    return math.ceil(max(corners)) + 3


def _weight(ratio: Ratio) -> str:
    text = numbers.fraction(ratio)
    return text if len(text) <= 5 else f"{float(ratio.value):.3f}"
