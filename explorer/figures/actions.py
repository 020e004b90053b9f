"""Buttons and lists inside our HTML. A click sends an action to the page that drew them."""

import json
from collections.abc import Mapping

from htpy import Element, button, option, select

Action = list[str | None]  # a verb, then its arguments


def handing(*action: str | None) -> dict[str, str]:
    """Return the attribute that makes a click on any element send an action."""
    return {"data-action": json.dumps(action, ensure_ascii=False)}


def act(classes: str, *action: str | None, pressed: bool | None = None, **more: str) -> Element:
    """Make a button that sends an action. With `pressed`, it is a toggle."""
    state = None if pressed is None else str(pressed).lower()
    return button(classes, handing(*action), aria_pressed=state, **more)


def choice(label: str, titles: Mapping[str, str], chosen: str, *action: str) -> Element:
    """Make a drop-down list. The key of what is picked is added to the action."""
    options = [option(value=key, selected=key == chosen)[title] for key, title in titles.items()]
    return select(handing(*action), aria_label=label)[options]
