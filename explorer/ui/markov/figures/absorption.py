"""An absorbing chain's expected visits, expected steps, and where it ends."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from fractions import Fraction

from htpy import Node, p

from explorer.figures import numbers
from explorer.figures.document import Paragraph
from explorer.figures.listings import card, cards, row
from explorer.figures.palette import chip
from explorer.locales import _
from explorer.models.core.answer import Number
from explorer.models.markov.absorption import Absorption, outcome
from explorer.models.markov.chain import MarkovChain
from explorer.tables.table import abbreviated_list
from explorer.ui.markov.figures.blocks import Blocks

STAGES = 3
LISTED_ENDS = 3


@dataclass(frozen=True)
class _Table:
    formula: str
    meaning: str
    columns: Sequence[str]
    cells: Mapping[str, Mapping[str, Number]]  # by starting state, then by column


def _tables(found: Absorption, blocks: Blocks) -> list[_Table]:
    rows = [blocks.names[i] for i in blocks.rows if blocks.names[i] in found.steps]
    columns = [blocks.names[j] for j in blocks.columns]
    ends = list(next(iter(found.probabilities.values())))
    if len(ends) > blocks.size:
        ends = [name for name in columns if name not in found.steps]
    going = [name for name in columns if name in found.steps]
    return [
        _Table("N = (I − Q)⁻¹", _("Expected visits"), going, {x: found.visits[x] for x in rows}),
        _Table("t = N·1", _("Expected steps"), [""], {x: {"": found.steps[x]} for x in rows}),
        _Table(
            "B = N·R",
            _("Absorption probabilities"),
            ends,
            {x: found.probabilities[x] for x in rows},
        ),
    ]


def absorption(
    chain: MarkovChain, found: Absorption, blocks: Blocks, answer: Node, stage: int | None = None
) -> Node:
    """Tabulate N, t and B. With `stage`, only so many tables show their numbers."""
    if not found.steps:
        return p(".note")[_("Every state is absorbing, so a run ends where it starts.")]
    position = {name: i for i, name in enumerate(chain.states)}

    def drawn(table: _Table, is_shown: bool) -> Node:
        titles = [chip(position[name], name) if name else "t" for name in table.columns]
        rows = []
        for start, cells in table.cells.items():
            texts = [
                numbers.with_decimal(cells[name], 3) if is_shown else "?" for name in table.columns
            ]
            rows.append(row(chip(position[start], start), *texts))
        return card(table.meaning, titles, rows, Paragraph(table.formula, ".aside"))

    tables = _tables(found, blocks)
    shown = [drawn(table, stage is None or n < stage) for n, table in enumerate(tables)]
    return [
        cards(shown, ".chain-tables.absorbed"),
        stage is None and answer,
        [p(".note")[note] for note in _notes(chain)],
    ]


def _in_sentence(value: Number) -> str:
    return numbers.result(value).removeprefix("= ")


def verdict(chain: MarkovChain, found: Absorption, start: Sequence[Fraction]) -> str:
    """Say how long a run from the start goes on, and where it ends."""
    weights = {x: weight for x, weight in zip(chain.states, start, strict=True) if weight}
    steps, ends = outcome(found, weights)
    origin = next(iter(weights)) if len(weights) == 1 else _("this start")
    if len(weights) == 1 and origin not in found.steps:
        return _("A run that starts in {state} has ended already.", state=origin)
    listed = [
        _("in {end} with probability {probability}", end=end, probability=_in_sentence(probability))
        for end, probability in list(ends.items())[:LISTED_ENDS]
    ]
    if len(ends) > LISTED_ENDS:
        listed.append(_("somewhere else"))
    return _(
        "From {start}, the expected number of steps is {steps}, and a run ends {ends}.",
        start=origin,
        steps=_in_sentence(steps),
        ends=_(", or ").join(listed),
    )


def _notes(chain: MarkovChain) -> list[str]:
    notes = [
        _(
            "Each row is a start. Q holds the steps among the states that can be left, and R the "
            "steps from those into the others. The start counts as a visit."
        )
    ]
    if unfollowed := chain.dead_ends:
        notes.append(
            _(
                "Nothing ever followed {names}, so a run ends there.",
                names=abbreviated_list(unfollowed),
            )
        )
    return notes
