"""Leave out the rows that are not data: repeated headers, units and summaries."""

from collections.abc import Collection, Iterator
from dataclasses import dataclass, replace

import numpy as np
import pandas as pd

from explorer.locales import Message
from explorer.tables import buffers, cells
from explorer.tables.column import Ints
from explorer.tables.files.summary_rows import summary_rows
from explorer.tables.findings import Finding, quoted
from explorer.tables.table import Table, abbreviated_list, distinct_names

SAMPLE_ROWS = 200  # rows that show what a column holds
PARSED = 20  # filled cells that show whether those are numbers
MOSTLY = 0.8


@dataclass(frozen=True)
class Rows:
    """A table while it is being read, with the findings so far."""

    table: Table  # a row's label is its position among the rows that were gathered
    lines: Ints  # by label
    findings: tuple[Finding, ...] = ()

    def cells_of(self, position: int) -> list[str]:
        return [column.text_at(position) for column in self.table.columns.values()]

    def line_of(self, position: int) -> int:
        return int(self.lines[self.table.index[position]])

    def without(
        self, positions: list[int], kept: Collection[int], topic: str, why: Message
    ) -> "Rows":
        """Leave out some rows and report it, except those on the `kept` lines."""
        positions = [i for i in positions if self.line_of(i) not in kept]
        if not positions or len(positions) == len(self.table):
            return self
        finding = left_out(
            topic, why, list(map(self.line_of, positions)), self.cells_of(positions[0])
        )
        table = self.table.take(np.delete(np.arange(len(self.table)), positions))
        return Rows(table, self.lines, (*self.findings, finding))


def left_out(topic: str, why: Message, lines: list[int], first: list[str]) -> Finding:
    """Report the lines that were left out, with the cells of the first."""
    values = {"lines": abbreviated_list(map(str, lines)), "why": why, "cells": quoted(first)}
    if len(lines) == 1:
        message = Message("Line {lines} was left out, as {why}: {cells}.", **values)
        button, done = Message("Put it back"), Message("line {lines} left out", **values)
    else:
        message = Message("Lines {lines} were left out, as {why}. The first: {cells}.", **values)
        button, done = Message("Put them back"), Message("lines {lines} left out", **values)
    return Finding(topic, message, button, {"keep_lines": lines}, done=done)


def data_rows(rows: Rows, kept: Collection[int], may_have_two: bool) -> Rows:
    """Leave out repeats of the header and, if `may_have_two`, a second header row."""
    repeats = _repeats_of_header(rows.table)
    rows = rows.without(repeats, kept, "repeated_header", Message("a repeat of the header"))
    return _without_second_header(rows, kept) if may_have_two else rows


def without_summaries(rows: Rows, kept: Collection[int]) -> Rows:
    """Leave out totals and statistics, and report a last row that only has the label of one."""
    found, doubtful = summary_rows(rows.table)
    if doubtful is not None and rows.line_of(doubtful) not in kept:
        message = Message(
            "Line {line} is labelled as a summary, but its numbers do not fit the other rows, so "
            "it counts as a row: {cells}.",
            line=rows.line_of(doubtful),
            cells=quoted(rows.cells_of(doubtful)),
        )
        ending = {"last_line": rows.line_of(doubtful - 1)}
        finding = Finding("labelled_row", message, Message("End the data above it"), ending)
        rows = replace(rows, findings=(*rows.findings, finding))
    return rows.without(found, kept, "total_rows", Message("a summary of other rows"))


def _repeats_of_header(table: Table) -> list[int]:
    """Find the rows that repeat the header, as they do where two files were joined."""
    repeats = np.full(len(table), len(table.columns) > 1)
    for name, column in zip(written_names(table), table.columns.values(), strict=True):
        if repeats.any():
            repeats &= (column.texts == name).to_numpy(bool)
    return list(np.flatnonzero(repeats).tolist())


def _without_second_header(rows: Rows, kept: Collection[int]) -> Rows:
    """Take a row of units, or the lower half of a two-row header, out of the data."""
    table = rows.table
    if len(table) < 3 or rows.line_of(0) in kept:
        return rows
    if any(_looks_like_data(first, below) for first, *below in _heads(table)):
        return rows
    row = rows.cells_of(0)
    has_numbers = [_holds_numbers(below) for _, *below in _heads(table)]
    units = [
        t if is_numbers and not cells.is_gap_among_numbers(t) else ""
        for t, is_numbers in zip(row, has_numbers, strict=True)
    ]
    is_grouped = written_names(table)[1:] != list(table.columns)[1:]
    is_dashes = set(row) - {""} == {"-"}  # the units of columns that have none
    if not (any(units) or is_dashes or (is_grouped and all(row))):
        return rows
    why = Message("the lower half of the header") if is_grouped else Message("a row of units")
    rows = rows.without([0], (), "second_header", why)
    columns = list(rows.table.columns.values())
    if is_grouped:
        names = distinct_names(_joined_names(written_names(table), row))
    else:
        names = list(table.columns)
        columns = [
            replace(c, unit=unit.strip("()[]")) for c, unit in zip(columns, units, strict=True)
        ]
    return replace(rows, table=replace(rows.table, columns=dict(zip(names, columns, strict=True))))


def _heads(table: Table) -> Iterator[list[str]]:
    """Yield the first texts of each column."""
    for column in table.columns.values():
        yield buffers.arrow(column.texts)[:SAMPLE_ROWS].to_pylist()


def _holds_numbers(texts: list[str]) -> bool:
    sample = [text for text in texts if not cells.is_gap_among_numbers(text)][:PARSED]
    return bool(sample) and sum(map(cells.looks_like_number, sample)) >= MOSTLY * len(sample)


def _looks_like_data(text: str, below: list[str]) -> bool:
    if cells.looks_like_number(text):
        return True
    return bool(text) and text in below and not _holds_numbers(below)


def written_names(table: Table) -> list[str]:
    """Return the column names as written, without the numbers given to empty or repeated ones."""
    names: list[str] = []
    for position, name in enumerate(table.columns, 1):
        stem, _, number = name.rpartition(" ")
        if name == f"({position})":
            names.append("")
        elif stem in table.columns and number == f"({names.count(stem) + 1})":
            names.append(stem)
        else:
            names.append(name)
    return names


def _joined_names(upper_row: list[str], lower_row: list[str]) -> list[str]:
    """Name each column by its lower header, and by its group too where that is not enough."""
    names = []
    group = ""
    for upper, lower in zip(upper_row, lower_row, strict=True):
        group = upper or group  # a merged cell is saved in its first column only
        is_enough = lower and lower_row.count(lower) == 1
        names.append(lower if is_enough else f"{group} {lower}")
    return names


def relabelled(table: Table) -> Table:
    """Label the rows from 0 again, once some have been left out."""
    if isinstance(table.index, pd.RangeIndex) and table.index.equals(pd.RangeIndex(len(table))):
        return table
    return table.with_labels(pd.RangeIndex(len(table)))
