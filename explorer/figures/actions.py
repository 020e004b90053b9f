"""Buttons inside our HTML. A click hands the action back to the page that drew it."""

import json
from collections.abc import Mapping

from htpy import Element, button, option, select

Action = list[str | None]  # a verb, then its arguments


def act(classes: str, *action: str | None, **attributes: str | bool | None) -> Element:
    return button(classes, {"data-action": json.dumps(action, ensure_ascii=False)}, **attributes)


def choice(label: str, titles: Mapping[str, str], chosen: str, *action: str) -> Element:
    """A list. The key of what is picked is added to the action."""
    options = [option(value=key, selected=key == chosen)[title] for key, title in titles.items()]
    return select({"data-action": json.dumps(action, ensure_ascii=False)}, aria_label=label)[
        options
    ]
