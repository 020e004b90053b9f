"""The document of a Markov chain or a hidden Markov model: the working of all its sections."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import partial
from itertools import pairwise

from htpy import Node, p

from explorer.errors import InputError
from explorer.figures import listings, numbers
from explorer.figures.document import Document, Formulas, Heading, Paragraph, Picture, Subheading
from explorer.figures.palette import chip
from explorer.locales import _
from explorer.models.core.answer import Number
from explorer.models.core.probability import Distribution
from explorer.models.markov.future import long_run_of
from explorer.models.markov.reading import START, ChainReading, read
from explorer.models.markov.typed import MOST_STATES
from explorer.ui.markov import panels, source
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
from explorer.ui.markov.shown import OnShow
from explorer.ui.session import Session

LISTED_STEPS = 10  # whose distribution is written out, before that of the last
LISTED_COLUMNS = 40
WIDTH = 6  # columns of a trellis that fit on paper


def document(session: Session) -> Document:
    settings = session.lesson.markov
    if not settings.is_typed:
        return _plain(source.counted(session))
    reading = session.remember(read, settings.typed)
    if settings.source == "hidden":
        return _hidden(reading)
    return _plain(OnShow(settings, reading.chain))


def _plain(shown: OnShow) -> Document:
    blocks = replace(shown.blocks, chosen=(0, 0), size=MOST_STATES)
    titles = panels.titles()
    content: list[Node] = [
        _titled(_("The chain"), partial(_chain, shown, blocks)),
        _titled(titles["path"], partial(_path, shown)),
        _titled(titles["future"], partial(_long_run, shown, blocks)),
        shown.chain.has_ends and _titled(titles["ends"], partial(_absorption, shown, blocks)),
    ]
    return Document(_("Markov chains"), "chain", content)


def _hidden(reading: ChainReading) -> Document:
    typed = reading.typed
    forward = Sums(reading, "forward")
    observed = map(forward.symbol, forward.order)

    def table(title: str, columns: Sequence[str], rows: Sequence[Distribution]) -> Node:
        lines = [
            listings.row(chip(i, state), *map(numbers.fraction, row.known))
            for i, (state, row) in enumerate(zip(typed.names, rows, strict=True))
        ]
        return listings.card(title, columns, lines)

    start = listings.row(START, *map(numbers.fraction, reading.start.known))
    tables = [
        listings.card(START, typed.names, [start]),
        table(transitions.STEP, typed.names, reading.rows),
        table("p(oₙ | xₙ)", typed.symbol_names, reading.emissions),
    ]
    content: list[Node] = [
        Heading(_("Model parameters")),
        listings.cards(tables),
        Paragraph(f"o = {' '.join(observed)}"),
        [_titled(title, partial(_sweep, Sums(reading, k))) for k, title in sums.titles().items()],
        bool(reading.trellis.unobserved)
        and _titled(_("Unobserved steps"), partial(_predictions, forward)),
    ]
    return Document(_("Hidden Markov model (HMM)"), "hidden-chain", content)


def _titled(title: str, build: Callable[[], Node]) -> Node:
    """Build one section. If it cannot be worked out, it says why."""
    try:
        return [Heading(title), build()]
    except InputError as error:
        return [Heading(title), Paragraph(_(error.message))]


def _chain(shown: OnShow, blocks: Blocks) -> Node:
    is_abridged = len(blocks.rows) < len(shown.chain.states)
    return [
        transitions.tables(shown.chain, blocks),
        is_abridged and Paragraph(which_shown(blocks, counted=True)),
        Picture(graphs.state_graph(shown.chain, shown.blocks.rows)),
    ]


def _path(shown: OnShow) -> Node:
    path = shown.path()
    names = [shown.chain.states[state] for state in path.states]
    factors = [f"p(x₁={names[0]})", *(f"p({b} | {a})" for a, b in pairwise(names))]
    return [
        Formulas([f"p({', '.join(names)}) = {' · '.join(factors)}"]),
        sequences.product(path, most=len(path.factors)),
        p(".aside")[shown.about_start()],
    ]


def _long_run(shown: OnShow, blocks: Blocks) -> Node:
    chain, start, steps = shown.chain, shown.first_distribution(), shown.settings.steps
    long_run = long_run_of(chain, start)
    future = long_run.future(steps)
    distributions: dict[str, Sequence[Number]] = {START: start}
    for n in sorted({*range(1, min(steps, LISTED_STEPS)), steps} - {0}):
        distributions[_("After n = {steps}", steps=n)] = long_run.distribution(n)
    if future.long_run:
        distributions[sequences.long_run_title(future)] = future.long_run
    rows = [
        listings.row(title, *(numbers.with_decimal(shares[i]) for i in blocks.rows))
        for title, shares in distributions.items()
    ]
    return [
        listings.grid([None, *(chip(i, chain.states[i]) for i in blocks.rows)], rows),
        [Paragraph(_(note)) for note in future.notes],
        [[Subheading(title), lines] for title, lines in ahead.working(chain, future, steps)],
    ]


def _absorption(shown: OnShow, blocks: Blocks) -> Node:
    chain, found = shown.chain, shown.chain.absorption()
    try:
        answer = absorption.verdict(chain, found, shown.until_absorbed(found).first_distribution())
    except InputError as error:
        answer = _(error.message)
    return absorption.absorption(chain, found, blocks, p(".verdict")[answer])


def _predictions(sweep: Sums) -> Node:
    gaps = sweep.trellis.unobserved
    more = len(gaps) - LISTED_COLUMNS
    return [
        more > 0 and Paragraph(_("Only the last {count} are listed.", count=LISTED_COLUMNS)),
        [trellis.prediction(sweep, t) for t in gaps[-LISTED_COLUMNS:]],
    ]


def _sweep(sweep: Sums) -> Node:
    """Write one algorithm's trellis, the sum behind each of its cells, and its answer."""
    if sweep.sweep in ("viterbi", "smoothed"):
        sweep.trellis.check_possible()
    order = sweep.order[:LISTED_COLUMNS]
    path = tuple(sweep.trellis.best_path) if sweep.sweep == "viterbi" else ()
    columns = range(min(order), max(order) + 1)
    views = [
        TrellisView(columns[n : n + WIDTH], order, None, path) for n in range(0, len(order), WIDTH)
    ]
    more = sweep.length - len(order)
    return [
        [Paragraph(text) for text in [sweep.meaning, *sweep.notes]],
        [Picture(trellis.trellis(sweep, view)) for view in views],
        [trellis.cell_sum(sweep.of_cell(t, j)) for t in order for j in range(len(sweep.names))],
        more > 0 and Paragraph(_("{count:,} more columns are worked in the same way.", count=more)),
        trellis.answer(sweep.answer()),
    ]
