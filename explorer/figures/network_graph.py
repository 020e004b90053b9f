"""A network as SVG: a box for each node, with a bar for each of its values."""

import math
from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass, field
from itertools import accumulate, pairwise

from htpy import Element, Node, div

from explorer.figures import numbers
from explorer.figures.actions import handing
from explorer.figures.cells import text_width
from explorer.figures.curves import polygon, svg
from explorer.figures.graphs import group, path, text, title
from explorer.figures.network_layout import LARGE, Layout, Point, laid_out
from explorer.locales import _
from explorer.models.core.answer import Number
from explorer.models.networks.beliefs import Distributions
from explorer.models.networks.graphs import Edge
from explorer.models.networks.typed import TypedNetwork

rect = Element("rect")

# In pixels.
HEAD, LINE, MARGIN, HANDLE = 27, 24, 3, 28
ARROW = 9
NARROWEST, WIDEST = 150, 290  # of a node, which grows to hold its name and its values
SMALLEST = 64  # the width of a node in an outline
PADDING, FIGURE = 9, 50  # beside the words, and the room for a percentage
LETTER = 7  # the width of an average small letter


@dataclass(frozen=True)
class GraphView:
    """What is shown on a graph, and what can be clicked."""

    shares: Distributions | None = None  # None leaves out the values, and a node without has "?"
    evidence: Mapping[str, int] = field(default_factory=dict)
    looks: Mapping[str, str] = field(default_factory=dict)  # a CSS class, by node
    tags: Mapping[str, str] = field(default_factory=dict)  # a word in place of the values
    lit: Collection[Edge] = ()
    faulty: Collection[Edge] = ()
    pressed: Collection[str] = ()
    building: bool = False


def graph(typed: TypedNetwork, view: GraphView) -> Element:
    lines = [1 if view.shares is None else len(node.values) for node in typed.nodes]
    heights = [HEAD + LINE * count + MARGIN for count in lines]
    widths = [_width(typed, view, name) for name in typed.names]
    layout = laid_out([node.parents for node in typed.nodes], widths, heights)
    edges = [_edge(typed, view, *edge, route) for edge, route in layout.routes.items()]
    nodes = [_node(typed, view, i, top, widths[i], heights[i]) for i, top in enumerate(layout.tops)]
    drawn = svg(".net", _frame(layout), role="group", aria_label=_("The network"))
    return div(".scroll")[drawn[group[edges], group[nodes]]]


def outline(parents: Mapping[str, Sequence[str]], shaded: Collection[str]) -> Element:
    """Draw a graph's names and arrows alone, with nothing to click."""
    names = list(parents)
    widths = [min(max(math.ceil(_length(name)) + 3 * PADDING, SMALLEST), WIDEST) for name in names]
    positions = [[names.index(parent) for parent in parents[name]] for name in names]
    layout = laid_out(positions, widths, [HEAD] * len(names))
    arrows = map(_arrow, layout.routes.values())
    edges = [group(".edge")[path(d=curve), polygon(points=head)] for curve, head in arrows]
    nodes = [
        group(".box" + ".given" * (name in shaded), transform=f"translate({x:.1f} {y:.1f})")[
            rect(".frame", x=str(-width / 2), width=str(width), height=str(HEAD), rx="13"),
            text(y=str(HEAD / 2 + 1), text_anchor="middle")[_clipped(name, width - 2 * PADDING)],
        ]
        for name, width, (x, y) in zip(names, widths, layout.tops, strict=True)
    ]
    drawn = svg(".net.outline", _frame(layout), role="img", aria_label=edge_list(parents))
    return div(".scroll")[drawn[group[edges], group[nodes]]]


def edge_list(parents: Mapping[str, Sequence[str]]) -> str:
    """Write a graph in words, for where it cannot be drawn."""
    edges = [f"{parent} → {child}" for child in parents for parent in parents[child]]
    return ", ".join(edges or parents)


def _frame(layout: Layout) -> dict[str, str]:
    width, height = layout.width + 2 * MARGIN, layout.height + 2 * MARGIN
    return {
        "viewBox": f"{-MARGIN} {-MARGIN} {width:.0f} {height:.0f}",
        "style": f"--width:{width:.0f};--height:{height:.0f}",
    }


def _arrow(route: list[Point]) -> tuple[str, str]:
    """Return the path of an edge's curve, and the points of its head."""
    *before, (x, y) = route
    curve = "M{:.1f},{:.1f}".format(*route[0])
    for (x0, y0), (x1, y1) in pairwise([*before, (x, y - ARROW)]):
        middle = (y0 + y1) / 2
        curve += f"C{x0:.1f},{middle:.1f} {x1:.1f},{middle:.1f} {x1:.1f},{y1:.1f}"
    head = f"{x:.1f},{y:.1f} {x - 4.5:.1f},{y - ARROW:.1f} {x + 4.5:.1f},{y - ARROW:.1f}"
    return curve, head


def _width(typed: TypedNetwork, view: GraphView, name: str) -> int:
    """Return the width that holds a node's name and each of its values, within limits."""
    lines = [_length(name) + HANDLE * view.building]
    if view.shares is not None:
        lines += [_length(value) + FIGURE for value in typed.values[name]]
    return min(max(math.ceil(max(lines)) + 2 * PADDING, NARROWEST), WIDEST)


def _button(look: str, label: str, *action: str, pressed: bool | None = None) -> Element:
    state = None if pressed is None else str(pressed).lower()
    more = {"role": "button", "tabindex": "0", "aria-label": label}
    return group(look, handing(*action), more, aria_pressed=state)


def _edge(
    typed: TypedNetwork, view: GraphView, parent: int, child: int, route: list[Point]
) -> Element:
    edge = typed.names[parent], typed.names[child]
    curve, head = _arrow(route)
    look = ".edge" + ".lit" * (edge in view.lit) + ".faulty" * (edge in view.faulty)
    if len(typed.nodes) >= LARGE and any(name in view.pressed for name in edge):
        look += ".adjacent"
    if not view.building:
        return group(look)[path(d=curve), polygon(points=head)]
    # The keyboard has the parents' buttons for this.
    return group(look, handing("edge", str(parent), str(child)))[
        path(d=curve),
        polygon(points=head),
        path(".hit", d=curve),
        title[_("Remove the edge {parent} → {child}", parent=edge[0], child=edge[1])],
    ]


def _node(
    typed: TypedNetwork, view: GraphView, i: int, top: Point, width: int, height: int
) -> Element:
    name = typed.names[i]
    is_whole = view.shares is None  # with no values to click, the whole box is its button
    words = _clipped(name, width - 2 * PADDING - HANDLE * view.building)
    head = _button(".head", name, "node", str(i), pressed=name in view.pressed)[
        title[name],
        rect(width=str(width), height=str(height if is_whole else HEAD), rx="7"),
        text(x=str(PADDING), y=str(HEAD / 2 + 1))[words],
    ]
    below: Node = text(".tag", x=str(PADDING), y=str(HEAD + LINE / 2))[view.tags.get(name, "")]
    if view.shares is not None:
        below = [_value(typed, view, i, v, width) for v in range(len(typed.values[name]))]
    place = f"translate({top[0] - width / 2:.1f} {top[1]:.1f})"
    look = f"box {view.looks.get(name, '')}".strip()
    return group(class_=look, transform=place)[
        rect(".frame", width=str(width), height=str(height), rx="7"),
        head,
        below,
        view.building and _handle(name, i, width),
    ]


def _handle(name: str, i: int, width: int) -> Element:
    label = _("Draw an edge from {name}", name=name)
    return _button(".handle", label, "from", str(i))[
        title[label],
        rect(x=str(width - HANDLE - 2), y="2", width=str(HANDLE), height=str(HEAD - 3), rx="5"),
        text(x=str(width - HANDLE / 2 - 2), y=str(HEAD / 2 + 1))["→"],
    ]


def _value(typed: TypedNetwork, view: GraphView, i: int, v: int, width: int) -> Element:
    name = typed.names[i]
    value, shares = typed.values[name][v], (view.shares or {}).get(name)
    is_seen = view.evidence.get(name) == v
    share: Number = shares[v] if shares else float(is_seen)
    figure = "✓" if is_seen else numbers.percent(share) if shares else "?"
    top, full = HEAD + LINE * v, width - 2 * MARGIN
    box = {"x": str(MARGIN), "y": str(top + 1), "height": str(LINE - 2), "rx": "4"}
    label = f"{name} = {value}: {figure}"
    precise = (
        f"{name} = {value}: {numbers.decimal(share, min(6, numbers.working_digits(share)))}"
        if shares
        else label
    )
    return _button(".value", label, "value", str(i), str(v), pressed=is_seen)[
        title[precise],
        rect(".track", box, width=str(full)),
        rect(".fill", box, width=f"{full * float(share):.1f}"),
        text(x=str(PADDING), y=str(top + LINE / 2))[_clipped(value, width - 2 * PADDING - FIGURE)],
        text(".figure", x=str(width - PADDING), y=str(top + LINE / 2))[figure],
    ]


def _length(words: str) -> float:
    """Estimate a text's width in pixels. A capital is half as wide again as a small letter."""
    return LETTER * (text_width(words) + sum(map(str.isupper, words)) / 2)


def _clipped(words: str, room: int) -> str:
    """Cut a text to so many pixels, with an ellipsis if anything is lost."""
    if _length(words) <= room:
        return words
    ends = accumulate(map(_length, words))
    return words[: sum(end <= room - LETTER for end in ends)] + "…"
