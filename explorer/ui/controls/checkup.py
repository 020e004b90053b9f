"""The check-up panel, above any page that works on a table of the user's own."""

from dataclasses import replace
from functools import partial
from typing import Any

from explorer.figures import checkup as figure
from explorer.figures.actions import Action
from explorer.lesson import Lesson
from explorer.lesson.checkup import CheckupSettings
from explorer.lesson.opening import read_dataset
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
    data, settings = session.lesson.data, session.lesson.checkup
    if data.source.file_name:
        standing = session.remember(_issues, data, settings.dismissed)
        panel = figure.checkup(data, standing, settings.listed_columns, settings.all_issues)
        html(session, "checkup", panel, partial(_act, session))


def _issues(data: Dataset, dismissed: tuple[str, ...]) -> list[DataIssue]:
    found, reading = [], data.source.reading
    if reading and reading.ambiguity:
        found.append(DataIssue(AMBIGUOUS, reading.ambiguity.sign, Message("Read it the other way")))
    found += [*issues(data, dismissed), *pitfalls(data)]
    found = [issue for issue in found if issue.key not in dismissed]
    # A leak makes every figure look good, so it is never among those folded away.
    leaks = ("telltale", "identifier")
    return sorted(found, key=lambda issue: (not issue.key.startswith(leaks), issue.settled))


def _act(session: Session, action: Action) -> None:
    data, settings = session.lesson.data, session.lesson.checkup
    match action:
        case ["cure", "ambiguous"] if data.source.reading:
            _read_again(
                session, decimal="," if data.source.reading.file_format.decimal == "." else "."
            )
        case ["cure", key]:
            for issue in session.remember(_issues, data, settings.dismissed):
                if issue.key == key and issue.cured:
                    _take(session, issue.cured())
        case ["dismiss", str(key)]:
            session.change(CheckupSettings, dismissed=(*settings.dismissed, key))
        case ["form", str(part), str(value)]:
            _read_again(session, **{part: value})
        case ["role", str(name), str(role)] if name in data.table.columns:
            session.change(Lesson, data=data.with_role(name, role))
        case ["columns", how]:
            listed = 0 if how == "close" else settings.listed_columns + COLUMNS_AT_ONCE
            session.change(CheckupSettings, listed_columns=listed)
        case ["doubts"]:
            session.change(CheckupSettings, all_issues=True)


def _take(session: Session, cured: Dataset) -> None:
    """Where a cure changes the first row, which was the query, the query follows it."""
    lesson = session.lesson
    follows = len(lesson.data.table) and lesson.query == lesson.data.row(0)
    session.change(Lesson, data=cured, query=cured.row(0) if follows else lesson.query)


def _read_again(session: Session, **choice: Any) -> None:
    old = session.lesson.data
    if (reading := old.source.reading) and (name := old.source.file_name):
        file_format = replace(reading.asked, **choice)
        data = workers.for_file(reading.content)(read_dataset, name, reading.content, file_format)
        kept = {column: column for column in old.table.columns if column in data.table.columns}
        data = data.with_choices_of(old, kept)
        session.set(session.lesson.with_table(data, session.lesson.options, data.row(0)))
