"""The sentence that leads from the first page's answer to another page's, for the same query."""

from collections.abc import Sequence
from functools import reduce

from htpy import Node, b, p

from explorer.errors import InputError
from explorer.figures import numbers
from explorer.locales import _
from explorer.models.classifiers.choice import MODELS
from explorer.models.core.answer import Answer
from explorer.ui.controls import query
from explorer.ui.session import Session


def comparison(session: Session, answer: Answer, differences: Sequence[str], same: str) -> Node:
    """State the first page's answer, then this page's for the same class, and why they differ.

    `differences` are clauses that say how this page's model departs from the first page's Naive
    Bayes. `same` is the sentence for a model that does not depart from it at all.
    """
    first = _first_answer(session)
    if first is None or not (first.best or answer.best):
        return None
    if (model := session.lesson.options.model) != "nb":
        differences = [_("the first page uses {model}", model=MODELS[model]), *differences]
    label = (first.best or answer.best)[0]
    here = same
    if differences:
        reasons = reduce(lambda x, y: _("{first}, and {second}", first=x, second=y), differences)
        here = _here(first, answer, label, reasons)
    return p(".comparison")[b[_there(first, label)], " ", here]


def _first_answer(session: Session) -> Answer | None:
    """Return the first page's answer, or None if that page is not working on this table."""
    if session.lesson.given.on:
        return None
    try:
        model = session.chosen_model()
        return model.explain(query.answerable(session, model)[0])
    except InputError:
        return None


def _there(first: Answer, label: str) -> str:
    percent = numbers.posterior(first, label)
    if not first.best:
        return _("The first page has no answer.")
    if len(first.best) > 1:
        return _(
            "The first page has a tie, with {percent} for class {label}.",
            percent=percent,
            label=label,
        )
    return _("The first page gives {percent} for class {label}.", percent=percent, label=label)


def _here(first: Answer, answer: Answer, label: str, reasons: str) -> str:
    percent = numbers.posterior(answer, label)
    if not answer.best:
        return _("Here there is no answer, because {reasons}.", reasons=reasons)
    if not first.best:
        return _(
            "Here class {label} has {percent}, because {reasons}.",
            label=label,
            percent=percent,
            reasons=reasons,
        )
    if percent == numbers.posterior(first, label):
        return _("Here it is also {percent}, although {reasons}.", percent=percent, reasons=reasons)
    return _("Here it is {percent}, because {reasons}.", percent=percent, reasons=reasons)
