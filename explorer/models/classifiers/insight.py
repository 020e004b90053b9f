"""Analyse an answer: its zero counts, its strongest columns, and what an edit changed."""

import math
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from explorer.models.core.answer import Answer, Term
from explorer.models.core.classifier import Classifier

LEAST_KEPT = 6  # of the factors of weighted Naive Bayes


@dataclass(frozen=True)
class Place:
    """One number of the working: a class, and a column or None for the prior."""

    label: str
    column: str | None


def term_of(answer: Answer, column: str | None) -> Term | None:
    return next((t for t in answer.terms if t.column == column), None)


def vetoes(answer: Answer) -> list[tuple[Term, int]]:
    """List each count of zero, with the position of the class that it rules out."""
    return [
        (term, k)
        for whole in answer.terms
        for term in whole.parts or [whole]
        if term.given or term is whole
        for k, ratio in enumerate(term.ratios or ())
        if not ratio.numerator and ratio.denominator and not ratio.written
    ]


def undefined_factors(answer: Answer) -> list[tuple[Term, int]]:
    """List each 0/0 that leaves a product undefined, with the position of its class."""
    if answer.undefined and answer.summands:
        worked = (summand.worked() for summand in answer.summands.values())
        return next((undefined_factors(part) for part in worked if part.undefined), [])
    classes = [k for k, label in enumerate(answer.joint) if label in answer.undefined]
    return [(term, k) for k in classes for term in answer.terms if not term.is_defined(k)]


def log_sum_of(answer: Answer, parents: Sequence[str], k: int) -> float:
    """Add some parents' products in one class, and return the logarithm."""
    with np.errstate(invalid="ignore"):
        return float(np.logaddexp.reduce([answer.summands[name].logs[k] for name in parents]))


def most_telling(model: Classifier) -> list[str]:
    """List the model's columns in descending order of mutual information with the class."""
    told = bits(model)
    return sorted(told, key=lambda name: -told[name])


def folded(answer: Answer, shown: Sequence[str]) -> tuple[list[Term], Term | None]:
    """Return the shown columns' terms, in their order, and the others multiplied into one.

    Terms with learnt exponents come strongest first, and as many are kept as columns are shown.
    """
    if answer.terms and answer.terms[0].exponent is not None:
        count = 1 + max(LEAST_KEPT, len(shown))
        return list(answer.terms[:count]), _multiplied(answer.terms[count:])
    places = {name: j for j, name in enumerate(shown)}

    def is_kept(term: Term) -> bool:
        if term.with_class:  # it stands where the prior would
            return True
        # One Gaussian of many columns is a single number, which needs no folding.
        return (any if term.is_density else all)(name in places for name in term.given)

    rest = [term for term in answer.terms if not is_kept(term)]
    kept = [term for term in answer.terms if is_kept(term)]
    kept.sort(key=lambda term: (not term.with_class, [places.get(name, 0) for name in term.given]))
    return kept, _multiplied(rest)


def _multiplied(rest: Sequence[Term]) -> Term | None:
    if not rest:
        return None
    given = {name: value for term in rest for name, value in term.given.items()}
    logs = tuple(map(math.fsum, zip(*(term.logs for term in rest), strict=True)))
    return Term(given, logs, parts=tuple(rest))


def changed_terms(before: Answer, after: Answer) -> list[tuple[str, Term, Term]]:
    """List each class and term, old then new, whose number differs between two answers."""

    def by_class(answer: Answer, term: Term) -> dict[str, object]:
        return dict(zip(answer.joint, term.ratios or term.logs, strict=True))

    old_terms = {tuple(term.given): term for term in before.terms}
    return [
        (label, old, new)
        for new in after.terms
        if (old := old_terms.get(tuple(new.given)))
        for label, value in by_class(after, new).items()
        if by_class(before, old).get(label, value) != value
    ]


def bits(model: Classifier) -> dict[str, float]:
    """Return each column's mutual information with the class, in bits."""
    nats = {
        name: n for factor in model.factors for name, n in factor.information_by_column().items()
    }
    return {name: max(0, value) / math.log(2) for name, value in nats.items()}
