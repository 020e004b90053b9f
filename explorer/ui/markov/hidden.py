"""A hidden Markov model: the typed tables on the left, and their trellis on the right."""

from dataclasses import dataclass, replace
from functools import partial

import streamlit as st
from htpy import Node, div, p, span

from explorer.errors import InputError
from explorer.figures import cells, remarks
from explorer.figures.actions import Action, act
from explorer.lesson.markov import LONGEST, MarkovSettings
from explorer.locales import Message, _
from explorer.models.markov.reading import read
from explorer.models.markov.trellis import Sweep
from explorer.ui.controls import layout
from explorer.ui.markov import editing
from explorer.ui.markov.figures import trellis
from explorer.ui.markov.figures.blocks import Blocks
from explorer.ui.markov.figures.editor import Lit, editor
from explorer.ui.markov.figures.sums import Sums, titles
from explorer.ui.markov.figures.trellis import TrellisView
from explorer.ui.runtime.components import notice, typing_area
from explorer.ui.runtime.forms import form
from explorer.ui.session import PageView, Session
from explorer.ui.shell.presenting import revealed, show_all

WIDTH = 5  # columns of the trellis on show at once
LISTED_STATES = 30  # of the likeliest path. The exports have all of it


@dataclass
class _Choice(PageView):
    """When a cell was last chosen. Revealing a column after that opens that column's sum."""

    reveal: int | None = None  # the presenter's step at that moment


def show(session: Session) -> None:
    def observed(seen: str) -> None:
        session.change(MarkovSettings, hidden=replace(session.lesson.markov.typed, seen=seen))

    def swept(sweep: Sweep) -> None:
        session.change(MarkovSettings, sweep=sweep, worked=None, cell=None)

    settings = session.lesson.markov
    typed = settings.typed
    sums = Sums(session.remember(read, typed), settings.sweep)
    left, right = st.columns([2, 3], gap="medium")
    lit: Lit = {}
    with right:
        label = _("Observation sequence (add ? to predict a step that was not observed)")
        typing_area(session, "observed", label, typed.seen, LONGEST, observed)
        layout.section_picker(session, titles(), settings.sweep, swept, name="sweep")
        try:
            step = revealed(session, sums.length + 1)
            view = _view(session, sums, step)
            form(session, "trellis", _panel(sums, view, step), partial(_act, session))
        except InputError as error:
            if sums.reading.is_blank:
                welcome = Message(
                    "Type or paste the initial, transition and emission probabilities. "
                    "Then type the observation sequence, such as “{example}”.",
                    example=" ".join([*typed.symbol_names[:2], typed.symbol_names[0]]),
                )
                notice(session, "trouble", welcome, "change")
            elif not sums.reading.faults:  # which are listed under their cells
                is_begun = sums.reading.is_finished and typed.seen.strip()
                notice(session, "trouble", error.message, "warning" if is_begun else "change")
        else:
            lit = _cells_in_use(sums, view)
    with left:
        tables = editor(sums.reading, Blocks(typed.names, range(len(typed.names))), lit)
        form(session, "hidden-tables", tables, partial(editing.act, session))


def _view(session: Session, sums: Sums, step: int | None) -> TrellisView:
    settings, length = session.lesson.markov, sums.length
    is_revealing = session.steps_shown is not None
    count = step if is_revealing else settings.worked
    order = sums.order
    worked = order[:count]
    chosen = settings.cell
    is_stale = step is not None and session.view(_Choice).reveal != step
    if not chosen or chosen[0] not in worked or chosen[1] >= len(sums.names) or is_stale:
        # The first column has no sum, so the second is the one that explains the rest.
        chosen = (worked[:2][-1] if count is None else worked[-1], 0) if worked else None
    t = chosen[0] if chosen else order[0]
    needed = (t, t + 1) if sums.sweep == "backward" else (t - 1, t)
    first = min(max(settings.first_column, needed[1] - WIDTH + 1), needed[0], length - WIDTH)
    columns = range(max(first, 0), length)[:WIDTH]
    has_path = sums.sweep == "viterbi" and step is None and len(worked) == length
    path = tuple(sums.trellis.best_path) if has_path and sums.trellis.is_possible else ()
    return TrellisView(columns, worked, chosen, path)


def _panel(sums: Sums, view: TrellisView, step: int | None) -> Node:
    is_done = step is None and len(view.worked) == sums.length
    return [
        p(".controls")[span(".meaning")[sums.meaning], step is None and _stepping(sums, view)],
        trellis.trellis(sums, view),
        trellis.key(sums, view),
        div[step is None and _paging(sums, view)],
        div[view.chosen and trellis.cell_sum(sums.of_cell(*view.chosen))],
        is_done and [_answer(sums), _prediction(sums, view)],
        [p(".note")[note] for note in sums.notes],
    ]


def _answer(sums: Sums) -> Node:
    try:
        sums.trellis.check_possible()
    except InputError as error:
        return remarks.notice(_(error.message))
    return trellis.answer(sums.answer(LISTED_STATES))


def _prediction(sums: Sums, view: TrellisView) -> Node:
    """Predict the open column if it was not observed, and otherwise the last such step."""
    gaps = sums.trellis.unobserved
    if not gaps or sums.sweep not in ("forward", "smoothed") or not sums.trellis.is_possible:
        return None
    t = view.chosen[0] if view.chosen and view.chosen[0] in gaps else gaps[-1]
    return trellis.prediction(sums, t)


def _stepping(sums: Sums, view: TrellisView) -> Node:
    count = len(view.worked)
    if count == sums.length:
        return count > 1 and span(".stepper")[act(".fix", "work", "1")[_("A column at a time")]]
    return span(".stepper")[
        act(".fix", "work", str(max(count - 1, 1)))[_("Back")],
        act(".fix", "work", "all")[_("Show all")],
        act(".fix", "work", "next")[_("Next column")],
    ]


def _paging(sums: Sums, view: TrellisView) -> Node:
    if sums.length <= WIDTH or not view.chosen:
        return None
    t, length = view.chosen[0], sums.length
    earlier, later = (
        max(view.columns[0] - WIDTH + 2, 0),
        min(view.columns[-1] + WIDTH - 1, length - 1),
    )
    return p(".stepper")[
        act(".fix", "go", str(earlier + 1), aria_label=_("Earlier columns"))["‹"],
        "t =",
        cells.cell(_("The column to open"), str(t + 1), "go"),
        f"/ {length:,}",
        act(".fix", "go", str(later + 1), aria_label=_("Later columns"))["›"],
    ]


def _cells_in_use(sums: Sums, view: TrellisView) -> Lit:
    """Mark the typed cells that the open sum uses."""
    if not view.chosen or sums.sweep == "smoothed":
        return {}
    (t, state), states, seen = view.chosen, range(len(sums.names)), sums.trellis.seen.tolist()
    if sums.sweep != "backward":
        ways: Lit = {"step": [(i, state) for i in states]} if t else {"start": [(state, 0)]}
        return {**ways, "emission": [(state, seen[t])]}
    if t == sums.length - 1:
        return {}
    return {"step": [(state, j) for j in states], "emission": [(j, seen[t + 1]) for j in states]}


def _act(session: Session, action: Action) -> None:
    settings = session.lesson.markov
    sums = Sums(session.remember(read, settings.typed), settings.sweep)
    view = _view(session, sums, revealed(session, sums.length + 1))
    first = view.columns[0]
    match action:
        case ["cell", str(t), str(j)]:
            session.view(_Choice).reveal = session.steps_shown
            session.change(MarkovSettings, cell=(int(t), int(j)), first_column=first)
        case ["work", "all"]:
            session.change(MarkovSettings, worked=None)
        case ["work", str(count)]:
            show_all(session)  # or the projector's count would overrule this one
            worked = len(view.worked) + 1 if count == "next" else int(count)
            session.change(MarkovSettings, worked=worked, cell=None, first_column=first)
        case ["go", str(text)] if text:
            if not text.isdecimal() or not 0 < int(text) <= sums.length:
                raise InputError(
                    Message("t must be a whole number from 1 to {most:,}.", most=sums.length)
                )
            column, state = int(text) - 1, view.chosen[1] if view.chosen else 0
            kept = settings.worked if column in view.worked else None
            session.change(MarkovSettings, worked=kept, cell=(column, state), first_column=first)
