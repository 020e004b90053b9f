"""The check-up panel, above any page that works on a table of the user's own."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from functools import partial

import numpy as np

from explorer.figures import checkup as figure
from explorer.figures.actions import Action
from explorer.lesson import Lesson, sheets
from explorer.lesson.checkup import CheckupSettings
from explorer.lesson.opening import read_dataset
from explorer.lesson.renaming import with_steps_followed
from explorer.locales import Message, _
from explorer.models.classifiers.pitfalls import pitfalls
from explorer.storage.records import with_token
from explorer.tables.column import Bools
from explorer.tables.counts import word_offer
from explorer.tables.dataset import Dataset
from explorer.tables.files.reading import Reading
from explorer.tables.files.records import FileFormat
from explorer.tables.findings import Finding, merged
from explorer.tables.report import CLASS, report, standing
from explorer.tables.table import abbreviated_list
from explorer.ui.runtime import workers
from explorer.ui.runtime.components import html
from explorer.ui.session import Session, TableView

COLUMNS_AT_ONCE = 20
# These findings, such as target leakage, spoil every result, so they are listed first.
SERIOUS_TOPICS = ("telltale", "identifier", "passed over", "weight", "words")


@dataclass
class PointedCells(TableView):
    """The cells that a finding is about, which the table editor scrolls to and highlights."""

    data: Dataset | None = None  # the highlight ends when the table changes again
    rows: Mapping[str, Bools] = field(default_factory=dict)  # by column
    number: int = 0  # tells one request from the next


def is_checked(lesson: Lesson) -> bool:
    """Return whether the table came from a file or a paste, and so gets a check-up."""
    source = lesson.data.source
    return bool(source.file_name or source.reading or lesson.checkup.pasted)


def checkup(session: Session) -> None:
    """Draw the check-up, and ask which column is the class if that is unclear."""
    data, settings = session.lesson.data, session.lesson.checkup
    if is_checked(session.lesson):
        findings = session.remember(_findings, data, settings.dismissed)
        has_editor = session.route == ""
        panel = figure.checkup(
            data, findings, settings.listed_columns, settings.all_issues, can_show=has_editor
        )
        html(session, "checkup", panel, partial(_act, session))
        if not any(finding.topic == "sideways" for finding in findings):
            _class_question(session)


def _class_question(session: Session) -> None:
    data = session.lesson.data
    if data.open_candidates:
        choose = partial(_choose_class, session)
        html(session, "class-question", figure.class_question(data), choose)


def _choose_class(session: Session, action: Action) -> None:
    match action:
        case ["class", str(name)] if name in session.lesson.data.table.columns:
            session.set(session.lesson.with_role(name, "class"))


def _findings(data: Dataset, dismissed: tuple[str, ...]) -> list[Finding]:
    """List the reader's findings and the modelling advice, except the question of the class."""
    found = [finding for finding in report(data, dismissed) if finding.topic != CLASS]
    if any(finding.topic == "sideways" for finding in found):
        return found
    advice = merged(standing([*word_offer(data), *pitfalls(data)], dismissed))
    return sorted([*found, *advice], key=lambda finding: finding.topic not in SERIOUS_TOPICS)


def format_asked_for(
    reading: Reading, findings: list[Finding], action: Action
) -> FileFormat | None:
    """Return the format in which an action asks to read the file again, or None."""
    asked = reading.asked
    match action:
        case ["fix", key]:
            again = (found for found in findings if found.key == key and not found.change)
            return next((asked.changed(found.arguments) for found in again), None)
        case ["swap"]:
            return replace(asked, transpose=not asked.transpose, header=None)
        case ["form", "header_line", figure.NO_HEADER]:
            return replace(asked, header=False)
        case ["form", "header_line", str(line)] if line.isdecimal():
            return replace(asked, header=True, header_line=int(line))
        case ["form", "last_line", str(line)] if line.isdecimal():
            return replace(asked, last_line=int(line))
        case ["form", "sheet", str(sheet)]:
            return FileFormat(sheet=sheet, keep_units=asked.keep_units)
        case ["form", "encoding" | "separator" | "decimal" as part, str(value)]:
            return asked.changed({part: value})
    return None


def _act(session: Session, action: Action) -> None:
    lesson = session.lesson
    data, settings, reading = lesson.data, lesson.checkup, lesson.data.source.reading
    findings = session.remember(_findings, data, settings.dismissed)
    chosen = next((finding for finding in findings if [finding.key] == action[1:]), None)
    match action:
        case ["form", "sheet", str(sheet)] if reading:
            _read_again(session, reading.content, sheets.format_of_sheet(lesson, sheet))
        case _ if reading and (file_format := format_asked_for(reading, findings, action)):
            _read_again(session, reading.content, file_format)
        case ["fix", _] if chosen and chosen.change:
            fixed = chosen.change(data)
            _apply_fix(session, fixed)
            _point_at(session, _named_cells(chosen, data, fixed))
        case ["show", _] if chosen:
            fixed = chosen.change(data) if chosen.change else data
            _point_at(session, _named_cells(chosen, data, fixed))
        case ["dismiss", _] if chosen:
            session.change(CheckupSettings, dismissed=(*settings.dismissed, *chosen.keys))
        case ["role", str(name), str(role)] if name in data.table.columns:
            session.set(lesson.with_role(name, role))
        case ["columns", how]:
            listed = 0 if how == "close" else settings.listed_columns + COLUMNS_AT_ONCE
            session.change(CheckupSettings, listed_columns=listed)
        case ["details"]:
            is_open = settings.all_issues or settings.listed_columns > 0
            session.change(CheckupSettings, all_issues=not is_open, listed_columns=0)


def _named_cells(finding: Finding, data: Dataset, fixed: Dataset) -> dict[str, Bools]:
    """Return the cells that a finding's fix rewrites or, where it rewrites none, whole columns."""
    cells = {}
    for name in [name for name in finding.columns if name in data.table.columns]:
        before = data.table[name]
        after = fixed.table.columns.get(name, before)  # a fix may rename its column
        is_rewritten = np.asarray(before.texts != after.texts, dtype=bool)
        cells[name] = is_rewritten if is_rewritten.any() else np.ones_like(is_rewritten)
    return cells


def _point_at(session: Session, cells: Mapping[str, Bools]) -> None:
    pointed = session.view(PointedCells)
    pointed.data = data = session.lesson.data
    pointed.rows = {name: rows for name, rows in cells.items() if name in data.table.columns}
    pointed.number += 1


def _apply_fix(session: Session, fixed: Dataset) -> None:
    """Store the fixed table. If the query was the first row, it becomes the new first row."""
    lesson = session.lesson
    follows = len(lesson.data.table) and lesson.data.row(0).items() <= lesson.query.items()
    changed = with_steps_followed(lesson, fixed)
    session.set(replace(changed, query=fixed.row(0)) if follows else changed)


def _read_again(session: Session, content: bytes, file_format: FileFormat) -> None:
    """Read the file in another format, and replay the user's fixes and edits on it."""
    source = session.lesson.data.source
    fresh = workers.for_file(content)(read_dataset, source.file_name, content, file_format)
    # Keep the token, so that it stays the same entry in the recent work and in autosave.
    lesson, missed = sheets.with_reading(session.lesson, with_token(fresh, source.token))
    session.set(lesson)
    if missed:
        session.problem = Message(
            "In this reading, these no longer apply: {steps}. Undo goes back to the last one.",
            steps=abbreviated_list(_(step.description) for step in missed),
        )
