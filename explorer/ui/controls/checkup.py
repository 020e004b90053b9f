"""The check-up panel, above any page that works on a table of the user's own."""

from dataclasses import replace
from functools import partial

from explorer.figures import checkup as figure
from explorer.figures.actions import Action
from explorer.lesson import Lesson
from explorer.lesson.checkup import CheckupSettings
from explorer.lesson.opening import read_dataset
from explorer.locales import Message, _
from explorer.models.classifiers.pitfalls import pitfalls
from explorer.storage.records import with_token
from explorer.tables.counts import count_issues
from explorer.tables.dataset import Dataset
from explorer.tables.edits import as_typed
from explorer.tables.files.layout_issues import LAYOUT_CHECKS
from explorer.tables.files.reading import Reading, read_as_one
from explorer.tables.files.records import FileFormat
from explorer.tables.issues import SIDEWAYS, DataIssue, issues
from explorer.tables.steps import Turn, carried_over
from explorer.tables.table import some
from explorer.ui.controls.class_question import class_question
from explorer.ui.runtime import workers
from explorer.ui.runtime.components import html
from explorer.ui.session import Session

AMBIGUOUS, HEADER = "ambiguous", "header"
COLUMNS_AT_ONCE = 20


def is_checked(lesson: Lesson) -> bool:
    """A file and a paste get a check-up; a sample and a typed table need none."""
    source = lesson.data.source
    return bool(source.file_name or source.reading or lesson.checkup.pasted)


def checkup(session: Session) -> None:
    data, settings = session.lesson.data, session.lesson.checkup
    if is_checked(session.lesson):
        standing = session.remember(_issues, data, settings.dismissed)
        panel = figure.checkup(data, standing, settings.listed_columns, settings.all_issues)
        html(session, "checkup", panel, partial(_act, session))
        class_question(session)


def _issues(data: Dataset, dismissed: tuple[str, ...]) -> list[DataIssue]:
    if any(isinstance(step, Turn) for step in data.steps):
        dismissed = (*dismissed, HEADER)  # the file's first row is no longer the table's
    found = [
        *ambiguity_of(data.source.reading, dismissed),
        *count_issues(data),
        *issues(data, dismissed),
        *pitfalls(data),
    ]
    found = [issue for issue in found if issue.key not in dismissed]
    if sideways := [issue for issue in found if issue.key == SIDEWAYS]:
        return sideways  # nothing else that was noticed would outlast its cure
    if any(issue.key == check.__name__ for issue in found for check in LAYOUT_CHECKS):
        # Such rows, and the codes that are not sought until they are gone, distort a shape.
        found = [issue for issue in found if not issue.key.startswith("shape")]
    # A leak or the wrong class spoils every figure, so neither is among those folded away.
    grave = ("telltale", "identifier", "passed over", "weight", "words")
    return sorted(found, key=lambda issue: (not issue.key.startswith(grave), issue.settled))


def ambiguity_of(reading: Reading | None, dismissed: tuple[str, ...]) -> list[DataIssue]:
    """List the reader's guesses that the file did not settle, each with its other reading."""
    found = []
    if reading and reading.header_in_doubt:
        first = some((column.texts.iloc[0] for column in reading.table.columns.values()), 5)
        sign = Message("The first row was taken as data: {cells}.", cells=first)
        cure = Message("Use it as names")
        if reading.file_format.header:
            names = some(reading.table.columns, 5)
            sign = Message("The first row was taken as names: {cells}.", cells=names)
            cure = Message("Use it as data")
        found.append(DataIssue(HEADER, sign, cure, settled=True))
    if reading and reading.ambiguity:
        found.append(DataIssue(AMBIGUOUS, reading.ambiguity.sign, Message("Read it the other way")))
    if reading and reading.swallowed:
        found.append(DataIssue("swallowed", read_as_one(reading.swallowed)))
    return [issue for issue in found if issue.key not in dismissed]


def format_asked_for(reading: Reading, action: Action) -> FileFormat | None:
    """Return the format in which an action wants the file read again, if it does."""
    asked, taken = reading.asked, reading.file_format
    match action:
        case ["cure", key] if key == AMBIGUOUS:
            return replace(asked, decimal="," if taken.decimal == "." else ".")
        case ["cure", key] if key == HEADER:
            return replace(asked, header=not taken.header)
        case ["form", "sheet", str(sheet)]:
            return replace(asked, sheet=sheet, header=None)
        case ["form", "encoding", str(encoding)]:
            return replace(asked, encoding=encoding)
        case ["form", "separator", str(separator)]:
            return replace(asked, separator=separator)
        case ["form", "decimal", str(decimal)]:
            return replace(asked, decimal=decimal)
    return None


def _act(session: Session, action: Action) -> None:
    data, settings = session.lesson.data, session.lesson.checkup
    reading = data.source.reading
    if reading and (file_format := format_asked_for(reading, action)):
        _read_again(session, reading.content, file_format)
        return
    match action:
        case ["cure", key]:
            for issue in session.remember(_issues, data, settings.dismissed):
                if issue.key == key and issue.cured:
                    _take(session, issue.cured())
        case ["dismiss", str(key)]:
            session.change(CheckupSettings, dismissed=(*settings.dismissed, key))
        case ["role", str(name), str(role)] if name in data.table.columns:
            session.set(session.lesson.with_role(name, role))
        case ["columns", how]:
            listed = 0 if how == "close" else settings.listed_columns + COLUMNS_AT_ONCE
            session.change(CheckupSettings, listed_columns=listed)
        case ["doubts"]:
            session.change(CheckupSettings, all_issues=True)


def _take(session: Session, cured: Dataset) -> None:
    """Where a cure changes the first row, which was the query, the query follows it."""
    lesson = session.lesson
    follows = len(lesson.data.table) and lesson.data.row(0).items() <= lesson.query.items()
    if follows:
        session.change(Lesson, data=cured, query=cured.row(0))
    else:
        session.set(lesson.with_changed(cured))


def _read_again(session: Session, content: bytes, file_format: FileFormat) -> None:
    """Read the file another way, and make the user's cures and edits again."""
    lesson, name = session.lesson, session.lesson.data.source.file_name
    data = workers.for_file(content)(read_dataset, name, content, file_format)
    data, missed = carried_over(lesson.data, data if name else as_typed(data))
    # It is still the same piece of work, in the list of tables and in the browser.
    data = with_token(data, lesson.data.source.token)
    again = lesson.with_table(data, lesson.options, data.row(0) if len(data.table) else {})
    losses = lesson.losses if data.target == lesson.data.target else None
    session.set(replace(again, checkup=lesson.checkup, to_predict=lesson.to_predict, losses=losses))
    if missed:
        session.problem = Message(
            "In this reading, these no longer apply: {steps}. Undo goes back to the last one.",
            steps=some(_(step.description) for step in missed),
        )
