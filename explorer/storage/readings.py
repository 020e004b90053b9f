"""How a table's file was read and edited, as the browser keeps that beside the file itself.

The table is stored whole too, so it opens as it was even if a later reader would decide otherwise.
"""

from collections.abc import Callable
from dataclasses import asdict, replace
from typing import Any

import numpy as np
import pandas as pd

from explorer.lesson import Lesson
from explorer.lesson.sheets import SheetWork
from explorer.models.given.losses import TypedLosses
from explorer.storage.formats import checked
from explorer.tables import steps
from explorer.tables.dataset import Dataset
from explorer.tables.files.records import FileFormat

# These keys are stored, so they never change.
STEPS: dict[str, type[steps.TableStep]] = {
    "respell": steps.Respell,
    "empty": steps.EmptyStrays,
    "case": steps.MergeCase,
    "rename": steps.RenameColumn,
    "drop": steps.DropColumn,
    "add": steps.AddColumn,
    "write": steps.WriteCells,
    "delete": steps.DeleteRow,
}
_KEYS = {kind: key for key, kind in STEPS.items()}

ReadAgain = Callable[[str, str | None, FileFormat], Dataset | None]  # takes a token and a name


def to_state(lesson: Lesson, token: str) -> dict[str, Any]:
    data = lesson.data
    assert data.source.reading
    return {
        "token": token,
        "format": asdict(data.source.reading.asked),
        "steps": _stored_steps(data.steps),
        "labels": _runs(data.table.index),
        "sheets": {
            sheet: asdict(work) | {"steps": _stored_steps(work.steps)}
            for sheet, work in lesson.other_sheets.items()
        },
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


def file_format(state: dict[str, Any]) -> FileFormat:
    return checked(FileFormat, state)


def _runs(labels: pd.Index) -> list[list[int]]:
    """Write the rows' labels as runs of consecutive numbers, each with its start and its stop."""
    runs = np.split(labels.to_numpy(), np.flatnonzero(np.diff(labels) != 1) + 1)
    return [[int(run[0]), int(run[-1]) + 1] for run in runs if len(run)]


def _stored_steps(edits: tuple[steps.TableStep, ...]) -> list[tuple[str, dict[str, Any]]]:
    return [(_KEYS[type(step)], asdict(step)) for step in edits]


def _steps(state: list[tuple[str, dict[str, Any]]]) -> tuple[steps.TableStep, ...]:
    return tuple(checked(STEPS[key], fields) for key, fields in state)


def _sheet_work(state: dict[str, Any]) -> SheetWork:
    return SheetWork(
        file_format(state["asked"]),
        _steps(state["steps"]),
        state["choices"],
        tuple(state["dismissed"]),
        state["query"],
        state["losses"] and checked(TypedLosses, state["losses"]),
    )
