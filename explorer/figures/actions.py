"""Buttons inside our HTML. A click hands the action back to the page that drew it."""

import json

from htpy import Element, button

Action = list[str | None]  # a verb, then its arguments


def act(classes: str, *action: str | None, **attributes: str | bool | None) -> Element:
    return button(classes, {"data-action": json.dumps(action, ensure_ascii=False)}, **attributes)
