"""The Help dialog: what this page shows, a worked example, its terms and its keys.

Its text is the `help.toml` in the page's folder, in every language.
"""

import tomllib
from functools import cache, partial
from importlib.resources import files
from typing import Any

from htpy import Node, dd, dl, dt, h3, kbd, p

from explorer.figures.actions import Action, act
from explorer.lesson.pages import PAGES
from explorer.locales import Message, _
from explorer.ui.controls import dialogs, examples
from explorer.ui.runtime.components import html
from explorer.ui.session import Session


@cache
def text_of(package: str) -> dict[str, Any]:
    return tomllib.loads((files(package) / "help.toml").read_text(encoding="utf-8"))


def draw(session: Session) -> None:
    page = PAGES[session.route]
    text = text_of(page.package)
    written = text[session.language]
    keys = written.get("keys", {}) | text_of("explorer.ui.shell")[session.language]["keys"]
    content = [
        p[written["shows"]],
        h3[_("A worked example")],
        p[written["example"]],
        p[act(".fix", "example")[_("Open this example")]],
        h3[_("Terms")],
        _definitions(written["terms"]),
        h3[_("Keys")],
        dl(".terms")[[[dt[kbd[key]], dd[effect]] for key, effect in keys.items()]],
    ]
    html(session, "guide", content, partial(_open_example, session, text["example"]))


def _definitions(terms: dict[str, str]) -> Node:
    return dl(".terms")[[[dt[term], dd[meaning]] for term, meaning in terms.items()]]


def _open_example(session: Session, keys: dict[str, str] | str, _action: Action) -> None:
    key = keys if isinstance(keys, str) else keys[session.language]
    [example] = [example for example in examples.of_page(session) if example.key == key]
    examples.open_example(session, example)
    dialogs.show(session, None)


DIALOG = dialogs.Dialog(Message("Help"), draw)
