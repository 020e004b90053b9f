"""Cells that the user types into, inside our HTML. ui/runtime/forms.py reports them."""

from htpy import Element, Node, div, input, p

from explorer.figures.actions import act, handing
from explorer.locales import Message, _

LONGEST = 60  # characters in a cell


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
        maxlength=LONGEST,
        style=f"min-width:{width}ch",
        autocomplete="off",
        autocapitalize="off",
        spellcheck="false",
    )


def text_width(text: str) -> int:
    return sum(2 if character >= "\u2e80" else 1 for character in text)


def remove(label: str, *action: str, name: str) -> Element:
    """Make a × button. `name` is what the notice of the deletion calls the thing."""
    return act(".remove", *action, title=label, aria_label=label, data_deletes=name)["×"]


def add(title: str, *action: str) -> Element:
    return act(".add", *action)[f"+ {title}"]


def faults(messages: list[Message]) -> Element:
    """List what is wrong, under the cells that are marked. The box is there even when empty."""
    return div(".faults", role="alert")[[p[_(message)] for message in messages]]
