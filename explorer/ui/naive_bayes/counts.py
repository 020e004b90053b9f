"""The first page's notes and offers about weights, word counts and values that are in no row."""

import numpy as np
from htpy import Node, p

from explorer.figures import numbers, remarks
from explorer.figures.actions import Action, act
from explorer.lesson import Lesson
from explorer.lesson.checkup import CheckupSettings
from explorer.locales import Message, _
from explorer.models.algebra.ratio import amount
from explorer.models.core.answer import Answer
from explorer.models.core.classifier import Classifier
from explorer.models.core.options import MOST_DECLARED, Options
from explorer.models.factors.categorical import unseen_note
from explorer.models.factors.word_columns import bad_counts
from explorer.tables.column import MISSING, Bools, Ints
from explorer.tables.counts import weight_offers, word_offer
from explorer.tables.dataset import Dataset
from explorer.tables.findings import Finding
from explorer.tables.table import abbreviated_list
from explorer.tables.weights import bad_weights, weights_in
from explorer.ui.controls.checkup import is_checked
from explorer.ui.session import Session

FEW_DECLARED = 3  # values that get a line each


def offers(lesson: Lesson) -> Node:
    """Offer, for a table that has no check-up, to read columns as counts."""
    return [
        remarks.notice(
            _(finding.text),
            act(".fix", "counts", "fix", finding.key)[_(finding.button or "")],
            act(".link", "counts", "dismiss", finding.key)[_("Leave it")],
            tone="change",
        )
        for finding in _open_offers(lesson)
    ]


def _open_offers(lesson: Lesson) -> list[Finding]:
    """List the suggestions to read columns as counts that the user has not dismissed."""
    data = lesson.data
    if is_checked(lesson) or (data.source.sample and not data.loaded):
        return []
    return [
        finding
        for finding in [*weight_offers(data), *word_offer(data)]
        if finding.key not in lesson.checkup.dismissed
    ]


def notes(model: Classifier, answer: Answer, lesson: Lesson) -> Node:
    """Draw an answer's notes. One about a value that is in no row has a button beside it."""
    categories = {
        name: factor for name, factor in model.counted.items() if model.kinds[name] == "category"
    }
    others = list(answer.notes)
    lines = []
    for name, value in lesson.query.items():
        if name in categories and (note := unseen_note(name, value)) in others:
            others.remove(note)
            declare = act(".link", "counts", "declare", name, value)
            lines.append(p(".note")[_(note), " ", declare[_("Count it as a possible value")]])
    unused = {name: set(factor.declared) for name, factor in categories.items()}
    declared = [(n, value) for n, value in lesson.options.declared if value in unused.get(n, ())]
    return [
        lines,
        _declared_notes(declared),
        remarks.notes([*_weight_notes(model, lesson.data), *others]),
    ]


def _declared_notes(declared: list[tuple[str, str]]) -> Node:
    """Draw a line for each value that is in no row, or one line for all if they are many."""
    if len(declared) > FEW_DECLARED:
        text = _(
            "{count} values ({values}) are in no row, but count as possible values.",
            count=len(declared),
            values=abbreviated_list(
                (f"{name} = {value}" for name, value in declared), FEW_DECLARED
            ),
        )
        return p(".note")[text, " ", act(".link", "counts", "withdraw")[_("Take them back")]]
    return [
        p(".note")[
            _("“{value}” is in no row, but counts as a value of “{name}”.", value=value, name=name),
            " ",
            act(".link", "counts", "withdraw", name, value)[_("Take it back")],
        ]
        for name, value in declared
    ]


def _weight_notes(model: Classifier, data: Dataset) -> list[Message]:
    return [
        Message(
            "Each row counts as often as “{name}” says, which makes {count} rows with a class.",
            name=name,
            count=numbers.plain_number(amount(model.prior.counts.sum())),
        )
        for name in data.columns_of("weight")
    ]


def take(session: Session, action: Action) -> None:
    """Apply a click on one of these offers or notes."""
    lesson = session.lesson
    declared = lesson.options.declared
    match action:
        case ["fix", key]:
            for finding in _open_offers(lesson):
                if finding.key == key and finding.change:
                    session.set(lesson.with_changed(finding.change(lesson.data)))
        case ["dismiss", str(key)]:
            session.change(CheckupSettings, dismissed=(*lesson.checkup.dismissed, key))
        case ["declare", str(name), str(value)] if (name, value) not in declared:
            session.change(Options, declared=(*declared, (name, value))[-MOST_DECLARED:])
        case ["withdraw"]:
            session.change(Options, declared=())
        case ["withdraw", name, value]:
            remaining = tuple(pair for pair in declared if pair != (name, value))
            session.change(Options, declared=remaining)


def wrong_cells(data: Dataset, name: str, positions: Ints) -> Bools:
    """Return which cells at `positions` are invalid as weights or as word counts."""
    wrong = np.zeros(len(positions), bool)
    if data.role(name) == "word":
        wrong[bad_counts(data.table[name].take(positions))] = True
    elif data.role(name) == "weight":
        column = data.table[name].take(positions)
        wrong[bad_weights(column)] = True
        wrong |= np.isnan(weights_in(column)) & (data.y[positions] != MISSING)
    return wrong
