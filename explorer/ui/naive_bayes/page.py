"""The table on the left; the query, the working and the frequency tables on the right."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial

import numpy as np
import streamlit as st
from htpy import Node, div, h2

from explorer.errors import InputError
from explorer.figures import remarks
from explorer.figures.actions import Action, act
from explorer.figures.frequencies import frequency_tables
from explorer.figures.working import Working, leading_classes, working
from explorer.locales import _
from explorer.models.answer import Term
from explorer.models.insight import Place, folded, rows_behind, term_of
from explorer.models.naive_bayes import NaiveBayes
from explorer.ui import session as sessions
from explorer.ui.checkup import checkup
from explorer.ui.classroom import revealed
from explorer.ui.components import html
from explorer.ui.naive_bayes import editor, exports, query, words
from explorer.ui.session import Session
from explorer.ui.smoothing import set_option
from explorer.ui.sources import problem, table_source


def show() -> None:
    session = sessions.current()
    editor.take_edits(session)
    with st.sidebar:
        table_source(session)
    problem(session)
    checkup(session)
    left, right = st.container(key="desk").columns([2, 3], gap="medium")
    with right:
        marks, take_away = _answer(session)
    with left:
        editor.table_editor(session, marks)
        take_away()
        if session.lesson.data.source.sample == "lesson":
            _corrections()


def _answer(session: Session) -> tuple[editor.Marks | None, Callable[[], None]]:
    try:
        model = session.model()
    except InputError as error:
        query.heading(session)
        html(session, "unfitted", remarks.notice(_(error.message), tone="change"))
        return None, lambda: None
    query.heading(session)
    columns = query.columns_on_show(session, model)
    asked, problems = query.query_picker(session, model, columns)
    answer, focus = model.explain(asked), session.focus
    classes = range(len(model.classes)) if focus.all_classes else leading_classes(answer)
    view = Working(answer, session.lesson.data.features, columns, classes, focus.chosen)

    take_away = partial(exports.take_away, session, model, asked)
    terms = folded(answer, columns)[0]
    if (step := revealed(session, len(terms) + 2)) is not None:
        return _reveal(
            session, model, replace(view, revealed=step, chosen=None), terms[:step]
        ), take_away

    marks, origin = None, None
    chosen = focus.chosen
    if (
        chosen
        and chosen.label in model.classes
        and (term := term_of(answer, chosen.column))
        and not term.parts
    ):
        above, below = rows_behind(model, session.lesson.data.table, term, chosen.label)
        k = model.classes.index(chosen.label)
        marks = editor.Marks(above, below, chosen.column or model.target, k)
        origin = remarks.origin(term, chosen.label, k, int(above.sum()), int(below.sum()))
    content: list[Node] = [
        [remarks.notice(_(problem)) for problem in problems],
        remarks.measurements(session.lesson.data.typed_measurements()),
        words.worked(session, model, answer, classes),
        working(view),
        remarks.veto(answer),
        _edit_effect(session, view, asked),
        origin,
        remarks.notes(answer.notes),
        h2[_("Frequency tables"), " ", div(".aside")[_("Choose a number to mark its rows.")]],
        frequency_tables(model, view, focus.more_values),
        _more(model, view),
    ]
    html(session, "working", content, partial(_act, session))
    if with_word := words.tables(session, model, classes):
        marks = editor.Marks(with_word[0], with_word[0], with_word[1], None)
    return marks, take_away


def _reveal(
    session: Session, model: NaiveBayes, view: Working, terms: list[Term]
) -> editor.Marks | None:
    """The terms shown so far, with the rows behind the newest of them."""
    so_far = replace(
        view,
        answer=replace(view.answer, terms=tuple(terms)),
        columns=[n for t in terms for n in t.given],
    )
    html(
        session,
        "working",
        [
            working(view),
            bool(terms) and [h2[_("Frequency tables")], frequency_tables(model, so_far, {})],
        ],
    )
    if not terms or terms[-1].parts or view.revealed != len(terms):
        return None
    rows = [rows_behind(model, session.lesson.data.table, terms[-1], y) for y in model.classes]
    above, below = np.any(rows, axis=0)
    return editor.Marks(above, below, next(iter(terms[-1].given), model.target), None)


def _edit_effect(session: Session, view: Working, asked: dict[str, str]) -> Node:
    if session.before_edit is None:
        return None
    try:
        return remarks.edit_effect(session.model(session.before_edit).explain(asked), view.answer)
    except InputError:  # there was no answer before the edit
        return None


def _more(model: NaiveBayes, view: Working) -> Node:
    classes = len(model.classes) - len(view.classes)
    return classes > 0 and act(".link", "classes")[_("More classes: {count}", count=classes)]


def _act(session: Session, action: Action) -> None:
    focus = session.focus
    match action:
        case ["factor", str(label), column]:
            place = Place(label, column)
            focus.chosen = None if focus.chosen == place else place
        case ["cell", str(label), column, value]:
            if column and value and session.lesson.query.get(column) != value:
                session.set(session.lesson.asking({column: value}))
                focus.chosen = None
            _act(session, ["factor", label, column])
        case ["values", str(column)]:
            focus.more_values[column] = focus.more_values.get(column, 0) + 1
        case ["number", *names]:
            data = session.lesson.data
            for name in names:
                data = data.with_role(str(name), "number")
            session.update(data=data)
        case ["word", word]:
            words.choose(session, word)
        case ["classes"]:
            focus.all_classes = True
        case ["smooth"]:
            set_option(session, "alpha", 1)


def _corrections() -> None:
    with st.expander(_("Where this differs from the lesson")):
        st.markdown(
            _(
                "1. p(x|y) is the **likelihood**, and p(y) is the **prior**.\n"
                "2. The counts *are* the **maximum-likelihood estimate**.\n"
                "3. Counting is not Bayesian, but **smoothing** is: it gives the posterior mean "
                "under a Dirichlet prior."
            )
        )
