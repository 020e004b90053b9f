"""The check-up panel, above any page that works on a table of the user's own."""

from dataclasses import replace
from functools import partial
from typing import Any

from explorer.figures import checkup as figure
from explorer.figures.actions import Action
from explorer.lesson import read_dataset
from explorer.locales import Message
from explorer.models.classifiers.pitfalls import pitfalls
from explorer.tables.dataset import Dataset
from explorer.tables.issues import DataIssue, issues
from explorer.ui.runtime import workers
from explorer.ui.runtime.components import html
from explorer.ui.session import Session

AMBIGUOUS = "ambiguous"
COLUMNS_AT_ONCE = 20


def checkup(session: Session) -> None:
    data, focus = session.lesson.data, session.focus
    if data.source.file_name:
        standing = [d for d in session.remember(_issues, data) if d.key not in focus.dismissed]
        panel = figure.checkup(data, standing, focus.listed_columns, focus.all_issues)
        html(session, "checkup", panel, partial(_act, session))


def _issues(data: Dataset) -> list[DataIssue]:
    found, reading = [], data.source.reading
    if reading and reading.ambiguity:
        found.append(DataIssue(AMBIGUOUS, reading.ambiguity.sign, Message("Read it the other way")))
    found += [*issues(data), *pitfalls(data)]
    # A leak makes every figure look good, so it is never among those folded away.
    leaks = ("telltale", "identifier")
    return sorted(found, key=lambda issue: (not issue.key.startswith(leaks), issue.settled))


def _act(session: Session, action: Action) -> None:
    data, focus = session.lesson.data, session.focus
    match action:
        case ["cure", "ambiguous"] if data.source.reading:
            _read_again(session, decimal="," if data.source.reading.form.decimal == "." else ".")
        case ["cure", key]:
            for issue in session.remember(_issues, data):
                if issue.key == key and issue.cured:
                    _take(session, issue.cured())
        case ["dismiss", str(key)]:
            focus.dismissed.add(key)
        case ["form", str(part), str(value)]:
            _read_again(session, **{part: value})
        case ["role", str(name), str(role)] if name in data.table.columns:
            session.update(data=data.with_role(name, role))
        case ["columns", how]:
            focus.listed_columns = 0 if how == "close" else focus.listed_columns + COLUMNS_AT_ONCE
        case ["undo"]:
            session.undo()
        case ["doubts"]:
            focus.all_issues = True


def _take(session: Session, cured: Dataset) -> None:
    """Where a cure changes the first row, which was the query, the query follows it."""
    lesson = session.lesson
    follows = len(lesson.data.table) and lesson.query == lesson.data.row(0)
    session.update(data=cured, query=cured.row(0) if follows else lesson.query)


def _read_again(session: Session, **choice: Any) -> None:
    old = session.lesson.data
    if (reading := old.source.reading) and (name := old.source.file_name):
        form = replace(reading.asked, **choice)
        data = workers.for_file(reading.content)(read_dataset, name, reading.content, form)
        kept = {column: column for column in old.table.columns if column in data.table.columns}
        data = data.with_choices_of(old, kept)
        session.update(data=data, query=data.row(0))
