"""The first page's document, from rows or from given probabilities, and its Python program."""

from collections.abc import Mapping
from dataclasses import dataclass
from functools import partial

import numpy as np
from htpy import Node, p

from explorer.errors import InputError
from explorer.figures import listings, numbers, remarks
from explorer.figures.cards import details, frequency_tables
from explorer.figures.contributions import waterfall
from explorer.figures.document import Document, Heading
from explorer.figures.equation import equation
from explorer.figures.printed_plane import plane_title, printed_plane
from explorer.figures.working import WorkingView, named_factors, working
from explorer.lesson.first_page import FirstPageSettings, Section
from explorer.lesson.given import GivenSettings
from explorer.lesson.plane import models_on, plane_of
from explorer.locales import Message, _
from explorer.models.classifiers.choice import MODELS, PAIRED
from explorer.models.core.answer import Term
from explorer.models.core.classifier import Classifier
from explorer.models.core.losses import Losses
from explorer.models.given.reading import read
from explorer.tables.table import abbreviated_list
from explorer.ui.controls import given
from explorer.ui.controls.equation import Labels, among, asking
from explorer.ui.controls.query import answerable
from explorer.ui.controls.widgets import checkbox
from explorer.ui.naive_bayes import density, error_rate
from explorer.ui.naive_bayes.figures.given_answer import frequencies, unbalanced, working_view
from explorer.ui.naive_bayes.figures.given_script import given_script
from explorer.ui.naive_bayes.figures.script import deciding, script
from explorer.ui.naive_bayes.models import tables_title
from explorer.ui.runtime.binding import bind
from explorer.ui.runtime.downloads import save_button
from explorer.ui.session import Session

PRINTED_ROWS = 500
WRITTEN_PARENTS = 20  # of AODE. Each has a line for every column and class


@dataclass
class ExportOptions:
    with_plane: bool = False  # the picture from Boundaries


def document(session: Session) -> Document:
    if session.lesson.given.on:
        return Document(_("Naive Bayes"), _stem(session), _from_probabilities(session))
    title = _(MODELS[session.lesson.options.model])
    return Document(title, _stem(session), _from_rows(session))


def extras(session: Session) -> None:
    """Draw what can be added to the document, and the button that saves the Python program."""
    try:
        model, _query = _model_and_query(session)
    except InputError:
        return
    is_given, options = session.lesson.given.on, session.view(ExportOptions)

    def choose_pair(pair: Labels | None) -> None:
        if is_given:
            session.change(GivenSettings, pair=pair)
        else:
            session.change(FirstPageSettings, pair=pair)

    def choose_plane(is_on: bool) -> None:
        options.with_plane = is_on

    if has_equation(session):
        key = "given-with-equation" if is_given else "with-equation"
        checkbox(_("Add the equation"), asking(session, key, model, _pair(session), choose_pair))
    if not is_given:
        binding = bind(session, "with-plane", options.with_plane, choose_plane)
        checkbox(_("In the HTML, add the picture from GDA boundaries"), binding)
    if is_given or session.lesson.options.model != "logistic":  # which is not in the public API
        save_button(
            "Python", "export-py", f"{_stem(session)}-working.py", partial(program, session)
        )


def has_equation(session: Session) -> bool:
    """Say whether the model has a discriminant to write out, as Naive Bayes and GDA have."""
    is_unwritten = session.lesson.options.model in (*PAIRED, "logistic")
    return (session.lesson.given.on or not is_unwritten) and len(
        _model_and_query(session)[0].classes
    ) > 1


def program(session: Session) -> str:
    """Write a Python program that reproduces the answer."""
    lesson, pair = session.lesson, _pair(session)
    model, query = _model_and_query(session)
    if lesson.given.on:
        view = working_view(given.on_show(session)[0], model, query)
        return given_script(model, query, view.losses, pair) + _summing(session, view.losses)
    fitting = script(model, lesson.data.table, query, lesson.options)
    losses = lesson.losses_for(model.classes)
    return fitting + deciding(model, losses, pair) + _summing(session, losses)


def _summing(session: Session, losses: Losses | None) -> str:
    """Write the program's lines for the error rate, if the page shows one."""
    if _section(session) != "errors":
        return ""
    try:
        error_rate.input_space(session)
    except InputError:
        return ""
    return "print(model.error_rate())\n" + ("print(model.expected_loss(loss))\n" if losses else "")


def _section(session: Session) -> Section | None:
    lesson = session.lesson
    return lesson.given.section if lesson.given.on else lesson.first_page.section


def _stem(session: Session) -> str:
    return "probabilities" if session.lesson.given.on else session.lesson.data.source.stem


def _model_and_query(session: Session) -> tuple[Classifier, Mapping[str, str]]:
    if not session.lesson.given.on:
        model = session.chosen_model()
        return model, answerable(session, model)[0]
    reading = read(given.on_show(session)[0])
    if not reading.model:
        raise InputError(
            reading.lacks
            or Message("Some of the probabilities cannot be read. Correct the marked cells first.")
        )
    return reading.model, reading.query


def _pair(session: Session) -> Labels | None:
    """Return the two classes whose equation was asked for, if any."""
    lesson = session.lesson
    pair = lesson.given.pair if lesson.given.on else lesson.first_page.pair
    if not pair or not has_equation(session):
        return None
    return among(pair, _model_and_query(session)[0].classes)


def _from_probabilities(session: Session) -> Node:
    typed = given.on_show(session)[0]
    model, query = _model_and_query(session)
    view = working_view(typed, model, query)
    return [
        unbalanced(read(typed)),
        _answer(session, model, query, view),
        Heading(_("Probabilities")),
        frequency_tables(model, view, dict.fromkeys(model.features, 1)),
        frequencies(view.answer),
    ]


def _from_rows(session: Session) -> Node:
    data = session.lesson.data
    model, query = _model_and_query(session)
    answer = model.explain(query)
    view = WorkingView(
        answer,
        numbers.symbols(data.features),
        model.features,
        range(len(model.classes)),
        choosable=False,
        losses=session.lesson.losses_for(model.classes),
        written=list(answer.summands)[:WRITTEN_PARENTS],
    )
    rows = np.arange(min(len(data.table), PRINTED_ROWS))
    return [
        _answer(session, model, query, view),
        Heading(tables_title(model)),
        frequency_tables(model, view, dict.fromkeys(model.features, 10)),
        [_word_counts(term, view) for term in answer.terms if term.parts],
        session.view(ExportOptions).with_plane and _plane(session),
        Heading(listings.row_range(0, len(rows), len(data.table))),
        listings.listing(data.table, rows, longest=None),
    ]


def _answer(
    session: Session, model: Classifier, query: Mapping[str, str], view: WorkingView
) -> Node:
    """Write the query, its working, and the equation if that was asked for."""
    pair, section = _pair(session), _section(session)
    return [
        p(".facts")[", ".join(view.described.facts)],
        details(model, view, query),
        working(view),
        bool(view.answer.undefined) and remarks.notice(view.described.verdict),
        [p(".note")[note] for note in view.described.notes],
        section == "contributions" and waterfall(model, view.answer, query),
        Heading(_("The factors")),
        named_factors(view),
        density.working(model, query, view.classes),
        pair and [Heading(_("The equation")), equation(model, *pair, query)],
        section == "errors" and [Heading(_("Error rate")), error_rate.working(session)],
    ]


def _word_counts(term: Term, view: WorkingView) -> Node:
    """Tabulate the counts behind a text's words, which the page has a search box for."""
    rows = [
        listings.row(part.given[name], *map(numbers.fraction_with_sums, part.ratios or ()))
        for part in term.parts
        for name in part.given
    ]
    return listings.card(f"p({abbreviated_list(term.given, 3)} | y)", view.labels, rows)


def _plane(session: Session) -> Node:
    lesson = session.lesson
    try:
        models = models_on(lesson, plane_of(lesson, session.model), session.remember)
    except InputError as error:
        return remarks.notice(_(error.message))
    return [Heading(plane_title(models[0].plane)), printed_plane(models, lesson.boundaries)]
