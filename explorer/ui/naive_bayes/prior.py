"""The choice of prior among the options: counted, uniform, or typed class by class."""

from collections.abc import Sequence
from contextlib import suppress
from functools import partial
from typing import Literal

from htpy import Node, table, td, th, tr

from explorer.errors import InputError
from explorer.figures import cells, numbers
from explorer.figures.actions import Action
from explorer.figures.palette import chip
from explorer.locales import _
from explorer.models.core.chosen_prior import typed_prior
from explorer.models.core.options import Options
from explorer.models.given.grid import Grid, fixed
from explorer.ui.controls.widgets import radio
from explorer.ui.runtime.binding import bind
from explorer.ui.runtime.forms import form
from explorer.ui.session import Session


def prior_choice(session: Session) -> None:
    options = session.lesson.options
    names = {
        "counted": _("counted from the rows"),
        "uniform": _("uniform"),
        "typed": _("typed by class"),
    }
    radio(_("Prior p(y)"), names, bind(session, "prior", options.prior, partial(_choose, session)))
    if options.prior == "typed":
        with suppress(InputError):  # the page says why the table has no classes
            labels = session.counts().classes
            form(session, "typed-prior", _cells(options, labels), partial(_edit, session, labels))


def _choose(session: Session, prior: Literal["counted", "uniform", "typed"]) -> None:
    """Set the kind of prior. A new typed one copies the counted prior, with its last cell blank."""
    typed = session.lesson.options.typed_prior
    if prior == "typed" and not typed:
        with suppress(InputError):
            model = session.counts()
            shares = map(numbers.fraction, model.prior_term.ratios or ())
            typed = tuple(zip(model.classes, shares, strict=True))[:-1]
    session.change(Options, prior=prior, typed_prior=typed)


def _cells(options: Options, labels: Sequence[str]) -> Node:
    texts, read = dict(options.typed_prior), typed_prior(options, labels)
    rows = []
    for k, label in enumerate(labels):
        cell = cells.probability_cell(
            f"p(y={label})", texts.get(label, ""), read, k, "prior", label
        )
        rows.append(tr[th(scope="row")[chip(k, label)], td[cell]])
    faults, notes = (list(filter(None, [remark])) for remark in (read.obstacle, read.note))
    return [table(".typed-prior")[rows], cells.faults(faults, notes)]


def _edit(session: Session, labels: Sequence[str], action: Action) -> None:
    """Store a typed or pasted change to the prior's cells."""
    texts = dict(session.lesson.options.typed_prior)
    match action:
        case ["prior", str(label), str(text)]:
            texts[label] = text
        case ["paste", str(block), "prior", str(label)] if label in labels:
            grid = Grid[dict[str, str]](
                fixed(*labels), fixed("p(y)"), lambda old, k, _j, text: old | {labels[k]: text}
            )
            texts = grid.pasted(texts, block, labels.index(label))
    typed = tuple((label, texts[label]) for label in labels if texts.get(label))
    session.change(Options, typed_prior=typed)
