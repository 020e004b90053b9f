"""Read a lesson's file another way. Each sheet of a workbook keeps its own edits and settings."""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from typing import TYPE_CHECKING

from explorer.models.classifiers.naive_bayes import declared_by_file
from explorer.models.core.options import MOST_DECLARED, Options
from explorer.models.given.losses import TypedLosses
from explorer.tables.dataset import Dataset
from explorer.tables.files.records import FileFormat
from explorer.tables.steps import TableStep, carried_over, replayed

if TYPE_CHECKING:
    from explorer.lesson import Lesson


@dataclass(frozen=True)
class SheetWork:
    """What the user did on a sheet that is not on show."""

    asked: FileFormat
    steps: tuple[TableStep, ...]
    choices: Mapping[str, str]  # by column: "class", or a kind
    dismissed: tuple[str, ...]
    query: Mapping[str, str]
    losses: TypedLosses | None


def format_of_sheet(lesson: "Lesson", sheet: str) -> FileFormat:
    """Say how a sheet was last read. What was chosen for another sheet does not apply to it."""
    work = lesson.other_sheets.get(sheet)
    return replace(work.asked if work else FileFormat(), sheet=sheet)


def with_reading(lesson: "Lesson", fresh: Dataset) -> tuple["Lesson", list[TableStep]]:
    """Take another reading of the lesson's file. Return the steps that no longer apply too."""
    before, after = lesson.data.source.reading, fresh.source.reading
    assert before and after
    old_sheet, sheet = str(before.file_format.sheet), str(after.file_format.sheet)
    others = dict(lesson.other_sheets)
    work = SheetWork(
        before.asked,
        lesson.data.steps,
        lesson.data.choices,
        lesson.checkup.dismissed,
        lesson.query,
        lesson.losses,
    )
    if sheet == old_sheet:
        data, missed = carried_over(lesson.data, fresh)
        work = replace(work, query=_query_of(lesson, data))
        if data.target != lesson.data.target:
            work = replace(work, losses=None)
    else:
        others[old_sheet] = work
        work = others.pop(sheet, SheetWork(after.asked, (), {}, (), fresh.row(0), None))
        data, missed = replayed(work.steps, fresh)
        data = data.with_choices(work.choices)
    checkup = replace(lesson.checkup, dismissed=work.dismissed)
    taken = lesson.with_table(data, _options_of(lesson, data), work.query)
    taken = replace(taken, checkup=checkup, losses=work.losses, other_sheets=others)
    return replace(taken, to_predict=lesson.to_predict), missed


def _options_of(lesson: "Lesson", data: Dataset) -> Options:
    """Exchange the values that the file declared in its last reading for those of this one."""
    outdated = set(declared_by_file(lesson.data))
    by_user = [pair for pair in lesson.options.declared if pair not in outdated]
    declared = dict.fromkeys([*by_user, *declared_by_file(data)])
    return replace(lesson.options, declared=tuple(declared)[:MOST_DECLARED])


def _query_of(lesson: "Lesson", data: Dataset) -> Mapping[str, str]:
    """Keep a query that the user chose. One that is the first row follows that row."""
    old = lesson.data
    is_first_row = len(old.table) and old.row(0).items() <= lesson.query.items()
    if len(data.table) and (is_first_row or list(old.table.columns) != list(data.table.columns)):
        return data.row(0)
    return lesson.query
