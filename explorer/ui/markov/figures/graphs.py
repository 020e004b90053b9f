"""A chain's state diagram, and its graphical model beside that of Naive Bayes."""

import math
from collections.abc import Mapping, Sequence
from itertools import pairwise

import numpy as np
from htpy import Element, Node, div, p

from explorer.figures import graphs, numbers
from explorer.figures.graphs import group
from explorer.locales import _
from explorer.models.core.ratio import Ratio
from explorer.models.markov.chain import MarkovChain
from explorer.tables.cells import Floats

# In pixels.
STATE_RADIUS = 25
MARGIN = 22
SPACING = 105  # of states in a row
LOOP = [(21, 13), (66, 32), (66, -32), (21, -13)]  # a step to the same state: outwards, sideways
LOOP_LABEL, LOOP_ROOM = 68, 74  # from the state's centre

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
    centres, outward = _in_a_row(len(shown)) if is_walk else _on_a_circle(len(shown))
    return _drawn([chain.states[state] for state in shown], weights, centres, outward)


def two_graphs() -> Element:
    markov_title = _("Markov chain: only the last symbol matters")
    symbols = [f"x{numbers.subscript(n)}" for n in (1, 2, 3, 4)]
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


def _on_a_circle(count: int) -> tuple[Floats, Floats]:
    """Return each state's centre, and the direction in which its loop points."""
    # Two states lie side by side. Of more, the first is at the bottom.
    first_angle = math.pi if count <= 2 else math.pi / 2
    angles = first_angle + 2 * math.pi * np.arange(count) / count
    outward = np.column_stack([np.cos(angles), np.sin(angles)])
    return (78 + 14 * max(0, count - 3) + 8 * (count > 3)) * outward, outward


def _in_a_row(count: int) -> tuple[Floats, Floats]:
    return np.outer(np.arange(count), [SPACING, 0.0]), np.tile([0.0, -1.0], (count, 1))


def _drawn(
    names: Sequence[str], weights: Mapping[tuple[int, int], str], centres: Floats, outward: Floats
) -> Element:
    """Draw the states, and an arrow for each step that has a weight."""
    extent = np.vstack([centres + outward * LOOP_ROOM, centres - 15, centres + 15])
    places = MARGIN - extent.min(axis=0) + centres
    label = _("The states, and the steps between them")

    edges = []
    captions = []
    for (i, j), weight in weights.items():
        if i == j:
            curve, middle = _loop(places[i], outward[i])
        else:
            curve, middle = graphs.arrow(places[i], places[j], bend=30, radius=STATE_RADIUS)
        edges.append(group(".edge")[curve])
        captions.append(graphs.caption(middle, weight, "weight"))
    states = [_state(at, name) for at, name in zip(places, names, strict=True)]
    width, height = np.ptp(extent, axis=0) + 2 * MARGIN
    return graphs.drawing(width, height, label, [edges, states, captions])


def _loop(at: Floats, outward: Floats) -> tuple[list[Node], Floats]:
    """Draw an arrow from a state back to itself, and give the place for its label."""
    sideways = graphs.perpendicular(outward)
    points = [at + out * outward + side * sideways for out, side in LOOP]
    return graphs.curved_arrow(points), at + LOOP_LABEL * outward


def _state(at: Floats, name: str) -> Element:
    room = 9 if name.isascii() else 4  # in characters
    short = name if len(name) <= room else name[: room - 1] + "…"
    look = "node state long" if len(short) > 0.7 * room else "node state"
    return graphs.node(at, short, name, look, STATE_RADIUS)


def _weight(ratio: Ratio) -> str:
    text = numbers.fraction(ratio)
    return text if len(text) <= 5 else f"{float(ratio.value):.3f}"
