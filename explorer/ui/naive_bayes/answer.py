"""The working and the frequency tables, and what a click on them does."""

from dataclasses import replace
from functools import partial

from htpy import Node, div, h2

from explorer.errors import InputError
from explorer.figures import numbers, remarks
from explorer.figures.actions import Action, act
from explorer.figures.description import Multiplicand
from explorer.figures.working import WorkingView, leading_classes, working
from explorer.locales import _
from explorer.models.classifiers.insight import Place, folded, term_of
from explorer.models.classifiers.naive_bayes import NaiveBayes
from explorer.models.core.answer import Term
from explorer.ui.controls import query
from explorer.ui.naive_bayes import words
from explorer.ui.naive_bayes.editor import Marks
from explorer.ui.naive_bayes.figures.frequencies import details, frequency_tables
from explorer.ui.runtime.components import html
from explorer.ui.session import Session
from explorer.ui.shell.presenting import revealed
from explorer.ui.shell.sharing import address


def show(session: Session) -> Marks | None:
    """Returns the rows that the table should mark."""
    try:
        model = session.model()
    except InputError as error:
        _panel(session, remarks.notice(_(error.message), tone="change"))
        return None
    data, focus = session.lesson.data, session.focus
    asked, problems = query.answerable(session, model)
    answer, columns = model.explain(asked), query.columns_on_show(session, model)
    classes = range(len(model.classes)) if focus.all_classes else leading_classes(answer)
    view = WorkingView(
        answer, numbers.symbols(data.features), columns, classes, chosen=focus.chosen
    )
    terms = folded(answer, columns)[0]
    if (step := revealed(session, len(terms) + 2)) is not None:
        return _reveal(session, model, replace(view, revealed=step, chosen=None), terms[:step])
    marks, origin = _chosen(session, model, view)
    hidden = len(model.classes) - len(classes)
    content: list[Node] = [
        problems,
        remarks.measurements(data.typed_measurements()),
        details(model, view, session.lesson.query),
        working(view),
        remarks.veto(answer),
        _edit_effect(session, view, asked),
        origin,
        remarks.notes(answer.notes),
        h2[_("Frequency tables"), " ", div(".aside")[_("Choose a number to mark its rows.")]],
        frequency_tables(model, view, focus.more_values),
        hidden > 0 and act(".link", "classes")[_("More classes: {count}", count=hidden)],
    ]
    _panel(session, content)
    return words.tables(session, model, classes) or marks


def _panel(session: Session, content: Node) -> None:
    html(session, "working", content, partial(_act, session), address(session))


def _chosen(session: Session, model: NaiveBayes, view: WorkingView) -> tuple[Marks | None, Node]:
    """The rows behind the chosen number, and the key to their marks."""
    place = view.chosen
    term = place and place.label in model.classes and term_of(view.answer, place.column)
    if not place or not term or term.parts:
        return None, None
    rows = model.rows_behind(term, place.label, session.lesson.data.table)
    k = model.classes.index(place.label)
    origin = remarks.origin(Multiplicand(term, k, place.label), rows)
    return Marks.of([rows], place.column or model.target, k), origin


def _reveal(
    session: Session, model: NaiveBayes, view: WorkingView, terms: list[Term]
) -> Marks | None:
    """The terms shown so far, with the rows behind the newest of them."""
    columns = [name for term in terms for name in term.given]
    so_far = replace(view, answer=replace(view.answer, terms=tuple(terms)), columns=columns)
    tables = bool(terms) and [h2[_("Frequency tables")], frequency_tables(model, so_far, {})]
    _panel(session, [working(view), tables])
    if not terms or terms[-1].parts or view.revealed != len(terms):
        return None
    rows = [model.rows_behind(terms[-1], y, session.lesson.data.table) for y in model.classes]
    return Marks.of(rows, terms[-1].column or model.target, None)


def _edit_effect(session: Session, view: WorkingView, asked: dict[str, str]) -> Node:
    if session.before_edit is None:
        return None
    try:
        return remarks.edit_effect(session.model(session.before_edit).explain(asked), view.answer)
    except InputError:  # there was no answer before the edit
        return None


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
            session.update(data=session.lesson.data.with_roles(map(str, names), "number"))
        case ["word", word]:
            words.choose(session, word)
        case ["classes"]:
            focus.all_classes = True
        case ["smooth"]:
            session.change("options", alpha=1)
