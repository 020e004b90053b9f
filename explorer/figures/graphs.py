"""Directed graphs, as SVG."""

from collections.abc import Collection, Sequence

import numpy as np
from htpy import Element, Node

from explorer.figures.actions import handing
from explorer.figures.curves import polygon, svg
from explorer.models.networks.graphs import Edge, all_edges
from explorer.tables.cells import Floats

circle, group, path, text, title = map(Element, ["circle", "g", "path", "text", "title"])

# In pixels.
RADIUS = 21
LINE_HEIGHT = 15
HEAD_LENGTH, HEAD_WIDTH = 10, 9


def feature_graph(
    symbols: dict[str, str], edges: Collection[Edge], label: str, editable: bool = True
) -> Element:
    """Draw the class above its features. An absent edge is faint, so that it can be chosen."""
    spacing = 110 if len(symbols) <= 4 and editable else 68
    places = {name: np.array([spacing * (j + 0.5), 108.0]) for j, name in enumerate(symbols)}
    width = spacing * len(symbols)
    class_place = np.array([width / 2, 24.0])

    def choosable(parent: str, child: str) -> Element:
        places_apart = abs(places[parent][0] - places[child][0]) / spacing
        bend = 0 if places_apart == 1 else 22 + 24 * places_apart  # under the nodes between
        look = "edge on" if (parent, child) in edges else "edge off"
        curve, _ = arrow(places[parent], places[child], bend)
        return group(handing("edge", parent, child), class_=look)[curve]

    parts: list[Node] = [
        editable and [choosable(parent, child) for parent, child in all_edges(list(symbols))],
        [edge(class_place, at) for at in places.values()],
        node(class_place, "y", look="node class"),
        [node(at, symbols[name], name) for name, at in places.items()],
    ]
    room_for_bends = 12 * len(symbols) if len(symbols) > 2 and editable else 0
    return drawing(width, 134 + room_for_bends, label, parts)


def drawing(width: float, height: float, label: str, parts: Node) -> Element:
    # The width is in rem, of 15 px, so that it grows with the type when presenting.
    frame = {"viewBox": f"0 0 {width:.0f} {height:.0f}", "style": f"max-width:{width / 15:.1f}rem"}
    return svg(".graph", frame, role="img", aria_label=label)[parts]


def node(
    at: Floats, symbol: str, name: str = "", look: str = "node", radius: float = RADIUS
) -> Element:
    """Draw a ring around a symbol, which may have several lines."""
    ring = circle(cx=f"{at[0]:.1f}", cy=f"{at[1]:.1f}", r=f"{radius:g}")
    lines = symbol.split("\n")
    drops = (np.arange(len(lines)) - (len(lines) - 1) / 2) * LINE_HEIGHT
    captions = [caption(at + np.array([0, y]), x) for y, x in zip(drops, lines, strict=True)]
    return group(class_=look)[title[name or symbol], ring, captions]


def caption(at: Floats, words: str, look: str = "") -> Element:
    return text(class_=look or None, x=f"{at[0]:.1f}", y=f"{at[1]:.1f}")[words]


def edge(start: Floats, end: Floats) -> Element:
    curve, _ = arrow(start, end)
    return group(".edge")[curve]


def arrow(
    start: Floats, end: Floats, bend: float = 0, radius: float = RADIUS
) -> tuple[list[Node], Floats]:
    """Draw an arrow from one node's rim to another's, bent to one side, and give its middle."""
    control = (start + end) / 2 - bend * perpendicular(_direction(start, end))
    tail = start + _direction(start, control) * radius
    tip = end + _direction(end, control) * radius
    middle = (tail + tip) / 4 + control / 2
    return curved_arrow([tail, control, tip]), middle


def curved_arrow(points: Sequence[Floats]) -> list[Node]:
    """Draw a Bézier curve of three or four points, with an arrowhead at its end."""
    tip = points[-1]
    heading = _direction(points[-2], tip)
    base = tip - HEAD_LENGTH * heading
    side = HEAD_WIDTH / 2 * perpendicular(heading)
    head = _coordinates(tip, base + side, base - side)
    command = "Q" if len(points) == 3 else "C"  # quadratic or cubic
    curve = f"M{_coordinates(points[0])} {command}{_coordinates(*points[1:])}"
    return [path(".hit", d=curve), path(d=curve), polygon(points=head)]


def perpendicular(direction: Floats) -> Floats:
    return np.array([-direction[1], direction[0]])


def _direction(start: Floats, end: Floats) -> Floats:
    return np.asarray((end - start) / np.linalg.norm(end - start), float)


def _coordinates(*points: Floats) -> str:
    return " ".join(f"{x:.1f},{y:.1f}" for x, y in points)
