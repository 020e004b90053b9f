"""All of a chain's working, as HTML and as lines. What cannot be worked out says why."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from itertools import pairwise

from htpy import Node, h2, h3, p

from explorer.errors import InputError
from explorer.figures import numbers
from explorer.figures.sections import Section
from explorer.locales import _
from explorer.models.algebra.ratio import Ratio
from explorer.models.core.answer import Number
from explorer.models.markov.future import long_run_of
from explorer.models.markov.reading import START, ChainReading
from explorer.models.markov.typed import MOST_STATES
from explorer.ui.markov.figures import (
    absorption,
    ahead,
    graphs,
    sequences,
    sums,
    transitions,
    trellis,
)
from explorer.ui.markov.figures.blocks import Blocks, which_shown
from explorer.ui.markov.figures.sums import Sums
from explorer.ui.markov.figures.trellis import TrellisView
from explorer.ui.markov.figures.values import by_name, fraction_or_rounded
from explorer.ui.markov.shown import OnShow

Written = tuple[Node, list[Section]]
LISTED_STEPS = 10  # whose distribution is written out, before that of the last
LISTED_COLUMNS = 40
WIDTH = 6  # columns of a trellis that fit on paper


def plain(shown: OnShow) -> Written:
    blocks = replace(shown.blocks, chosen=(0, 0), size=MOST_STATES)
    parts = [
        _titled(_("The chain"), _chain, shown, blocks),
        _titled(_("A sequence"), _path, shown, blocks),
        _titled(_("The long run"), _future, shown, blocks),
    ]
    if shown.chain.has_ends:
        parts.append(_titled(_("Absorption"), _ends, shown, blocks))
    return _joined(parts)


def hidden(reading: ChainReading) -> Written:
    typed = reading.typed
    size = len(typed.names)
    columns = [typed.names] * (1 + size) + [typed.symbol_names] * size
    rows = zip(reading.titled, columns, strict=True)
    lines = [f"{title} = {_cells(names, row.known)}" for (title, row), names in rows]
    lines.append(f"o = {' '.join(typed.seen.split())}")
    parts: list[Written] = [([h2[_("The tables")], _lines(lines)], [(_("The tables"), lines)])]
    parts += [
        _titled(title, _sweep, Sums(reading, sweep)) for sweep, title in sums.titles().items()
    ]
    return _joined(parts)


def _titled(title: str, write: Callable[..., Written], *arguments: object) -> Written:
    """Write one part. A section of it that has no title gets this one."""
    try:
        content, sections = write(*arguments)
    except InputError as error:
        content, sections = p[_(error.message)], [("", [_(error.message)])]
    return [h2[title], content], [(own or title, lines) for own, lines in sections if lines]


def _joined(parts: Sequence[Written]) -> Written:
    return [content for content, _ in parts], [own for _, sections in parts for own in sections]


def _lines(lines: Sequence[str]) -> Node:
    return [p[line] for line in lines]


def _cells(names: Sequence[str], row: Sequence[Ratio]) -> str:
    return by_name(names, map(numbers.fraction_with_sums, row))


def _chain(shown: OnShow, blocks: Blocks) -> Written:
    chain, states = shown.chain, blocks.rows
    names = [chain.states[i] for i in states]
    lines = [
        f"p(xₙ | xₙ₋₁={chain.states[i]}) = {_cells(names, [chain.step((i,), j) for j in states])}"
        for i in states
    ]
    notes = [which_shown(blocks, True)] if len(states) < len(chain.states) else []
    graph = graphs.state_graph(chain, shown.blocks.rows)
    return [transitions.tables(chain, blocks), _lines(notes), graph], [("", lines + notes)]


def _path(shown: OnShow, _blocks: Blocks) -> Written:
    path = shown.path()
    names = [shown.chain.states[state] for state in path.states]
    asked = f"p({', '.join(names)})"
    factors = [f"p(x₁={names[0]})", *(f"p({b} | {a})" for a, b in pairwise(names))]
    product = " × ".join(map(numbers.fraction, path.factors))
    lines = [f"{asked} = {' · '.join(factors)}", f"= {product} {sequences.path_result(path)}"]
    lines += filter(None, [shown.about_start()])
    return _lines(lines), [("", lines)]


def _future(shown: OnShow, blocks: Blocks) -> Written:
    chain, start, steps = shown.chain, shown.first_distribution(), shown.settings.steps
    states = blocks.rows

    def listed(title: str, shares: Sequence[Number]) -> str:
        texts = (fraction_or_rounded(shares[i]) for i in states)
        return f"{title}: {by_name((chain.states[i] for i in states), texts)}"

    long_run = long_run_of(chain, start)
    found = long_run.future(steps)
    lines = [listed(START, start)]
    for n in sorted({*range(1, min(steps, LISTED_STEPS)), steps} - {0}):
        lines.append(listed(_("After n = {steps}", steps=n), long_run.distribution(n)))
    if found.long_run:
        lines.append(listed(sequences.long_run_title(found), found.long_run))
    lines += map(_, found.notes)
    working = ahead.working(chain, found, steps)
    content = [_lines(lines), [[h3[title], _lines(own)] for title, own in working]]
    return content, [("", lines), *working]


def _ends(shown: OnShow, blocks: Blocks) -> Written:
    chain, found = shown.chain, shown.chain.absorption()
    try:
        answer = absorption.verdict(chain, found, shown.until_absorbed(found).first_distribution())
    except InputError as error:
        answer = _(error.message)
    content = absorption.absorption(chain, found, blocks, p(".verdict")[answer])
    return content, absorption.as_sections(chain, found, blocks, answer)


def _sweep(own: Sums) -> Written:
    if own.sweep in ("viterbi", "smoothed"):
        own.trellis.check_possible()
    order = range(own.length)[:: -1 if own.sweep == "backward" else 1][:LISTED_COLUMNS]
    lines = [own.meaning, *own.notes]
    for t in order:
        cells = (own.of_cell(t, j) for j in range(len(own.names)))
        lines += (f"{cell.line}. {cell.note}" if cell.note else cell.line for cell in cells)
    if more := own.length - len(order):
        lines.append(_("{count:,} more columns are worked in the same way.", count=more))
    answer = own.answer()
    lines += filter(None, [answer.note, answer.line])
    path = tuple(own.trellis.best_path) if own.sweep == "viterbi" else ()
    listed = range(min(order), max(order) + 1)
    views = [
        TrellisView(listed[n : n + WIDTH], order, None, path) for n in range(0, len(order), WIDTH)
    ]
    return [[trellis.trellis(own, view) for view in views], _lines(lines)], [("", lines)]
