"""A chain's tables, a sequence's working, the long run, and the orders compared."""

from collections.abc import Callable, Sequence

import numpy as np
from htpy import Element, Node, b, div, p, s, span, td, th, tr

from explorer.figures import charts, graphs, numbers, palette
from explorer.figures.charts import Figure
from explorer.figures.listings import card, grid, row
from explorer.figures.palette import chip, tint
from explorer.locales import _
from explorer.models.core.ratio import Ratio
from explorer.models.markov.chain import MarkovChain
from explorer.models.markov.sequences import Future, OrderScore, StatePath, running_shares
from explorer.tables.column import Ints

SYMBOLIC, WORKED = 4, 24  # factors shown in symbols, and in numbers


def commonest(chain: MarkovChain) -> list[int]:
    return sorted(np.argsort(-chain.starts, kind="stable")[: graphs.MOST_STATES].tolist())


def _written(ratio: Ratio, counted: bool) -> str:
    return numbers.fraction(ratio) if counted else numbers.exact_or_decimal(ratio.value)


def tables(chain: MarkovChain, counted: bool, path: StatePath | None) -> Node:
    """`counted` is false for a matrix that was typed in, which has no counts to show."""
    shown = commonest(chain)
    used = set(zip(path.states, path.states[1:], strict=False)) if path else set()

    def probability(a: int, z: int) -> Element:
        ratio = chain.step((a,), z)
        text = (
            numbers.fraction_with_sums(ratio) if counted else numbers.exact_or_decimal(ratio.value)
        )
        return td(style=tint(a))[span(".factor" + ".unlit" * ((a, z) not in used))[text]]

    def square(title: str, cell: Callable[[int, int], Element]) -> Element:
        names = {a: chip(a, chain.states[a]) for a in shown}
        rows = [tr[th(scope="row")[names[a]], [cell(a, z) for z in shown]] for a in shown]
        return card(title, list(names.values()), rows)

    cards = [
        counted and square(_("Counts: from ↓ to →"), lambda a, z: td[str(chain.counts[a, z])]),
        square("p(xₙ | xₙ₋₁)", probability),
    ]
    hidden = len(chain.states) > len(shown)
    note = _(
        "The {shown} commonest of {count:,} states are shown, so rows may not sum to 1.",
        shown=len(shown),
        count=len(chain.states),
    )
    return [div(".cards")[cards], hidden and p(".note")[note]]


def state_graph(chain: MarkovChain, counted: bool) -> Element:
    shown = commonest(chain)
    steps = {(i, j): chain.step((a,), z) for i, a in enumerate(shown) for j, z in enumerate(shown)}

    def weight(ratio: Ratio) -> str:
        text = _written(ratio, counted)
        return text if len(text) <= 5 else f"{float(ratio.value):.3f}"

    labelled = len(shown) <= 4  # beyond that, the labels would lie on each other
    weights = {step: weight(r) if labelled else "" for step, r in steps.items() if r.numerator}
    names = [chain.states[a] for a in shown]
    return graphs.state_graph(names, weights, _("The states, and the steps between them"))


def working(chain: MarkovChain, path: StatePath, counted: bool) -> Node:
    x = [f"x{numbers.subscript(n)}" for n in range(1, min(len(path.states), SYMBOLIC) + 1)]
    rule: list[Node] = [f"p({x[0]})"]
    for n in range(1, len(x)):
        struck = [[", ", s[earlier]] for earlier in reversed(x[: n - 1])]
        rule += [" · ", span(".whole")[f"p({x[n]} | {x[n - 1]}", struck, ")"]]
    befores = [path.states[0], *path.states]
    factors = [
        [" × " * bool(n), span(".factor", style=tint(befores[n]))[_written(ratio, counted)]]
        for n, ratio in enumerate(path.factors[:WORKED])
    ]
    exact = numbers.exact(path.probability)
    result = [
        f" = {exact}" if exact else "",
        f" ≈ {numbers.from_log(path.log)}" * bool(path.probability),
    ]
    if not path.defined:
        result = [" ", _("is undefined: nothing ever followed one of these states.")]
    start = (
        _("p(x₁) is that state's share of the sequence.")
        if counted
        else _("Every state is taken to be as likely a start.")
    )
    return div(".working")[
        p(".rule")[rule, " · …" * (len(path.states) > SYMBOLIC)],
        p(".product.rule")[factors, " × …" * (len(path.factors) > WORKED), b[result]],
        p(".aside")[start],
    ]


def two_graphs() -> Element:
    titles = (
        _("Markov chain: only the last symbol matters"),
        _("Naive Bayes: only the class matters"),
    )
    chain = graphs.chain_graph([f"x{numbers.subscript(n)}" for n in (1, 2, 3, 4)], titles[0])
    features = {symbol: symbol for symbol in ("x¹", "x²", "x³")}
    drawn = chain, graphs.feature_graph(features, (), titles[1], editable=False)
    return div(".pair")[
        [div[p(".aside")[title], graph] for title, graph in zip(titles, drawn, strict=True)]
    ]


def long_run(chain: MarkovChain, future: Future, steps: int, simulated: Ints) -> Element:
    rows = [
        row(
            chip(a, chain.states[a]),
            numbers.exact_or_decimal(future.after[a]),
            numbers.exact_or_decimal(future.stationary[chain.states[a]])
            if future.stationary
            else "—",
            f"{running_shares(simulated, a)[-1]:.3f}",
        )
        for a in commonest(chain)
    ]
    titles = [_("State"), _("After n = {steps}", steps=steps), _("Stationary"), _("Simulated")]
    return grid(titles, rows)


def simulation(chain: MarkovChain, future: Future, simulated: Ints) -> Figure:
    at = np.unique(np.geomspace(1, len(simulated), 120).astype(int))
    traces = []
    for a in commonest(chain):
        name = charts.text(f"{palette.glyph(a)} {chain.states[a][:16]}")
        line = {"color": palette.colour(a)}
        points = np.column_stack([at, running_shares(simulated, a)[at - 1]])
        traces.append(charts.xy(points, mode="lines", line=line, name=name, showlegend=True))
        if future.stationary:
            level = np.column_stack([at[[0, -1]], [float(future.stationary[chain.states[a]])] * 2])
            traces.append(
                charts.xy(level, mode="lines", line={**line, "dash": "dot", "width": 1.5})
            )
    steps = charts.axis(_("Simulated steps"), type="log", dtick=1)
    return charts.chart(traces, steps, charts.axis(_("Frequency so far"), range=[-0.02, 1.02]))


def orders(scores: Sequence[OrderScore], joiner: str) -> Element:
    best = min(score.bits for score in scores)
    rows = [
        tr[
            th(scope="row")[str(score.order)],
            td[f"{score.parameters:,}"],
            td[(b if score.bits == best else span)[f"{score.bits:.3f}"]],
            td(".words")[joiner.join(score.generated)],
        ]
        for score in scores
    ]
    return grid(
        [_("Order"), _("Parameters"), _("Held-out bits per symbol"), _("What it generates")],
        rows,
        ".contest",
    )
