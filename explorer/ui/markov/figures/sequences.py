"""A sequence's working, the long run, and the orders compared."""

from collections.abc import Sequence

import numpy as np
from htpy import Element, Node, b, div, p, s, span, td, th, tr

from explorer.figures import charts, numbers, palette
from explorer.figures.charts import Figure
from explorer.figures.listings import grid, row
from explorer.figures.palette import chip, tint
from explorer.locales import _
from explorer.models.markov.chain import MarkovChain
from explorer.models.markov.sequences import Future, OrderScore, StatePath, running_shares
from explorer.tables.column import Ints
from explorer.ui.markov.figures.transitions import commonest, written

SYMBOLIC = 4  # factors shown in symbols
WORKED = 24  # factors shown in numbers
CURVE_POINTS = 120


def working(chain: MarkovChain, path: StatePath, counted: bool) -> Node:
    if counted and chain.alpha:
        start = _("p(x₁) is that state's share of the sequence, smoothed by α.")
    elif counted:
        start = _("p(x₁) is that state's share of the sequence.")
    else:
        start = _("Every state is taken to be as likely a start.")
    return div(".working")[
        p(".rule")[_chain_rule(len(path.states))],
        p(".product.rule")[_product(path, counted), b[_result(path)]],
        p(".aside")[start],
    ]


def _chain_rule(length: int) -> Node:
    """Write the chain rule, and strike out what the Markov assumption drops."""
    x = [f"x{numbers.subscript(n + 1)}" for n in range(min(length, SYMBOLIC))]
    rule: list[Node] = [f"p({x[0]})"]
    for n in range(1, len(x)):
        struck = [[", ", s[earlier]] for earlier in reversed(x[: n - 1])]
        rule += [" · ", span(".whole")[f"p({x[n]} | {x[n - 1]}", struck, ")"]]
    if length > SYMBOLIC:
        rule.append(" · …")
    return rule


def _product(path: StatePath, counted: bool) -> Node:
    """Write each factor in the colour of the state that it leaves."""
    sources = [path.states[0], *path.states]  # the first factor leaves none, so it takes its own
    product: list[Node] = []
    for source, ratio in zip(sources, path.factors[:WORKED], strict=False):
        if product:
            product.append(" × ")
        product.append(span(".factor", style=tint(source))[written(ratio, counted)])
    if len(path.factors) > WORKED:
        product.append(" × …")
    return product


def _result(path: StatePath) -> str:
    if not path.defined:
        return " " + _("is undefined: nothing ever followed one of these states.")
    exact = numbers.exact(path.probability)
    result = f" = {exact}" if exact else ""
    decimal = numbers.from_log(path.log)
    if decimal != exact:
        result += f" {numbers.relation(path.probability)} {decimal}"
    return result


def long_run(chain: MarkovChain, future: Future, steps: int, simulated: Ints) -> Element:
    rows = []
    for state in commonest(chain):
        name = chain.states[state]
        after = numbers.exact_or_decimal(future.after[state])
        stationary = numbers.exact_or_decimal(future.stationary[name]) if future.stationary else "—"
        frequency = running_shares(simulated, state)[-1]
        rows.append(row(chip(state, name), after, stationary, f"{frequency:.3f}"))
    titles = [_("State"), _("After n = {steps}", steps=steps), _("Stationary"), _("Simulated")]
    return grid(titles, rows)


def simulation(chain: MarkovChain, future: Future, simulated: Ints) -> Figure:
    """Plot each state's frequency so far, with its stationary probability as a dotted line."""
    steps = np.unique(np.geomspace(1, len(simulated), CURVE_POINTS).astype(int))
    traces = []
    for state in commonest(chain):
        name = chain.states[state]
        legend = charts.text(f"{palette.glyph(state)} {name[:16]}")
        line = {"color": palette.colour(state)}
        frequencies = running_shares(simulated, state)[steps - 1]
        points = np.column_stack([steps, frequencies])
        traces.append(charts.xy(points, mode="lines", line=line, name=legend, showlegend=True))
        if future.stationary:
            limit = float(future.stationary[name])
            ends = np.array([[steps[0], limit], [steps[-1], limit]])
            dotted = {**line, "dash": "dot", "width": 1.5}
            traces.append(charts.xy(ends, mode="lines", line=dotted))
    x_axis = charts.axis(_("Simulated steps"), type="log", dtick=1)
    y_axis = charts.axis(_("Frequency so far"), range=[-0.02, 1.02])
    return charts.chart(traces, x_axis, y_axis)


def orders(scores: Sequence[OrderScore], joiner: str) -> Element:
    fewest_bits = min(score.bits for score in scores)
    rows = []
    for score in scores:
        emphasis = b if score.bits == fewest_bits else span
        cells = [
            th(scope="row")[str(score.order)],
            td[f"{score.parameters:,}"],
            td[emphasis[f"{score.bits:.3f}"]],
            td(".words")[joiner.join(score.generated)],
        ]
        rows.append(tr[cells])
    titles = [_("Order"), _("Parameters"), _("Held-out bits per symbol"), _("What it generates")]
    return grid(titles, rows, ".contest")
