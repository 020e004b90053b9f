"""Cells that the user types into, inside our HTML. ui/runtime/forms.py reports them."""

from collections.abc import Sequence

from htpy import Element, Node, div, input, p

from explorer.figures.actions import act, handing
from explorer.locales import Message, _
from explorer.models.core.probability import Distribution, about
from explorer.models.given.blocks import LONGEST_CELL

FEW_REMARKS = 3


def cell(
    label: str, text: str, *action: str, hint: str = "", wrong: bool = False, look: str = ""
) -> Node:
    """Make a cell. What is typed is added to the action, and `hint` shows while it is empty."""
    width = min(max(text_width(text or hint), 4), 18) + 2
    return input(
        f".cell{look}",
        handing(*action),
        value=text,
        placeholder=hint or None,
        aria_label=label,
        aria_invalid="true" if wrong else None,
        maxlength=LONGEST_CELL,
        style=f"min-width:{width}ch",
        autocomplete="off",
        autocapitalize="off",
        spellcheck="false",
    )


def probability_cell(
    label: str, text: str, row: Distribution, i: int, *action: str, look: str = ""
) -> Node:
    """Make one cell of a distribution. While it is empty, it shows what it stands for."""
    return cell(label, text, *action, hint=row.hint(i), wrong=row.is_at_fault(i), look=look)


def text_width(text: str) -> int:
    return sum(2 if character >= "\u2e80" else 1 for character in text)


def remove(label: str, *action: str, name: str) -> Element:
    """Make a × button. `name` is what the notice of the deletion calls the thing."""
    return act(".remove", *action, title=label, aria_label=label, data_deletes=name)["×"]


def add(title: str, *action: str) -> Element:
    return act(".add", *action)[f"+ {title}"]


def faults(messages: Sequence[Message], notes: Sequence[Message] = ()) -> Element:
    """List what is wrong, and then any notes, under the cells. The box is there even when empty."""
    return div(".faults", role="alert")[
        [p[_(message)] for message in messages], [p(".aside")[_(note)] for note in notes]
    ]


def remarks_on(titled: Sequence[tuple[str, Distribution]]) -> Element:
    """List the first few faults of some distributions, and say which were scaled."""
    found = [about(title, fault) for title, row in titled if (fault := row.fault)]
    notes = [about(title, note) for title, row in titled if (note := row.note)]
    if len(notes) > FEW_REMARKS:
        more = Message("{count:,} more are scaled in the same way.", count=len(notes) - 1)
        notes = [notes[0], more]
    return faults(found[:FEW_REMARKS], notes)


def typing_hint() -> Element:
    hint = _("Type 0.25, 1/4, 25% or 1-0.75. An empty cell takes what the others leave.")
    return p(".note.typing-hint")[hint]
