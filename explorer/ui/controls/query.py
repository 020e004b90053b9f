"""The query: a picker for each feature."""

from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass, replace
from functools import partial
from itertools import islice

import streamlit as st
from htpy import Node

from explorer.errors import InputError
from explorer.figures import numbers, remarks
from explorer.lesson.first_page import FirstPageSettings
from explorer.locales import _
from explorer.models.classifiers.insight import most_telling
from explorer.models.core.classifier import Classifier
from explorer.models.core.factor import Factor
from explorer.tables.kinds import KINDS
from explorer.ui.controls.widgets import menu, plain, search_menu, text_box
from explorer.ui.runtime.binding import Binding, bind
from explorer.ui.runtime.components import typing_area
from explorer.ui.session import PageView, Session

FEW_COLUMNS = 8
SHORT_LIST = 12
LONGEST_MESSAGE = 131_072
OTHER_VALUE = "\n"  # the "Another…" entry of a short list; no real value is a newline


@dataclass(frozen=True)
class Question:
    """The description of one feature's picker."""

    name: str
    label: str
    value: str
    values: tuple[str, ...] | None  # None where the value is typed
    is_text: bool
    is_open: bool = False  # whether a value that the list lacks can be typed
    hint: str = ""  # what an empty box means, if not that the value is unknown


@dataclass
class Typing(PageView):
    """The column whose list is replaced by a text box, for typing a value that the list lacks."""

    name: str | None = None


def columns_on_show(session: Session, model: Classifier) -> list[str]:
    """Return the features to show: all of them, or the most informative if there are many."""
    settings, features = session.lesson.first_page, model.features
    if len(features) <= FEW_COLUMNS:
        return features
    count = FEW_COLUMNS * (1 + 2 * settings.more_columns)
    frozen = settings.ranking if settings.ranked_for == model.target else ()
    columns = [name for name in frozen if name in features]
    if len(columns) < min(count, len(features)):
        with suppress(InputError):  # Naive Bayes ranks them, whichever model is on show
            columns += session.remember(most_telling, session.counts())
    ranked = (name for name in dict.fromkeys([*columns, *features]) if name in features)
    return list(islice(ranked, count))


def hold_columns(session: Session) -> None:
    """Freeze the order of the shown features, so that an edit to the table does not rerank them."""
    with suppress(InputError):  # a table that cannot be fitted has none
        model = session.model()
        if len(model.features) > FEW_COLUMNS:
            ranking = tuple(columns_on_show(session, model))
            session.change(FirstPageSettings, ranking=ranking, ranked_for=model.target)


def questions(session: Session, model: Classifier, columns: list[str]) -> list[Question]:
    """Describe the picker of each column."""
    factors, symbols = model.by_column, numbers.symbols(session.lesson.data.features)
    found = []
    for name in columns:
        value, values = _choices(factors[name], session.lesson.query.get(name, ""))
        reads = KINDS[model.kinds[name]].reads
        is_open = reads == "categories" and bool(model.prior.counts.any())
        hint = "0" if reads == "counts" else ""
        if is_open and session.view(Typing).name == name and not value:
            values, hint = None, _("type a value")
        label = numbers.feature_label(symbols[name], name)
        found.append(Question(name, label, value, values, reads == "words", is_open, hint))
    return found


def _choices(factor: Factor, asked: str) -> tuple[str, tuple[str, ...] | None]:
    """Return the value as the list spells it, and the list's entries, which include that value."""
    value, values = factor.choices(asked)
    return value, None if values is None else tuple(dict.fromkeys(["", *values, value]))


def pickers(
    session: Session,
    asked: list[Question],
    adapt: Callable[[Binding[str]], Binding[str]] = lambda binding: binding,
) -> None:
    """Draw the pickers. `adapt` may wrap their bindings, as to rerun only a fragment."""
    with st.grid(
        4, min_column_width=125, gap=("xsmall", "small"), vertical_alignment="bottom", key="query"
    ):
        for question in (question for question in asked if not question.is_text):
            name = f"ask-{question.name.encode().hex()}"
            binding = bind(session, name, question.value, partial(_ask, session, question))
            _picker(question, binding, adapt(binding))
    for j, question in enumerate(question for question in asked if question.is_text):
        typed = partial(_ask, session, question)
        typing_area(session, f"message-{j}", question.label, question.value, LONGEST_MESSAGE, typed)


def _picker(question: Question, usual: Binding[str], adapted: Binding[str]) -> None:
    """Draw a list or a text box. A change that swaps them uses `usual`, to rerun the whole page."""
    label, unknown = plain(question.label), _("(unknown)")
    if not question.values:
        binding = usual if question.is_open else adapted
        text_box(label, binding, placeholder=question.hint or unknown)
        return

    def change(text: str) -> None:
        (usual if text == OTHER_VALUE else adapted).change(text)

    titles = {value: value or unknown for value in question.values}
    if len(titles) > SHORT_LIST:
        search_menu(label, titles, adapted, accept_new_options=question.is_open)
    else:
        another = {OTHER_VALUE: _("Another…")} if question.is_open else {}
        menu(label, titles | another, replace(usual, change=change))


def offer_more(session: Session, model: Classifier) -> None:
    """Draw a button that shows more features, if some are hidden."""
    if hidden := len(model.features) - len(columns_on_show(session, model)):
        label = _("The most informative columns are shown. More columns: {count:,}", count=hidden)
        st.button(
            label,
            type="tertiary",
            icon=":material/add:",
            on_click=partial(_show_more_columns, session),
        )


def _show_more_columns(session: Session) -> None:
    session.change(FirstPageSettings, more_columns=session.lesson.first_page.more_columns + 1)


def _ask(session: Session, question: Question, text: str) -> None:
    typing = session.view(Typing)
    if text == OTHER_VALUE:
        typing.name = question.name
    elif typing.name == question.name:
        typing.name = None
    session.set(session.lesson.asking({question.name: text.strip()}))


def answerable(session: Session, model: Classifier) -> tuple[dict[str, str], list[Node]]:
    """Return the part of the query that can be answered, and a notice for each other value."""
    factors = model.by_column
    asked = {name: text for name, text in session.lesson.query.items() if name in factors}
    problems: list[Node] = []
    for name in [name for name in asked if KINDS[model.kinds[name]].reads in ("numbers", "counts")]:
        try:
            factor = factors[name].frequency_table or factors[name]
            factor.term({name: asked[name]}, model.alpha, [])  # raises if the value is invalid
        except InputError as error:
            problems.append(remarks.notice(_(error.message)))
            del asked[name]
    return asked, problems
