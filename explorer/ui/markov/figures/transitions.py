"""A chain's counts and transition probabilities, as tables."""

from collections.abc import Callable
from itertools import pairwise

import numpy as np
from htpy import Element, Node, div, p, span, td, th, tr

from explorer.figures import numbers
from explorer.figures.listings import card
from explorer.figures.palette import chip, tint
from explorer.locales import _
from explorer.models.core.ratio import Ratio
from explorer.models.markov.chain import MarkovChain
from explorer.models.markov.sequences import StatePath

MOST_STATES = 7


def commonest(chain: MarkovChain) -> list[int]:
    """Choose the states to show, and keep them in the chain's order."""
    by_frequency = np.argsort(-chain.starts, kind="stable")
    return sorted(by_frequency[:MOST_STATES].tolist())


def written(ratio: Ratio, counted: bool) -> str:
    """Write a probability so that it shows its counts, if it came from any."""
    return numbers.fraction(ratio) if counted else numbers.exact_or_decimal(ratio.value)


def tables(chain: MarkovChain, counted: bool, path: StatePath | None) -> Node:
    """Light the steps that the path takes. A matrix that was typed in has no counts to show."""
    shown = commonest(chain)
    taken = set(pairwise(path.states)) if path else set()

    def count(source: int, target: int) -> Element:
        return td[str(chain.counts[source, target])]

    def probability(source: int, target: int) -> Element:
        ratio = chain.step((source,), target)
        if counted:
            text = numbers.fraction_with_sums(ratio)
        else:
            text = numbers.exact_or_decimal(ratio.value)
        look = ".factor" if (source, target) in taken else ".factor.unlit"
        return td(style=tint(source))[span(look)[text]]

    def matrix(title: str, cell: Callable[[int, int], Element]) -> Element:
        names = [chip(state, chain.states[state]) for state in shown]
        rows = []
        for source, name in zip(shown, names, strict=True):
            cells = [cell(source, target) for target in shown]
            rows.append(tr[th(scope="row")[name], cells])
        return card(title, names, rows)

    cards = [
        counted and matrix(_("Counts: from ↓ to →"), count),
        matrix("p(xₙ | xₙ₋₁)", probability),
    ]
    some_hidden = len(chain.states) > len(shown)
    note = some_hidden and p(".note")[_which_shown(len(shown), len(chain.states), counted)]
    return [div(".cards")[cards], note]


def _which_shown(shown: int, count: int, counted: bool) -> str:
    if counted:
        return _(
            "The {shown} commonest of {count:,} states are shown, so rows may not sum to 1.",
            shown=shown,
            count=count,
        )
    return _(
        "The first {shown} of {count:,} states are shown, so rows may not sum to 1.",
        shown=shown,
        count=count,
    )
