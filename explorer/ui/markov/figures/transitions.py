"""A chain's counts and transition probabilities, as tables."""

from collections.abc import Callable, Collection

from htpy import Element, Node, span, td, th, tr

from explorer.figures import numbers
from explorer.figures.listings import card, cards
from explorer.figures.palette import chip, tint
from explorer.locales import _
from explorer.models.markov.chain import MarkovChain
from explorer.ui.markov.figures.blocks import Blocks

STEP = "p(xₙ | xₙ₋₁)"
MOST_WITH_COUNTS = 7  # states. Of more, one table is enough, since its fractions show the counts
Steps = Collection[tuple[int, int]]  # from a state, to a state


def tables(chain: MarkovChain, blocks: Blocks, lit: Steps = ()) -> Node:
    """Tabulate the transition probabilities, and the counts if the chain was counted."""

    def count(source: int, target: int) -> Element:
        return td[str(chain.counts[source, target])]

    def probability(source: int, target: int) -> Element:
        text = numbers.fraction_with_sums(chain.step((source,), target))
        look = ".factor" if (source, target) in lit else ".factor.unlit"
        return td(style=tint(source))[span(look)[text]]

    def matrix(title: str, cell: Callable[[int, int], Element]) -> Node:
        columns, rows = blocks.columns, []
        for source in blocks.rows:
            cells = [cell(source, target) for target in columns]
            rows.append(tr[th(scope="row")[chip(source, chain.states[source])], cells])
        return card(title, [chip(state, chain.states[state]) for state in columns], rows)

    is_small = len(chain.states) <= MOST_WITH_COUNTS
    counts = is_small and not chain.written and matrix(_("Counts: from ↓ to →"), count)
    title = _("Transition matrix {step}", step=STEP)
    return cards([counts, matrix(title, probability)], ".chain-tables")
