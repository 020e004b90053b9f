"""The New dialog, which opens a blank of whatever a problem gives."""

from dataclasses import dataclass
from functools import partial

from htpy import Element, Node, b, div, span

from explorer.figures.actions import Action, act
from explorer.lesson.examples import BLANKS
from explorer.locales import Message, _
from explorer.ui.controls import dialogs
from explorer.ui.runtime.components import component, html
from explorer.ui.session import Session

svg, path = Element("svg"), Element("path")


def _circle(x: int, y: int) -> str:
    return f"M{x - 5} {y}a5 5 0 1 0 10 0a5 5 0 1 0-10 0"


# The outline of each blank's picture, in a box of 60 × 40.
_PICTURES = {
    "rows": "M8 5h44v30H8zM8 13h44M8 20h44M8 27h44M23 5v30M38 5v30",
    "probabilities": "M8 7h44v8H8zM38 7v8M8 25h44v8H8zM20 25v8",
    "gaussians": "M4 35h52M5 35c11 0 10-29 17-29s6 29 17 29M21 35c11 0 10-20 17-20s6 20 17 20",
    "network": _circle(14, 8)
    + _circle(46, 8)
    + _circle(30, 31)
    + "M17 12l9 14m0-5v5h-5M43 12l-9 14m0-5v5h5",
    "sequence": _circle(8, 20)
    + _circle(52, 20)
    + "M25 15h10v10H25zM14 20h9m-3-3l3 3-3 3M36 20h9m-3-3l3 3-3 3",
    "chain": "M18 5h-5v30h5M42 5h5v30h-5M20 14h7M33 14h7M20 26h7M33 26h7",
    "hmm": _circle(16, 8)
    + _circle(44, 8)
    + "M11 27h10v10H11zM39 27h10v10H39zM22 8h15m-3-3l3 3-3 3M16 14v11M44 14v11",
}


@dataclass
class _Opened:
    count: int = 0  # of blanks, so that the browser puts the cursor in each one once


def focus_first_cell(session: Session) -> None:
    if count := session.view(_Opened).count:
        component("first_cell")(key="unseen-first-cell", data={"count": count})


def _draw(session: Session) -> None:
    html(session, "blanks", div(".blanks")[map(_card, BLANKS)], partial(_open, session))


def _card(key: str) -> Node:
    picture = svg({"viewBox": "0 0 60 40"}, aria_hidden="true")[path(d=_PICTURES[key])]
    blank = BLANKS[key]
    return act("", key)[picture, span[b[_(blank.title)], span(".note")[_(blank.detail)]]]


def _open(session: Session, action: Action) -> None:
    blank = BLANKS[action[0] or ""]
    session.set(blank.change(session.lesson))
    session.destination = blank.route
    session.view(_Opened).count += 1
    dialogs.show(session, None)


DIALOG = dialogs.Dialog(Message("What does your problem give you?"), _draw)
