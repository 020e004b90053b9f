"""Store how a table's file was read and edited. The browser saves this beside the file.

The table is stored whole too, so it opens as it was even if a later reader would decide otherwise.
The keys here, and the fields of the `_Stored…` types, are the format: they never change.
"""

from collections.abc import Callable, Iterable
from dataclasses import dataclass, replace
from typing import Any

import numpy as np
import pandas as pd

from explorer.lesson import Lesson
from explorer.lesson.sheets import SheetWork
from explorer.models.given.losses import TypedAction, TypedLosses
from explorer.storage import version2
from explorer.storage.formats import Misfit, as_json, checked
from explorer.tables import steps
from explorer.tables.dataset import Dataset
from explorer.tables.files.records import FileFormat

ReadAgain = Callable[[str, str | None, FileFormat], Dataset | None]  # takes a token and a name


@dataclass(frozen=True, kw_only=True)
class _StoredFormat:
    sheet: str | int | None = None
    encoding: str | None = None
    separator: str | None = None
    decimal: str | None = None
    header: bool | None = None
    header_line: int | None = None
    last_line: int | None = None
    keep_lines: tuple[int, ...] = ()
    keep_columns: bool = False
    keep_units: bool = False
    transpose: bool = False
    language: str = "en"


@dataclass(frozen=True)
class _StoredRow:
    label: int
    number: int


@dataclass(frozen=True)
class _StoredEdit:
    """The arguments of one edit. Each kind of edit uses only some of them."""

    column: str | None = None
    spellings: tuple[tuple[str, str], ...] = ()
    merge: bool = False
    name: str = ""
    at_end: bool = False
    row: _StoredRow | None = None
    block: tuple[tuple[str, ...], ...] = ()


def to_state(lesson: Lesson, token: str) -> dict[str, Any]:
    data = lesson.data
    assert data.source.reading
    return {
        "token": token,
        "format": stored_format(data.source.reading.asked),
        "steps": _stored_steps(data.steps),
        "labels": _runs(data.table.index),
        "sheets": {sheet: _stored_sheet(work) for sheet, work in lesson.other_sheets.items()},
    }


def with_file(lesson: Lesson, state: dict[str, Any], read_again: ReadAgain) -> Lesson | None:
    """Give a restored table its file and its edits back, or return None if the file is gone."""
    data = lesson.data
    fresh = read_again(state["token"], data.source.file_name, file_format(state["format"]))
    if fresh is None:
        return None
    source = replace(data.source, reading=fresh.source.reading)
    labels = [np.arange(start, stop) for start, stop in state["labels"]]
    table = data.table.with_labels(pd.Index(np.concatenate([np.arange(0), *labels])))
    edits = _steps(state["steps"])
    loaded = replace(fresh, source=source) if edits or data.choices != fresh.choices else None
    data = replace(data, table=table, source=source, steps=edits, loaded=loaded)
    sheets = {sheet: _sheet_work(work) for sheet, work in state["sheets"].items()}
    return replace(lesson, data=data, other_sheets=sheets)


def stored_format(asked: FileFormat) -> dict[str, Any]:
    return {
        "sheet": asked.sheet,
        "encoding": asked.encoding,
        "separator": asked.separator,
        "decimal": asked.decimal,
        "header": asked.header,
        "header_line": asked.header_line,
        "last_line": asked.last_line,
        "keep_lines": asked.keep_lines,
        "keep_columns": asked.keep_columns,
        "keep_units": asked.keep_units,
        "transpose": asked.transpose,
        "language": asked.language,
    }


def file_format(state: dict[str, Any]) -> FileFormat:
    saved = checked(_StoredFormat, state)
    return FileFormat(
        sheet=saved.sheet,
        encoding=saved.encoding,
        separator=saved.separator,
        decimal=saved.decimal,
        header=saved.header,
        header_line=saved.header_line,
        last_line=saved.last_line,
        keep_lines=saved.keep_lines,
        keep_columns=saved.keep_columns,
        keep_units=saved.keep_units,
        transpose=saved.transpose,
        language=saved.language,
    )


def _runs(labels: pd.Index) -> list[list[int]]:
    """Write the rows' labels as runs of consecutive numbers, each with its start and its stop."""
    runs = np.split(labels.to_numpy(), np.flatnonzero(np.diff(labels) != 1) + 1)
    return [[int(run[0]), int(run[-1]) + 1] for run in runs if len(run)]


def _stored_steps(edits: Iterable[steps.TableStep]) -> list[tuple[str, dict[str, Any]]]:
    return [(kind, as_json(arguments)) for kind, arguments in map(_stored_step, edits)]


def _stored_step(step: steps.TableStep) -> tuple[str, _StoredEdit]:
    match step:
        case steps.Respell():
            return "respell", _StoredEdit(step.column, spellings=step.spellings)
        case steps.EmptyStrays():
            return "empty", _StoredEdit(step.column)
        case steps.Logarithm():
            return "logarithm", _StoredEdit(step.column)
        case steps.MergeCase():
            return "case", _StoredEdit(step.column, merge=step.merge)
        case steps.RenameColumn():
            return "rename", _StoredEdit(step.column, name=step.name)
        case steps.DropColumn():
            return "drop", _StoredEdit(step.column)
        case steps.AddColumn():
            return "add", _StoredEdit(at_end=step.at_end)
        case steps.WriteCells():
            row = _StoredRow(step.row.label, step.row.number)
            return "write", _StoredEdit(step.column, row=row, block=step.block)
        case steps.DeleteRow():
            return "delete", _StoredEdit(row=_StoredRow(step.row.label, step.row.number))
    raise NotImplementedError(f"{step} has no stored form")


def _steps(state: list[tuple[str, dict[str, Any]]]) -> tuple[steps.TableStep, ...]:
    return tuple(_step(kind, checked(_StoredEdit, arguments)) for kind, arguments in state)


def _step(kind: str, saved: _StoredEdit) -> steps.TableStep:
    match kind, saved.column, saved.row:
        case "respell", str(column), _:
            return steps.Respell(column, saved.spellings)
        case "empty", str(column), _:
            return steps.EmptyStrays(column)
        case "logarithm", str(column), _:
            return steps.Logarithm(column)
        case "case", str(column), _:
            return steps.MergeCase(column, saved.merge)
        case "rename", str(column), _:
            return steps.RenameColumn(column, saved.name)
        case "drop", str(column), _:
            return steps.DropColumn(column)
        case "add", _, _:
            return steps.AddColumn(at_end=saved.at_end)
        case "write", str(column), _StoredRow(label, number):
            return steps.WriteCells(column, steps.Row(label, number), saved.block)
        case "delete", _, _StoredRow(label, number):
            return steps.DeleteRow(None, steps.Row(label, number))
    raise Misfit("steps")


def _stored_sheet(work: SheetWork) -> dict[str, Any]:
    losses = None
    if work.losses:
        actions = [{"name": action.name, "costs": action.costs} for action in work.losses.actions]
        losses = {"actions": actions}
    return {
        "asked": stored_format(work.asked),
        "steps": _stored_steps(work.steps),
        "choices": work.choices,
        "dismissed": work.dismissed,
        "query": work.query,
        "losses": losses,
    }


def _sheet_work(state: dict[str, Any]) -> SheetWork:
    losses = None
    if state["losses"]:
        saved = [checked(version2.Action, action) for action in state["losses"]["actions"]]
        losses = TypedLosses(tuple(TypedAction(action.name, action.costs) for action in saved))
    return SheetWork(
        file_format(state["asked"]),
        _steps(state["steps"]),
        state["choices"],
        tuple(state["dismissed"]),
        state["query"],
        losses,
    )
