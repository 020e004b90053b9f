"""Directed graphs, as SVG."""

import math
from collections.abc import Collection, Sequence
from itertools import pairwise

import numpy as np
from htpy import Element, Node

from explorer.figures.actions import handing
from explorer.figures.curves import polygon, svg
from explorer.models.networks.network import Edge, all_edges
from explorer.tables.cells import Floats

circle, group, path, text, title = map(Element, ["circle", "g", "path", "text", "title"])

# In pixels.
RADIUS, STATE_RADIUS = 21, 25
HEAD_LENGTH, HEAD_WIDTH = 10, 9
MARGIN = 22
LOOP = [(21, 13), (66, 32), (66, -32), (21, -13)]  # a step to the same state: outwards, sideways
LOOP_LABEL, LOOP_ROOM = 68, 74  # from the state's centre

MOST_STATES = 7


def _xy(point: Floats) -> str:
    return f"{point[0]:.1f},{point[1]:.1f}"


def _towards(start: Floats, end: Floats) -> Floats:
    return np.asarray((end - start) / np.linalg.norm(end - start), float)


def _across(direction: Floats) -> Floats:
    return np.array([-direction[1], direction[0]])


def _label(at: Floats, words: str, look: str = "") -> Element:
    return text(class_=look or None, x=f"{at[0]:.1f}", y=f"{at[1]:.1f}")[words]


def _node(
    at: Floats, symbol: str, name: str = "", look: str = "node", radius: float = RADIUS
) -> Element:
    ring = circle(cx=f"{at[0]:.1f}", cy=f"{at[1]:.1f}", r=str(radius))
    return group(class_=look)[title[name or symbol], ring, _label(at, symbol)]


def _curve(points: Sequence[Floats]) -> list[Node]:
    """A Bézier curve with an arrowhead at its end."""
    tip, along = points[-1], _towards(points[-2], points[-1])
    base, side = tip - HEAD_LENGTH * along, HEAD_WIDTH / 2 * _across(along)
    head = " ".join(map(_xy, [tip, base + side, base - side]))
    d = f"M{_xy(points[0])} {'Q' if len(points) == 3 else 'C'}{' '.join(map(_xy, points[1:]))}"
    return [path(".hit", d=d), path(d=d), polygon(points=head)]


def _arrow(
    start: Floats, end: Floats, bend: float = 0, radius: float = RADIUS
) -> tuple[list[Node], Floats]:
    """From rim to rim, bent to one side; and the middle of it."""
    control = (start + end) / 2 - bend * _across(_towards(start, end))
    first, last = (at + _towards(at, control) * radius for at in (start, end))
    return _curve([first, control, last]), (first + last) / 4 + control / 2


def _loop(at: Floats, outward: Floats) -> tuple[list[Node], Floats]:
    """From a node back to itself; and the place for its label."""
    points = [at + out * outward + side * _across(outward) for out, side in LOOP]
    return _curve(points), at + LOOP_LABEL * outward


def _drawing(width: float, height: float, label: str, parts: Node) -> Element:
    # In rem, of 15 px, so that it grows with the type when presenting.
    frame = {"viewBox": f"0 0 {width:.0f} {height:.0f}", "style": f"max-width:{width / 15:.1f}rem"}
    return svg(".graph", frame, role="img", aria_label=label)[parts]


def feature_graph(
    symbols: dict[str, str], edges: Collection[Edge], label: str, editable: bool = True
) -> Element:
    """The class above its features. An absent edge is drawn faintly, so that it can be chosen."""
    step = 110 if len(symbols) <= 4 and editable else 68
    places = {name: np.array([step * (j + 0.5), 108.0]) for j, name in enumerate(symbols)}
    width = step * len(symbols)
    top = np.array([width / 2, 24.0])

    def choosable(parent: str, child: str) -> Element:
        span = abs(places[parent][0] - places[child][0]) / step
        bend = 0 if span == 1 else 22 + 24 * span  # under the nodes between
        look = "edge on" if (parent, child) in edges else "edge off"
        curve, _ = _arrow(places[parent], places[child], bend)
        return group(handing("edge", parent, child), class_=look)[curve]

    parts: list[Node] = [
        editable and [choosable(*edge) for edge in all_edges(list(symbols))],
        [group(".edge")[_arrow(top, at)[0]] for at in places.values()],
        _node(top, "y", look="node class"),
        [_node(at, symbols[name], name) for name, at in places.items()],
    ]
    room_for_bends = 12 * len(symbols) if len(symbols) > 2 and editable else 0
    return _drawing(width, 134 + room_for_bends, label, parts)


def chain_graph(symbols: Sequence[str], label: str) -> Element:
    places = [np.array([72 * j + 24.0, 67]) for j in range(len(symbols))]
    arrows = [group(".edge")[_arrow(a, b)[0]] for a, b in pairwise(places)]
    nodes = [_node(at, symbol) for at, symbol in zip(places, symbols, strict=True)]
    return _drawing(72 * len(symbols) - 24, 134, label, [arrows, nodes])


def state_graph(names: Sequence[str], weights: dict[tuple[int, int], str], label: str) -> Element:
    """States on a circle, with an arrow for each possible step."""
    count = len(names)
    first = math.pi if count <= 2 else math.pi / 2  # two lie side by side; of more, one is below
    angles = first + 2 * math.pi * np.arange(count) / count
    outward = np.column_stack([np.cos(angles), np.sin(angles)])
    ring = 78 + 22 * max(0, count - 3)
    extent = np.vstack([outward * (ring + LOOP_ROOM), [[-60, -50], [60, 50]]])
    places = MARGIN - extent.min(axis=0) + ring * outward

    def step(a: int, b: int) -> tuple[list[Node], Floats]:
        if a == b:
            return _loop(places[a], outward[a])
        return _arrow(places[a], places[b], bend=30, radius=STATE_RADIUS)

    steps = [(*step(a, b), weight) for (a, b), weight in weights.items()]
    parts = [
        [group(".edge")[curve] for curve, _, _ in steps],
        [_state(at, name) for at, name in zip(places, names, strict=True)],
        [_label(middle, weight, "weight") for _, middle, weight in steps],
    ]
    width, height = np.ptp(extent, axis=0) + 2 * MARGIN
    return _drawing(width, height, label, parts)


def _state(at: Floats, name: str) -> Element:
    most = 9 if name.isascii() else 4  # characters that fit
    short = name if len(name) <= most else name[: most - 1] + "…"
    look = "node state long" if len(short) > 0.7 * most else "node state"
    return _node(at, short, name, look, STATE_RADIUS)
