"""A typed chain as a form: its states, its matrix and, if it is hidden, its start and emissions."""

from collections.abc import Sequence

from htpy import Element, Node, caption, div, p, span, table, tbody, td, th, thead, tr

from explorer.figures import cells, palette, remarks
from explorer.figures.actions import act
from explorer.figures.palette import chip, tint
from explorer.locales import _
from explorer.models.markov.reading import START, ChainReading
from explorer.models.markov.typed import MOST_SYMBOLS, TypedChain
from explorer.ui.markov.figures.blocks import Blocks
from explorer.ui.markov.figures.transitions import STEP, Steps

Lit = dict[str, Steps]  # by verb: "step", "emission" or "start". Each has a row and a column


def editor(reading: ChainReading, blocks: Blocks, lit: Lit) -> Element:
    hidden = reading.typed.is_hidden
    return div(".typed-chain")[
        div(".cards.chain-tables")[
            _transitions(reading, blocks, lit), hidden and _emissions(reading, lit)
        ],
        _offer_to_transpose() if reading.is_by_columns else cells.remarks_on(reading.titled),
        cells.typing_hint(),
    ]


def _offer_to_transpose() -> Element:
    text = _(
        "The columns sum to 1, as in some books. Here a transition leads from a row to a column."
    )
    return remarks.notice(text, act(".fix", "transpose")[_("Transpose the matrix")], tone="change")


def _look(lit: Lit, table: str, i: int, j: int) -> str:
    return ".lit" if (i, j) in lit.get(table, ()) else ""


def _transitions(reading: ChainReading, blocks: Blocks, lit: Lit) -> Element:
    typed, columns = reading.typed, blocks.columns
    names, rows = typed.names, []
    for i in blocks.rows:
        row = []
        if typed.is_hidden:
            label, look = f"p(x₁={names[i]})", _look(lit, "start", i, 0)
            start = cells.probability_cell(
                label, typed.start[i], reading.start, i, "start", str(i), look=look
            )
            row.append(td(".start")[start])
        for j in columns:
            label, look = f"p({names[j]} | {names[i]})", _look(lit, "step", i, j)
            text, action = typed.rows[i][j], ("step", str(i), str(j))
            if reading.is_by_columns:  # no cell is at fault
                cell = cells.cell(label, text, *action)
            else:
                cell = cells.probability_cell(label, text, reading.rows[i], j, *action, look=look)
            row.append(td[cell])
        rows.append(tr(style=tint(i))[th(scope="row")[_state_name(typed, i)], row])
    titles = [
        typed.is_hidden and th(".start", scope="col")[START],
        [th(scope="col")[chip(j, names[j])] for j in columns],
    ]
    add = len(names) < typed.most_states and cells.add(_("State"), "add state")
    return _card(_("Transition matrix {step}: from ↓ to →", step=STEP), titles, rows, add)


def _state_name(typed: TypedChain, i: int) -> Element:
    name, label = typed.names[i], _("The name of state {number}", number=i + 1)
    return div(".labelled")[
        span(".glyph", aria_hidden="true")[palette.glyph(i)],
        cells.cell(label, typed.states[i], "state", str(i), hint=name, look=".name"),
        len(typed.states) > 2
        and cells.remove(_("Remove {name}", name=name), "remove state", str(i), name=name),
    ]


def _emissions(reading: ChainReading, lit: Lit) -> Element:
    typed = reading.typed
    symbols, titles, rows = typed.symbol_names, [], []
    for k, symbol in enumerate(symbols):
        label = _("The name of symbol {number}", number=k + 1)
        name = cells.cell(label, typed.symbols[k], "symbol", str(k), hint=symbol, look=".name")
        remove = cells.remove(_("Remove {name}", name=symbol), "remove symbol", str(k), name=symbol)
        titles.append(td[div(".labelled")[name, len(symbols) > 2 and remove]])
    for i, state in enumerate(typed.names):
        row = []
        for k, symbol in enumerate(symbols):
            label, look = f"p(o={symbol} | {state})", _look(lit, "emission", i, k)
            text, action = typed.emissions[i][k], ("emission", str(i), str(k))
            row.append(
                td[cells.probability_cell(label, text, reading.emissions[i], k, *action, look=look)]
            )
        rows.append(tr(style=tint(i))[th(scope="row")[chip(i, state)], row])
    add = len(symbols) < MOST_SYMBOLS and cells.add(_("Symbol"), "add symbol")
    return _card(_("Emission probabilities {emission}", emission="p(oₙ | xₙ)"), titles, rows, add)


def _card(title: str, titles: Node, rows: Sequence[Element], add: Node) -> Element:
    grid = table[caption[title], thead[tr[td, titles]], tbody[rows]]
    return div(".card")[grid, p(".adding")[add]]
