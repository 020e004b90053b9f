"""The editor of a loss matrix. The caller stores the matrix."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from functools import partial
from itertools import count

from htpy import Element, Node, div, p, table, tbody, td, th, thead, tr

from explorer.figures import cells, remarks
from explorer.figures.actions import Action, act
from explorer.figures.palette import chip
from explorer.locales import Message, _
from explorer.models.given.grid import Axis, Grid, fixed
from explorer.models.given.losses import MOST_ACTIONS, MOST_CLASSES, TypedAction, TypedLosses
from explorer.ui.runtime.components import html
from explorer.ui.runtime.forms import form
from explorer.ui.session import Session

Change = Callable[[TypedLosses | None], None]
MOST_ERRORS_SHOWN = 3


@dataclass
class _LatestLosses:
    """Each editor's latest matrix, so that edits which arrive together build on each other."""

    losses: dict[str, TypedLosses | None] = field(default_factory=dict)


def editor(
    session: Session, key: str, typed: TypedLosses | None, labels: Sequence[str], change: Change
) -> None:
    typed = typed if typed and typed.is_about(labels) else None
    latest = session.view(_LatestLosses).losses
    latest[key] = typed

    def edit(action: Action) -> None:
        latest[key] = edited(latest[key], labels, action)
        if action == ["drop"]:
            session.delete(Message("Deleted the losses."), partial(change, None))
        else:
            change(latest[key])

    if len(labels) > MOST_CLASSES:
        html(session, f"{key}-refused", _too_many(typed), edit)
    else:
        form(session, f"{key}-form", matrix(typed, labels), edit)


def unfinished(typed: TypedLosses | None, labels: Sequence[str]) -> Node:
    """Return a notice that the losses are not used, if any of their cells is invalid."""
    if not typed or not typed.is_about(labels) or typed.read(labels):
        return None
    return remarks.notice(
        _("The losses are not used yet. Correct the marked cells of the loss matrix.")
    )


def edited(typed: TypedLosses | None, labels: Sequence[str], action: Action) -> TypedLosses | None:
    """Apply one edit to the displayed matrix, and keep the hidden actions of absent classes."""
    if action == ["drop"]:
        return None
    changed = _edited_matrix(_displayed(typed, labels), labels, action)
    if changed is None:
        return typed
    put_away = typed.put_away(labels) if typed else []
    return TypedLosses((*changed.actions, *put_away)[:MOST_ACTIONS])


def _displayed(typed: TypedLosses | None, labels: Sequence[str]) -> TypedLosses:
    """Return the matrix for these classes, which is the 0–1 loss until the first edit."""
    return typed.for_classes(labels) if typed else TypedLosses.zero_one(labels)


def _edited_matrix(
    losses: TypedLosses, labels: Sequence[str], action: Action
) -> TypedLosses | None:
    rows = {str(i): row for i, row in enumerate(losses.actions)}
    match action:
        case ["loss", str(i), str(label), str(text)] if i in rows:
            return losses.with_cost(int(i), label, text)
        case ["name", str(i), str(text)] if i in rows:
            return losses.with_action_named(int(i), text, labels)
        case ["paste", str(block), "loss", str(i), str(label)] if i in rows and label in labels:
            return _grid(labels).pasted(losses, block, int(i), labels.index(label))
        case ["paste", str(block), "name", str(i)] if i in rows:
            return _grid(labels).pasted(losses, block, int(i), corner="row name")
        case ["remove", str(i)] if i in rows and len(rows) > 1:
            return losses.with_action(int(i), None)
        case ["add"] if len(rows) < MOST_ACTIONS:
            return losses.with_action(len(rows), _new_action(losses, labels))
    return None


def _grid(labels: Sequence[str]) -> Grid[TypedLosses]:
    actions = Axis[TypedLosses](
        lambda losses: [action.name for action in losses.actions],
        lambda losses, i, name: losses.with_action_named(i, name, labels),
        lambda losses: losses.with_action(len(losses.actions), _new_action(losses, labels)),
        MOST_ACTIONS,
    )

    def with_cell(losses: TypedLosses, i: int, k: int, text: str) -> TypedLosses:
        return losses.with_cost(i, labels[k], text)

    return Grid(actions, fixed(*labels), with_cell, holds_probabilities=False)


def _new_action(losses: TypedLosses, labels: Sequence[str]) -> TypedAction:
    """Return an action to add: "reject" at first, with a loss low enough to be chosen sometimes."""
    taken = {action.name for action in losses.actions}
    names = (_("reject") if n == 1 else _("action {number}", number=n) for n in count(1))
    name = next(name for name in names if name not in taken)
    return TypedAction(name, dict.fromkeys(labels, "0.25"))


def matrix(typed: TypedLosses | None, labels: Sequence[str]) -> Node:
    losses = _displayed(typed, labels)
    faults = losses.faults(labels)

    def row(i: int, action: TypedAction) -> Element:
        wrong = (i, None) in faults
        title = _("Name of action {number}", number=i + 1)
        name = cells.cell(title, action.name, "name", str(i), wrong=wrong, look=".name")
        costs = [td[cost(i, action, label)] for label in labels]
        removal = _("Remove the action “{action}”", action=action.name)
        remove = len(losses.actions) > 1 and cells.remove(
            removal, "remove", str(i), name=action.name
        )
        return tr[td[name], costs, td[remove]]

    def cost(i: int, action: TypedAction, label: str) -> Node:
        title = _("Loss of “{action}” if the class is {label}", action=action.name, label=label)
        text = action.costs.get(label, "")
        return cells.cell(title, text, "loss", str(i), label, wrong=(i, label) in faults)

    truth = th(scope="colgroup", colspan=str(len(labels)))[_("and the true class is")]
    head = thead[
        tr[th(scope="col", rowspan="2")[_("If the action is")], truth],
        tr[[th(scope="col")[chip(k, label)] for k, label in enumerate(labels)]],
    ]
    body = tbody[[row(i, action) for i, action in enumerate(losses.actions)]]
    how = _("Type what each action costs; a gain is negative. The least expected loss decides.")
    return [
        p(".aside")[how],
        div(".scroll")[table(".losses")[head, body]],
        cells.faults(list(dict.fromkeys(faults.values()))[:MOST_ERRORS_SHOWN]),
        p[len(losses.actions) < MOST_ACTIONS and cells.add(_("Action"), "add"), _drop(typed)],
    ]


def _drop(typed: TypedLosses | None) -> Node:
    return act(".link", "drop")[_("Drop the losses")] if typed else None


def _too_many(typed: TypedLosses | None) -> Node:
    text = _("Losses can be typed for at most {most} classes. Merge some.", most=MOST_CLASSES)
    return remarks.notice(text, _drop(typed), tone="change")
