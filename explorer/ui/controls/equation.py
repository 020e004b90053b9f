"""The discriminant function of two chosen classes. The caller stores the choice."""

from collections.abc import Callable, Mapping, Sequence

from htpy import Node, p

from explorer.errors import InputError
from explorer.figures import remarks
from explorer.figures.actions import Action, choice
from explorer.figures.equation import equation
from explorer.locales import _
from explorer.models.core.classifier import Classifier
from explorer.ui.runtime.binding import Binding, bind
from explorer.ui.runtime.components import html
from explorer.ui.session import Session

Labels = tuple[str, str]
Change = Callable[[Labels | None], None]


def asking(
    session: Session, key: str, model: Classifier, pair: Labels | None, change: Change
) -> Binding[bool]:
    """Return the binding for a widget that shows or hides the equation."""
    usual = among(pair, model.classes)
    return bind(session, key, pair is not None, lambda on: change(usual if on else None))


def show(
    session: Session,
    key: str,
    model: Classifier,
    pair: Labels | None,
    change: Change,
    query: Mapping[str, str] | None,
) -> None:
    """Draw the equation, with a list for choosing each of its two classes."""
    a, b = among(pair, model.classes)

    def chosen(action: Action) -> None:
        match action:  # choosing the other side's class swaps the two
            case ["first", str(label)]:
                change((label, a if label == b else b))
            case ["second", str(label)]:
                change((b if label == a else a, label))

    html(session, f"{key}-shown", _content(model, a, b, query), chosen)


def among(pair: Labels | None, classes: Sequence[str]) -> Labels:
    """Return the pair, with other classes in place of any that the model no longer has."""
    a, b, *_others = dict.fromkeys([*(y for y in pair or () if y in classes), *classes])
    return a, b


def _content(model: Classifier, a: str, b: str, query: Mapping[str, str] | None) -> Node:
    titles = {label: label for label in model.classes}
    first = choice(_("First class"), titles, a, "first")
    second = choice(_("Second class"), titles, b, "second")
    try:
        written = equation(model, a, b, query)
    except InputError as error:
        written = remarks.notice(_(error.message))
    return [p(".pair")[first, _("against"), second], written]
