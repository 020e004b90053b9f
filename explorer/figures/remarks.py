"""Notices under the working: zero counts, an edit's effect, a factor's rows, the model's notes."""

import math
from collections.abc import Iterable
from typing import NamedTuple

from htpy import Element, Node, b, details, div, li, p, span, summary, ul

from explorer.figures import numbers
from explorer.figures.actions import act
from explorer.figures.description import Multiplicand, Part, probability
from explorer.figures.palette import tint
from explorer.locales import Message, _
from explorer.models.classifiers.insight import changed_terms, undefined_factors, vetoes
from explorer.models.core.answer import Answer, Term
from explorer.models.core.factor import RowsBehind
from explorer.tables.table import abbreviated_list

MOST = 3


def notice(text: str, *more: Node, tone: str = "warning") -> Element:
    role = "alert" if tone == "warning" else None
    return div(f".notice.{tone}", role=role)[span[text], more]


def veto(answer: Answer) -> Node:
    """Point out the zero counts that rule a class out, and offer smoothing."""
    if not (zeros := vetoes(answer)):
        return None
    labels = list(answer.joint)
    if answer.summands:
        said = _(
            "Every parent's product has a count of zero, which vetoes these classes: {labels}.",
            labels=abbreviated_list(list(dict.fromkeys(labels[k] for term, k in zeros))),
        )
        return notice(said, _smooth())
    words = [part for term in answer.terms for part in term.parts]

    def named(term: Term, k: int) -> str:
        written = Part if term in words else Multiplicand
        return written(term, k, labels[k]).name

    counts = [f"{named(term, k)} = {numbers.factor(term, k)}" for term, k in zeros[:MOST]]
    if len(zeros) > MOST:
        counts.append("…")
    return notice(
        _(
            "{counts}: no such row was seen. One zero makes the whole product zero, so it vetoes "
            "that class whatever the other features say.",
            counts="; ".join(counts),
        ),
        _smooth(),
    )


def undefined(answer: Answer) -> Node:
    """Explain a 0/0, which comes where a class never has a parent's value."""
    if not (factors := undefined_factors(answer)):
        return None
    term, k = factors[0]
    said = _(
        "There is no answer: {factor} is 0/0, since no row meets its conditions.",
        factor=probability(term, list(answer.joint)[k]),
    )
    return notice(said, _smooth())


def _smooth() -> Element:
    return act(".fix", "smooth")[_("Apply Laplace smoothing (α = 1)")]


def measurements(names: list[str]) -> Node:
    if not names:
        return None
    return notice(
        _(
            "These look like measurements, but are counted as categories: {names}.",
            names=abbreviated_list(names),
        ),
        act(".fix", "number", *names)[_("Read them as numbers")],
        tone="change",
    )


class Move(NamedTuple):
    """One number of the working, as it was written before an edit and after it."""

    name: str
    old: str
    new: str


def edit_effect(before: Answer, after: Answer) -> Node:
    """Say what an edit moved. A change too small to show in the digits gets no sentence."""
    # AODE's factors are too many to list: each parent has its own. Learnt ones all move.
    factors = [] if after.summands or after.is_learnt else _visible(_factor_moves(before, after))
    results = _visible(_result_moves(before, after))[:1]
    if factors or results:
        more = len(factors) > MOST and span["…"]
        arrows = [_arrows(factors[:MOST]), more, _arrows(results)]
        return notice(_("The last edit:"), arrows, tone="change")
    if _are_same(before, after):
        return notice(_("The last edit left this answer as it was."), tone="change")
    return None


def _are_same(before: Answer, after: Answer) -> bool:
    """Compare two answers whole: their classes, their verdicts and every product."""
    if before.joint.keys() != after.joint.keys() or before.best != after.best:
        return False
    logs = [(before.log_joint[label], after.log_joint[label]) for label in after.joint]
    return all(math.isclose(old, new, rel_tol=1e-12) for old, new in logs)


def _factor_moves(before: Answer, after: Answer) -> list[Move]:
    def value(answer: Answer, term: Term, label: str) -> str:
        return numbers.factor(term, list(answer.joint).index(label))

    likelihoods: list[Move] = []
    priors: list[Move] = []
    for label, old, new in changed_terms(before, after):
        move = Move(probability(new, label), value(before, old, label), value(after, new, label))
        (likelihoods if new.given else priors).append(move)
    return likelihoods + priors  # an added row moves every prior, which is the lesser news


def _result_moves(before: Answer, after: Answer) -> list[Move]:
    """List every class's posterior, the winners' first."""
    labels = dict.fromkeys([*after.best, *before.best, *after.joint, *before.joint])
    return [
        Move(f"p(y={label} | x)", numbers.posterior(before, label), numbers.posterior(after, label))
        for label in labels
    ]


def _visible(moves: list[Move]) -> list[Move]:
    return [move for move in moves if move.old != move.new]


def _arrows(moves: list[Move]) -> list[Element]:
    return [span(".whole")[f"{name}: ", b[f"{old} → {new}"]] for name, old, new in moves]


def origin(factor: Multiplicand, rows: RowsBehind) -> Element:
    """Say which rows a chosen factor counts, as a key to the marks in the table."""
    ratio = factor.term.ratios[factor.k] if factor.term.ratios else None
    marks = [span(".key.below")[_(rows.below.key)]]
    if rows.above:
        marks.append(span(".key.above")[_(rows.above.key)])
    if ratio and ratio.alpha:
        added = _(
            "Smoothing adds α above, and α for each of {count:,} values below.", count=ratio.choices
        )
        marks.append(span[added])
    value = numbers.fraction_with_sums(ratio) if ratio else factor.value
    return div(style=tint(factor.k))[notice(f"{factor.name} = {value}", marks, tone="origin")]


def notes(messages: Iterable[Message]) -> Node:
    texts = [_(message) for message in messages]
    shown: list[Element] = [p(".note")[text] for text in texts[:MOST]]
    if folded := texts[MOST:]:
        title = summary[_("More notes: {count}", count=len(folded))]
        shown.append(details(".note")[title, ul[[li[text] for text in folded]]])
    return shown
