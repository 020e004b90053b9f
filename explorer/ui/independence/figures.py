"""The chain rule with its struck conditions, and how dependent the features really are."""

import math
from collections.abc import Callable, Collection, Mapping, Sequence

import numpy as np
from htpy import Element, Node, b, div, li, ol, p, s, span, td, th, tr

from explorer.figures import charts, numbers
from explorer.figures.actions import act
from explorer.figures.charts import PENS, Figure
from explorer.figures.document import Formulas, Group
from explorer.figures.listings import card, cards, grid, row
from explorer.locales import _
from explorer.models.core.answer import Answer
from explorer.models.core.notation import equals
from explorer.models.factors.categorical import CategoricalFactor
from explorer.models.networks.dependence import Pair
from explorer.models.networks.graphs import Edge
from explorer.models.networks.network import GraphClassifier, binary_parameters
from explorer.tables.table import abbreviated_list

FAINT = 0.01  # bits


def chain_rule(symbols: Mapping[str, str], edges: Collection[Edge]) -> Node:
    names = list(symbols)
    factors: list[Node] = []
    for j, child in enumerate(names):
        conditions: list[Node] = []
        for parent in names[j + 1 :]:
            kept, hint = (parent, child) in edges, f"{parent} → {child}"
            button = act(
                ".condition", "edge", parent, child, pressed=kept, title=hint, aria_label=hint
            )
            if kept:
                conditions += [button[symbols[parent]], ", "]
            else:  # text cannot strike a condition out, so it leaves it out
                conditions.append(span(data_text="")[button[s[symbols[parent]]], ", "])
        factors.append([span(".whole")[f"p({symbols[child]} | ", conditions, "y) ·"], " "])
    key = [span(".whole")[f"{symbol} = {name}"] for name, symbol in symbols.items()]
    rule = Formulas([["p(x, y) = ", factors, "p(y)"]], p(".rule"))
    return Group(div, [rule, Formulas(key, p(".facts"))])


def price(network: GraphClassifier) -> Formulas:
    """Count a graph's parameters, and the share of its tables' cells that no row falls in."""
    facts = [
        span[_("Parameters"), " ", b[f"{network.parameters:,}"]],
        span[_("Empty cells"), " ", b[numbers.percent(network.empty_share)]],
    ]
    return Formulas(facts, p(".facts.price"))


def bits_map(
    names: Sequence[str], pairs: Mapping[Edge, Pair], chosen: Edge | None, choosable: bool = True
) -> Node:
    bits = {edge: pair.bits for edge, pair in pairs.items()}
    darkest = max(*bits.values(), 0.2)

    def cell(first: str, second: str) -> Element:
        if (first, second) not in bits:
            return td
        value = bits[first, second]
        pressed = {first, second} == set(chosen or ())
        depth = 0.05 + 0.5 * value / darkest
        shade = f"--class:#d55e00;background:rgb(213 94 0/{depth:.2f})"
        hint = f"{first}, {second}"
        button = act(".factor", "pair", first, second, pressed=pressed, style=shade, title=hint)
        still = span(".factor.newest" if pressed else ".factor", style=shade, title=hint)
        return td[(button if choosable else still)[f"{value:.2f}"]]

    rows = [
        tr[th(scope="row")[f"{j}. {second}"], [cell(first, second) for first in names[:-1]]]
        for j, second in enumerate(names[1:], 2)
    ]
    heads = [f"1. {names[0]}", *map(str, range(2, len(names)))]
    return grid([_("mutual information (bits)"), *heads], rows, ".map")


def dependence_map(
    names: Sequence[str], pairs: Mapping[Edge, Pair], chosen: Edge, columns: int
) -> Node:
    """Show each pair's mutual information. The map has `names`, out of so many `columns`."""
    bits = {edge: pair.bits for edge, pair in pairs.items()}
    meaning = _(
        "Mutual information is how much one feature says about another once the class is known, "
        "less what chance alone would give."
    )
    unmapped = _("The map shows the {most} most informative columns.", most=len(names))
    return [
        p[b[_most_dependent(bits)], " ", _caution(pairs)],
        bits_map(names, pairs, chosen),
        p[meaning],
        columns > len(names) and p(".note")[unmapped],
    ]


def _caution(pairs: Mapping[Edge, Pair]) -> str:
    few = sum(pair.too_few for pair in pairs.values())
    if not few:
        return ""
    if len(pairs) == 1:
        return _("This table has too few rows to show whether these two features are dependent.")
    return _(
        "For {few} of the {count} pairs, this table has too few rows to show whether they are "
        "dependent.",
        few=few,
        count=len(pairs),
    )


def _most_dependent(bits: Mapping[Edge, float]) -> str:
    most = max(bits.values())
    if most < FAINT:
        return _("No pair shows even {least} bits of mutual information.", least=FAINT)
    leaders = [edge for edge, value in bits.items() if math.isclose(value, most)]
    first, second = leaders[0]
    if len(leaders) > 1:
        return _(
            "{count} pairs are equally the most dependent, such as “{first}” and “{second}”.",
            count=len(leaders),
            first=first,
            second=second,
        )
    return _("The most dependent pair is “{first}” and “{second}”.", first=first, second=second)


def learning(pairs: Mapping[Edge, Pair], tree: Sequence[Edge], drawn: int | None) -> Node:
    """Tell how the tree has grown so far. `drawn` is None before it has begun."""
    count, is_whole = drawn or 0, drawn == len(tree)
    buttons = [
        not is_whole
        and act(".fix", "edges", str(count + 1))[
            _("Add the next edge") if count else _("Add the heaviest edge")
        ],
        len(tree) - count > 1 and act(".link", "edges", str(len(tree)))[_("Add them all")],
        count > 0 and act(".link", "edges", "0")[_("Start again")],
    ]
    rule = _(
        "Tree-augmented Naive Bayes (TAN) lets each feature depend on one other. Join the pair "
        "with the most mutual information, unless that closes a cycle, and repeat."
    )
    whole = _("Every feature is joined. This is tree-augmented Naive Bayes, or TAN.")
    return [
        p[b[whole] if is_whole else rule],
        p(".facts.learning")[buttons],
        ol(".learnt")[_growth(pairs, tree[:count])],
    ]


def _growth(pairs: Mapping[Edge, Pair], edges: Sequence[Edge]) -> list[Element]:
    """List each edge, with the heavier pairs that were passed over just before it."""
    bits = {frozenset(edge): pair.bits for edge, pair in pairs.items()}
    passed = [edge for edge in pairs if set(edge) not in map(set, edges)]
    lines = []
    for parent, child in edges:
        weight = bits[frozenset((parent, child))]
        loops = [edge for edge in passed if pairs[edge].bits > weight + 1e-9]
        passed = [edge for edge in passed if edge not in loops]
        remarks = [_("No more than chance gives.")] if weight < FAINT else []
        if loops:
            named = abbreviated_list([" – ".join(edge) for edge in loops], 2)
            remarks.append(_("Heavier, but would close a cycle: {pairs}.", pairs=named))
        said = _("{bits} bits", bits=f"{weight:.2f}")
        lines.append(li[f"{parent} → {child} ", b[said], " ", span(".aside")[" ".join(remarks)]])
    return lines


def pair_tables(pair: Pair, k: int, down: CategoricalFactor, across: CategoricalFactor) -> Node:
    def cells(title: str, cell: Callable[[int, int], str]) -> Node:
        columns = range(len(across.values))
        rows = [row(value, *(cell(i, j) for j in columns)) for i, value in enumerate(down.values)]
        return card(title, across.values, rows)

    def difference(i: int, j: int) -> str:
        gap = pair.difference(k, i, j)
        return f"{float(gap):+.2f}".replace("-", "−") if gap else "0"

    tables = [
        cells(_("Joint distribution"), lambda i, j: numbers.fraction(pair.observed(k, i, j))),
        cells(_("Product of the marginals"), lambda i, j: numbers.fraction(pair.naive(k, i, j))),
        cells(_("Difference"), difference),
    ]
    axes = _("Rows are “{first}”, and columns are “{second}”.", first=down.name, second=across.name)
    return Group(div, [cards(tables), p(".note")[axes]])


def copies(answers: Mapping[str, Sequence[Answer]], label: str) -> Node:
    """Tabulate the naive posterior, and that after each repair, by the number of copies."""
    rows = [
        row(title, *(numbers.posterior(answer, label) for answer in found))
        for title, found in answers.items()
    ]
    return grid(
        [f"p({equals('y', label)} | x)", _("Naive"), _("With the edge"), _("Weighted")], rows
    )


def growth(most: int) -> Figure:
    features = np.arange(1, most + 1)
    full, naive = np.array([binary_parameters(int(count)) for count in features]).T
    lines = [(full, _("No assumption"), "gda"), (naive, _("Naive Bayes"), "nb")]
    traces = [
        {
            "x": features.tolist(),
            "y": y.tolist(),
            "mode": "lines",
            "name": name,
            "line": PENS[pen].line,
        }
        for y, name, pen in lines
    ]
    parameters = charts.axis(_("Parameters"), type="log", dtick=1 + most // 16)
    return charts.chart(traces, charts.axis(_("Number of features")), parameters)
