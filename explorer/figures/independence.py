"""The chain rule with its struck conditions, and how dependent the features really are."""

from collections.abc import Callable, Collection, Mapping, Sequence

import numpy as np
from htpy import Element, Node, b, caption, div, p, s, span, table, tbody, td, th, thead, tr

from explorer.figures import charts, numbers
from explorer.figures.actions import act
from explorer.figures.charts import Figure
from explorer.figures.listings import grid
from explorer.locales import _
from explorer.models.dependence import Pair
from explorer.models.network import Edge, Network, binary_parameters

FAINT = 0.01  # bits


def chain_rule(symbols: Mapping[str, str], edges: Collection[Edge]) -> Element:
    names, factors = list(symbols), list[Node]()
    for j, child in enumerate(names):
        conditions: list[Node] = []
        for parent in names[j + 1 :]:
            kept, hint = (parent, child) in edges, f"{parent} → {child}"
            button = act(
                ".condition",
                "edge",
                parent,
                child,
                title=hint,
                aria_label=hint,
                aria_pressed=str(kept).lower(),
            )
            conditions += [button[symbols[parent] if kept else s[symbols[parent]]], ", "]
        factors.append([span(".whole")[f"p({symbols[child]} | ", conditions, "y) ·"], " "])
    key = [span(".whole")[f"{symbol} = {name}"] for name, symbol in symbols.items()]
    return div[p(".rule")["p(x, y) = ", factors, "p(y)"], p(".facts.aside")[key]]


def price(network: Network) -> Element:
    return p(".facts.price")[
        span[_("Parameters"), " ", b[f"{network.parameters:,}"]],
        span[_("Empty cells"), " ", b[numbers.percent(network.empty_share)]],
    ]


def dependence_map(names: Sequence[str], pairs: Mapping[Edge, Pair], chosen: Edge) -> Node:
    bits = {edge: pair.bits for edge, pair in pairs.items()}
    worst = max(bits, key=bits.__getitem__)

    def cell(first: str, second: str) -> Element:
        if (first, second) not in bits:
            return td
        value, pressed = bits[first, second], str((first, second) == chosen).lower()
        depth = 0.05 + 0.5 * value / max(bits[worst], 0.2)
        shade = f"--class:#d55e00;background:rgb(213 94 0/{depth:.2f})"
        return td[
            act(
                ".factor",
                "pair",
                first,
                second,
                style=shade,
                title=f"{first}, {second}",
                aria_pressed=pressed,
            )[f"{value:.2f}"]
        ]

    rows = [
        tr[th(scope="row")[f"{j}. {second}"], [cell(first, second) for first in names[:-1]]]
        for j, second in enumerate(names[1:], 2)
    ]
    heads = [f"1. {names[0]}", *map(str, range(2, len(names)))]
    sentence = (
        _("The most dependent pair is “{first}” and “{second}”.", first=worst[0], second=worst[1])
        if bits[worst] >= FAINT
        else _("No pair shows more dependence than chance would.")
    )
    few = sum(pair.too_few for pair in pairs.values())
    caution = _(
        "Caution: under five rows a cell is too few to tell. Such pairs: {few} of {count}.",
        few=few,
        count=len(pairs),
    )
    return [
        p[b[sentence]],
        grid([_("bits beyond chance"), *heads], rows, ".map"),
        few > 0 and p(".note")[caution],
    ]


def pair_tables(
    pair: Pair, k: int, across: Sequence[str], down: Sequence[str], names: Edge
) -> Element:
    def card(title: str, cell: Callable[[int, int], str]) -> Element:
        head = thead[tr[td, [th(scope="col")[value] for value in across]]]
        rows = [
            tr[th(scope="row")[value], [td[cell(i, j)] for j in range(len(across))]]
            for i, value in enumerate(down)
        ]
        return div(".card")[table[caption[title], head, tbody[rows]]]

    def difference(i: int, j: int) -> str:
        return (
            f"{float(pair.difference(k, i, j)):+.2f}".replace("-", "−")
            if pair.difference(k, i, j)
            else "0"
        )

    cards = [
        card(_("Observed together"), lambda i, j: numbers.fraction(pair.observed(k, i, j))),
        card(_("Product of the margins"), lambda i, j: numbers.fraction(pair.naive(k, i, j))),
        card(_("Difference"), difference),
    ]
    axes = _("Rows are “{first}”, and columns are “{second}”.", first=names[0], second=names[1])
    return div[div(".cards")[cards], p(".note")[axes]]


def growth(most: int) -> Figure:
    features = np.arange(1, most + 1)
    full, naive = np.array([binary_parameters(int(count)) for count in features]).T
    traces = [
        {
            "x": features.tolist(),
            "y": counts.tolist(),
            "mode": "lines",
            "name": name,
            "line": charts.PENS[pen].line,
        }
        for counts, name, pen in [
            (full, _("No assumption"), "gda"),
            (naive, _("Naive Bayes"), "nb"),
        ]
    ]
    return charts.chart(
        traces,
        charts.axis(_("Number of features")),
        charts.axis(_("Parameters"), type="log", dtick=1 + most // 16),
    )
