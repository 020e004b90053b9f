"""The working and the frequency tables, and what a click on them does."""

from dataclasses import replace
from functools import partial

from htpy import Node, div, h2

from explorer.errors import InputError
from explorer.figures import numbers, remarks
from explorer.figures.actions import Action, act
from explorer.figures.cards import details, frequency_tables
from explorer.figures.description import Multiplicand
from explorer.figures.working import WorkingView, leading_classes, working
from explorer.lesson import Lesson
from explorer.lesson.first_page import FirstPageSettings
from explorer.locales import _
from explorer.models.classifiers.insight import Place, folded, term_of
from explorer.models.core.answer import Term
from explorer.models.core.classifier import Classifier
from explorer.models.core.options import Options
from explorer.ui.controls import losses, query
from explorer.ui.naive_bayes import counts, models, words
from explorer.ui.naive_bayes.editor import Marks
from explorer.ui.runtime.components import html
from explorer.ui.session import Session
from explorer.ui.shell.autosave import for_browser
from explorer.ui.shell.fitting import room_for
from explorer.ui.shell.presenting import revealed


def show(session: Session) -> Marks | None:
    """Draw the answer, and return the rows that the table should mark."""
    try:
        model = session.chosen_model()
    except InputError as error:
        invitation = _(
            "Type your rows into the table, with the class last. Or copy a whole table from a "
            "spreadsheet or your homework, and paste it into the first cell."
        )
        text = invitation if session.lesson.data.is_blank else _(error.message)
        notices = counts.offers(session.lesson), remarks.notice(text, tone="change")
        _draw_panel(session, [models.in_use(session.lesson.options), notices])
        return None
    data, settings = session.lesson.data, session.lesson.first_page
    asked, problems = query.answerable(session, model)
    answer, columns = model.explain(asked), query.columns_on_show(session, model)
    classes = range(len(model.classes)) if settings.all_classes else leading_classes(answer)
    view = WorkingView(
        answer,
        numbers.symbols(data.features),
        columns,
        classes,
        chosen=settings.chosen,
        losses=session.lesson.losses_for(model.classes),
        written=[settings.parent or ""],
    )
    terms = folded(view.product.answer, columns)[0]
    marks, origin = _chosen_rows(session, model, view.product)
    hidden = len(model.classes) - len(classes)
    choosing = div(".aside")[_("Click a fraction to see its rows.")]
    has_fractions = any(term.ratios for term in view.product.answer.terms[1:]) or bool(
        model.counted
    )
    content: list[Node] = [
        models.in_use(session.lesson.options),
        problems,
        counts.offers(session.lesson),
        remarks.measurements(data.typed_measurements()),
        details(model, view, session.lesson.query),
        working(view),
        losses.unfinished(session.lesson.losses, model.classes),
        remarks.undefined(answer) or remarks.veto(answer),
        _edit_effect(session, view, asked),
        origin,
        counts.notes(model, answer, session.lesson),
        models.larger_table(model),
        h2[models.tables_title(model), " ", has_fractions and choosing],
        frequency_tables(model, view, settings.more_values),
        hidden > 0 and act(".link", "classes")[_("More classes: {count}", count=hidden)],
    ]
    if (step := revealed(session, len(terms) + 2)) is not None:
        so_far = replace(view, revealed=step, chosen=None)
        return _reveal(session, model, so_far, terms[:step], whole=content)
    _draw_panel(session, content)
    return words.tables(session, model, classes) or marks


def _draw_panel(session: Session, content: Node) -> None:
    html(session, "working", content, partial(_act, session), for_browser(session))


def _chosen_rows(
    session: Session, model: Classifier, view: WorkingView
) -> tuple[Marks | None, Node]:
    """Return the rows that the chosen factor counts, and the legend for their highlighting."""
    place = view.chosen
    term = place and place.label in model.classes and term_of(view.answer, place.column)
    if not place or not term or term.parts or term.is_score:
        return None, None
    rows = model.rows_behind(term, place.label, session.lesson.data.table)
    k = model.classes.index(place.label)
    origin = remarks.origin(Multiplicand(term, k, place.label), rows)
    return Marks.of([rows], next(iter(term.given), model.target), k), origin


def _reveal(
    session: Session, model: Classifier, view: WorkingView, terms: list[Term], whole: Node
) -> Marks | None:
    """Draw the terms revealed so far, and return the rows that the newest one counts."""
    columns = [name for term in terms for name in term.given if name in view.columns]
    so_far = replace(view, answer=replace(view.product.answer, terms=tuple(terms)), columns=columns)
    tables = bool(terms) and [h2[models.tables_title(model)], frequency_tables(model, so_far, {})]
    _draw_panel(session, [working(view), tables, room_for(whole)])
    if not terms or terms[-1].parts or terms[-1].is_score or view.revealed != len(terms):
        return None
    rows = [model.rows_behind(terms[-1], y, session.lesson.data.table) for y in model.classes]
    return Marks.of(rows, next(iter(terms[-1].given), model.target), None)


def _edit_effect(session: Session, view: WorkingView, asked: dict[str, str]) -> Node:
    """Say how the last edit to the table changed the answer."""
    before = session.history.table_before_edit(session.lesson)
    if before is None:
        return None
    try:
        return remarks.edit_effect(session.chosen_model(before).explain(asked), view.answer)
    except InputError:  # there was no answer before the edit
        return None


def _act(session: Session, action: Action) -> None:
    settings = session.lesson.first_page
    match action:
        case ["factor", str(label), column]:
            place = Place(label, column)
            session.change(FirstPageSettings, chosen=None if settings.chosen == place else place)
        case ["cell", str(label), str(column), str(value)] if (
            session.lesson.query.get(column) != value
        ):
            session.set(session.lesson.asking({column: value}))
            session.change(FirstPageSettings, chosen=Place(label, column))
        case ["cell", label, column, _]:
            _act(session, ["factor", label, column])
        case ["values", str(column)]:
            more = {column: settings.more_values.get(column, 0) + 1}
            session.change(FirstPageSettings, more_values={**settings.more_values, **more})
        case ["number", *names]:
            session.change(Lesson, data=session.lesson.data.with_roles(map(str, names), "number"))
        case ["counts", *rest]:
            counts.take(session, rest)
        case ["word", word]:
            words.choose(session, word)
        case ["classes"]:
            session.change(FirstPageSettings, all_classes=True)
        case ["parent", str(column)]:
            session.change(FirstPageSettings, parent=column)
        case ["naive"]:
            models.choose(session, "nb")
        case ["larger table"]:
            models.open_larger_table(session)
        case ["smooth"]:
            session.change(Options, alpha=1)
