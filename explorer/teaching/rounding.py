"""A product as a book works it: each factor is rounded first, and the results then multiplied."""

import math
from collections.abc import Iterator, Sequence
from fractions import Fraction

from explorer.models.core.answer import Answer, Number, Term
from explorer.teaching.entry import to_places

MOST_FACTORS = 100  # in one product. Nobody rounds more by hand
LARGEST_LOG = 100


def from_rounded(answer: Answer, places: int) -> tuple[dict[str, Number], dict[str, Number]]:
    """Return the posteriors and the products. There are none if a factor would round to 0."""
    terms = list(_factors(answer.terms))
    if not answer.posterior or sum(term.power for term in terms) > MOST_FACTORS:
        return {}, {}
    joint: dict[str, Number] = {}
    for k, label in enumerate(answer.joint):
        if not all(term.is_defined(k) and term.logs[k] < LARGEST_LOG for term in terms):
            return {}, {}
        factors = (to_places(_value(term, k), places) ** term.power for term in terms)
        joint[label] = math.prod(factors, start=Fraction(1))
        if not joint[label] and answer.log_joint[label] > -math.inf:
            return {}, {}
    evidence = sum(joint.values())
    return {label: value / evidence for label, value in joint.items()}, joint


def _factors(terms: Sequence[Term]) -> Iterator[Term]:
    """A text's factors are its words."""
    for term in terms:
        yield from _factors(term.parts) if term.parts else [term]


def _value(term: Term, k: int) -> Number:
    return term.ratios[k].value if term.ratios else math.exp(term.logs[k])
