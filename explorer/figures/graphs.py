"""Directed graphs, as SVG."""

import json
import math
from collections.abc import Collection, Sequence
from itertools import pairwise

import numpy as np
from htpy import Element, Node

from explorer.figures.curves import polygon, svg
from explorer.models.network import Edge, all_edges
from explorer.tables.cells import Floats

circle, group, path, text, title = map(Element, ["circle", "g", "path", "text", "title"])

RADIUS = 21
MOST_STATES = 7


def _xy(point: Floats) -> str:
    return f"{point[0]:.1f},{point[1]:.1f}"


def _towards(start: Floats, end: Floats) -> Floats:
    return np.asarray((end - start) / np.linalg.norm(end - start), float)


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
    side = np.array([-along[1], along[0]]) * 4.5
    head = " ".join(map(_xy, [tip, tip - 10 * along + side, tip - 10 * along - side]))
    d = f"M{_xy(points[0])} {'Q' if len(points) == 3 else 'C'}{' '.join(map(_xy, points[1:]))}"
    return [path(".hit", d=d), path(d=d), polygon(points=head)]


def _arrow(
    start: Floats, end: Floats, bend: float = 0, radius: float = RADIUS
) -> tuple[list[Node], Floats]:
    """From rim to rim, bent to one side; and the middle of it."""
    along = _towards(start, end)
    control = (start + end) / 2 + np.array([along[1], -along[0]]) * bend
    first, last = (at + _towards(at, control) * radius for at in (start, end))
    return _curve([first, control, last]), (first + last) / 4 + control / 2


def _drawing(width: float, height: float, label: str, parts: Node) -> Element:
    frame = {"viewBox": f"0 0 {width:.0f} {height:.0f}", "style": f"max-width:{width:.0f}px"}
    return svg(".graph", frame, role="img", aria_label=label)[parts]


def feature_graph(
    symbols: dict[str, str], edges: Collection[Edge], label: str, editable: bool = True
) -> Element:
    """The class above its features. An absent edge is drawn faintly, so that it can be chosen."""
    step = 110 if len(symbols) <= 4 and editable else 68
    places = {name: np.array([step * (j + 0.5), 108.0]) for j, name in enumerate(symbols)}
    width, parts = step * len(symbols), list[Node]()
    top = np.array([width / 2, 24.0])
    for parent, child in all_edges(list(symbols)) if editable else ():
        span = abs(places[parent][0] - places[child][0]) / step
        curve, _ = _arrow(places[parent], places[child], 0 if span == 1 else 22 + 24 * span)
        action = {"data-action": json.dumps(["edge", parent, child])}
        parts.append(
            group(action, class_="edge " + ("on" if (parent, child) in edges else "off"))[curve]
        )
    parts += [group(".edge")[_arrow(top, at)[0]] for at in places.values()]
    parts += [
        _node(top, "y", look="node class"),
        *(_node(at, symbols[n], n) for n, at in places.items()),
    ]
    below = 12 * len(symbols) if len(symbols) > 2 and editable else 0
    return _drawing(width, 134 + below, label, parts)


def chain_graph(symbols: Sequence[str], label: str) -> Element:
    places = [np.array([72 * j + 24.0, 67]) for j in range(len(symbols))]
    arrows = [group(".edge")[_arrow(a, b)[0]] for a, b in pairwise(places)]
    nodes = [_node(at, symbol) for at, symbol in zip(places, symbols, strict=True)]
    return _drawing(72 * len(symbols) - 24, 134, label, [arrows, nodes])


def state_graph(names: Sequence[str], weights: dict[tuple[int, int], str], label: str) -> Element:
    """States on a circle, with an arrow for each possible step."""
    radius, reach = 25, 78 + 11 * max(0, len(names) - 3) * 2
    angles = [math.pi * (1 + 2 * s / len(names) - (len(names) > 2) / 2) for s in range(len(names))]
    outward = [np.array([math.cos(angle), math.sin(angle)]) for angle in angles]
    extent = np.array([out * (reach + 74) for out in outward] + [[-60, -50], [60, 50]])
    centre = 22 - extent.min(axis=0)
    places, parts, labels = [centre + out * reach for out in outward], list[Node](), []
    for (a, b), weight in weights.items():
        if a == b:
            out, side = outward[a], np.array([-outward[a][1], outward[a][0]])
            offsets = [
                21 * out + 13 * side,
                66 * out + 32 * side,
                66 * out - 32 * side,
                21 * out - 13 * side,
            ]
            curve, middle = _curve([places[a] + offset for offset in offsets]), places[a] + 68 * out
        else:
            curve, middle = _arrow(places[a], places[b], 30, radius)
        parts.append(group(".edge")[curve])
        labels.append(_label(middle, weight, "weight"))
    for at, name in zip(places, names, strict=True):
        most = 9 if name.isascii() else 4
        short = name if len(name) <= most else name[: most - 1] + "…"
        parts.append(
            _node(at, short, name, "node state" + " long" * (len(short) > most * 0.7), radius)
        )
    return _drawing(np.ptp(extent[:, 0]) + 44, np.ptp(extent[:, 1]) + 44, label, [parts, labels])
