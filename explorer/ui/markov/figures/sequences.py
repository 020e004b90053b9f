"""A sequence's working, the long run, and the orders compared."""

import math
from collections.abc import Sequence

import numpy as np
from htpy import Node, b, p, s, span, td, th, tr

from explorer.figures import charts, numbers, palette
from explorer.figures.charts import Figure
from explorer.figures.document import Formulas
from explorer.figures.listings import grid, row
from explorer.figures.palette import chip, tint
from explorer.locales import _
from explorer.models.core.notation import subscript
from explorer.models.markov.chain import MarkovChain
from explorer.models.markov.future import Future, Simulation
from explorer.models.markov.sequences import OrderScore, StatePath

SYMBOLIC = 4  # factors shown in symbols
WORKED = 24  # factors shown in numbers


def working(path: StatePath, revealed: int | None = None) -> Node:
    return [p(".rule")[_chain_rule(len(path.states))], product(path, revealed)]


def product(path: StatePath, revealed: int | None = None, most: int = WORKED) -> Formulas:
    """Multiply a path's factors. With `revealed`, only so many are shown, and no result."""
    result = " " + (_path_result(path) if revealed is None else "= ?")
    return Formulas([[_factors(path, revealed, most), b[result]]], p(".product.rule"))


def _chain_rule(length: int) -> Node:
    """Write the chain rule, and strike out what the Markov assumption drops."""
    x = [f"x{subscript(n + 1)}" for n in range(min(length, SYMBOLIC))]
    rule: list[Node] = [f"p({x[0]})"]
    for n in range(1, len(x)):
        struck = [[", ", s[earlier]] for earlier in reversed(x[: n - 1])]
        rule += [" · ", span(".whole")[f"p({x[n]} | {x[n - 1]}", struck, ")"]]
    if length > SYMBOLIC:
        rule.append(" · …")
    return rule


def _factors(path: StatePath, revealed: int | None, most: int) -> Node:
    """Write each factor in the colour of the state that it leaves."""
    sources = [path.states[0], *path.states]  # the first factor leaves none, so it takes its own
    factors: list[Node] = []
    for n, ratio in enumerate(path.factors[:most]):
        is_shown = revealed is None or n < revealed
        factor = span(".factor" if is_shown else ".factor.hidden", style=tint(sources[n]))
        factors += [n > 0 and " × ", factor[numbers.fraction(ratio) if is_shown else "?"]]
    if len(path.factors) > most:
        factors.append(" × …")
    return factors


def _path_result(path: StatePath) -> str:
    if not path.defined:
        return _("is undefined: nothing ever followed one of these states.")
    probability = path.probability
    if probability.is_exact:
        return numbers.result(probability.cells.item())
    log = probability.cells.item()
    return "= 0" if log == -math.inf else f"≈ {numbers.from_log(log)}"


def long_run_title(future: Future) -> str:
    return _("Long run") if future.depends_on_start else _("Stationary")


def long_run(
    chain: MarkovChain,
    shown: Sequence[int],
    future: Future,
    simulated: Simulation,
    steps: int,
    revealed: int | None = None,
) -> Node:
    """Tabulate each state's probabilities. With `revealed`, only so many columns are shown."""
    rows = []
    for state in shown:
        cells = [
            numbers.with_decimal(future.after[state]),
            numbers.with_decimal(future.long_run[state]) if future.long_run else "—",
            f"{simulated.frequencies[-1, state]:.3f}",
        ]
        covered = [
            cell if revealed is None or n < revealed else "?" for n, cell in enumerate(cells)
        ]
        rows.append(row(chip(state, chain.states[state]), *covered))
    titles = [_("State"), _("After n = {steps}", steps=steps), long_run_title(future)]
    return grid([*titles, _("Simulated")], rows, ".ahead")


def simulation(
    chain: MarkovChain, shown: Sequence[int], future: Future, simulated: Simulation
) -> Figure:
    """Plot each state's frequency so far, with its long-run probability as a dotted line."""
    steps, traces = simulated.lengths, []
    for state in shown:
        legend = charts.text(f"{palette.glyph(state)} {chain.states[state][:16]}")
        line = {"color": palette.colour(state)}
        points = np.column_stack([steps, simulated.frequencies[:, state]])
        traces.append(charts.xy(points, mode="lines", line=line, name=legend, showlegend=True))
        if future.long_run:
            limit = float(future.long_run[state])
            ends = np.array([[steps[0], limit], [steps[-1], limit]])
            dotted = {**line, "dash": "dot", "width": 1.5}
            traces.append(charts.xy(ends, mode="lines", line=dotted))
    x_axis = charts.axis(_("Simulated steps"), type="log", dtick=1)
    y_axis = charts.axis(_("Frequency so far"), range=[-0.02, 1.02])
    return charts.chart(traces, x_axis, y_axis)


def orders(scores: Sequence[OrderScore], joiner: str, revealed: int | None = None) -> Node:
    fewest_bits = min(score.bits for score in scores)
    rows = []
    for n, score in enumerate(scores):
        is_shown = revealed is None or n < revealed
        emphasis = b if score.bits == fewest_bits and revealed is None else span
        cells = [
            th(scope="row")[str(score.order)],
            td[f"{score.parameters:,}"],
            td[emphasis[f"{score.bits:.3f}" if is_shown else "?"]],
            td(".words")[span[joiner.join(score.generated)]],
        ]
        rows.append(tr[cells])
    titles = [_("Order"), _("Parameters"), _("Held-out bits per symbol"), _("What it generates")]
    return grid(titles, rows, ".contest")
