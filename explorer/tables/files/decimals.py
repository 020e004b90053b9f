"""Decide whether a comma is a decimal mark or groups thousands, and write numbers with a point."""

import re
from collections.abc import Set
from dataclasses import dataclass, replace

import numpy as np
import pandas as pd

from explorer.locales import Message
from explorer.tables import buffers, cells
from explorer.tables.column import Column
from explorer.tables.files.records import FileFormat
from explorer.tables.findings import Finding, quoted
from explorer.tables.table import Table

SAMPLE_CELLS = 2000  # cells, which are usually enough to show what a mark means
_CHOICES = "^[0-9]{1,2}(?:,[1-9][0-9]?)*$"  # the boxes that were ticked, such as 1,3
MOST_BOXES = 20
MIXED = 1 / 4  # a larger share of commas among points is no typo: two files were joined


@dataclass(frozen=True)
class Ambiguity:
    """A cell such as 1,234 that can be read in two ways, where its file does not show which."""

    column: str
    text: str
    read_as: float | None  # None if it was kept as a list of codes
    mark: str = "."  # which was taken for the decimal one

    @property
    def finding(self) -> Finding:
        cell = quoted([self.text])
        if self.read_as is None:
            message = Message(
                "{cell} may be a list of codes, or have a decimal comma. It was kept as a list.",
                cell=cell,
            )
        else:
            message = Message(
                "{cell} may have decimals or thousands. It was read as {number}.",
                cell=cell,
                number=cells.spell(self.read_as),
            )
        other = {"decimal": "." if self.mark == "," else ","}
        return Finding(
            "ambiguous", message, Message("Read it the other way"), other, columns=(self.column,)
        )


@dataclass(frozen=True)
class _Evidence:
    mark: str | None  # the mark with which more of the cells are numbers
    ambiguous: str | None  # a cell that is one number with a point and another with a comma


def with_points(table: Table, file_format: FileFormat) -> tuple[Table, str, Ambiguity | None]:
    """Return the table with decimal points, the mark that it used, and any ambiguous cell."""
    semicolons = file_format.separator == ";"  # which hint at decimal commas
    if file_format.decimal != "," and not semicolons and not _has_comma_after_digit(table):
        return table, ".", None

    evidence = _evidence_by_column(table)
    ambiguity = None
    if file_format.decimal != ",":
        for name, text in _lists_of_codes(table, evidence, file_format.separator).items():
            del evidence[name]
            if text and ambiguity is None and file_format.decimal is None:
                ambiguity = Ambiguity(name, text, None)
    marks = {shown.mark for shown in evidence.values() if shown.mark}
    unanimous_mark = marks.pop() if len(marks) == 1 else None

    columns = dict(table.columns)
    table_mark = "."
    for name, shown in evidence.items():
        mark = file_format.decimal or shown.mark or unanimous_mark
        if mark is None:
            assert shown.ambiguous is not None
            has_comma = "," in shown.ambiguous
            mark = "," if has_comma and semicolons else "."
            if ambiguity is None and (has_comma or semicolons):
                [number] = cells.to_numbers(pd.Series([shown.ambiguous], dtype="str"), mark)
                ambiguity = Ambiguity(name, shown.ambiguous, number, mark)
        if mark == ",":
            columns[name] = _commas_to_points(table[name])
            table_mark = ","
    return replace(table, columns=columns), table_mark, ambiguity


def typed_with_points(
    table: Table, file_format: FileFormat, stored: Set[str]
) -> tuple[Table, str, Ambiguity | None]:
    """Apply `with_points` to a sheet's text cells only, since its stored numbers have no mark."""
    if not stored:
        return with_points(table, file_format)
    listed = list(stored)
    is_stored = {name: column.texts.isin(listed) for name, column in table.columns.items()}
    typed = {
        name: replace(column, cells=column.texts.mask(is_stored[name], ""))
        for name, column in table.columns.items()
    }
    pointed, mark, ambiguity = with_points(replace(table, columns=typed), file_format)
    columns = {
        name: replace(column, cells=column.texts.mask(is_stored[name], table[name].texts))
        for name, column in pointed.columns.items()
    }
    return replace(table, columns=columns), mark, ambiguity


def _has_comma_after_digit(table: Table) -> bool:
    texts = (column.texts for column in table.columns.values())
    with_commas = (
        cells_of_column
        for cells_of_column in texts
        if buffers.has_any(buffers.arrow(cells_of_column), ",")
    )
    return any(cells.contain(cells_of_column, "[0-9],").any() for cells_of_column in with_commas)


def _lists_of_codes(
    table: Table, evidence: dict[str, _Evidence], separator: str | None
) -> dict[str, str | None]:
    """Find the multiple-choice columns, with cells such as 1,3.

    Each comes with an ambiguous cell, or with None if a cell of three codes proves it a list.
    """
    with_commas = [name for name, shown in evidence.items() if shown.mark == ","]
    lists = {name: found for name in with_commas if (found := _code_lists(table[name]))}
    has_decimal_commas = len(lists) < len(with_commas)
    has_points = any(shown.mark == "." for shown in evidence.values())
    columns: dict[str, str | None] = {}
    for name, found in lists.items():
        is_rising = all(codes == sorted(set(codes)) for codes in found)
        if any(len(codes) > 2 for codes in found):
            columns[name] = None
        elif not has_decimal_commas and separator == "," and (is_rising or has_points):
            columns[name] = ",".join(map(str, found[0]))
    return columns


def _code_lists(column: Column) -> list[list[int]]:
    """Return a column's distinct lists of several codes, if it holds nothing but such lists."""
    if not all(map(_may_be_codes, column.texts.iloc[: cells.SAMPLE])):
        return []
    texts = cells.distinct(column.texts).tolist()
    if not all(map(_may_be_codes, texts)):
        return []
    return [list(map(int, text.split(","))) for text in texts if "," in text]


def _may_be_codes(text: str) -> bool:
    if not re.match(_CHOICES, text):
        return cells.is_gap_among_numbers(text)
    return all(0 < int(code) <= MOST_BOXES for code in text.split(","))


def _evidence_by_column(table: Table) -> dict[str, _Evidence]:
    evidence = {name: _evidence(column) for name, column in table.columns.items()}
    return {name: shown for name, shown in evidence.items() if shown}


def _evidence(column: Column) -> _Evidence | None:
    """Read a column with each mark. Return None unless it has numbers to which the mark matters."""
    texts = column.texts
    if not buffers.has_any(buffers.arrow(texts), ".,"):
        return None
    shown = _evidence_in(texts.iloc[:SAMPLE_CELLS])
    if len(texts) <= SAMPLE_CELLS or (shown and shown.mark):
        return shown
    if shown is None and not any(map(cells.looks_like_number, texts.iloc[: cells.SAMPLE])):
        is_empty = cells.is_number_gap(texts.iloc[: cells.SAMPLE]).all()
        if not is_empty:
            return None  # words
    return _evidence_in(texts)


def _evidence_in(texts: "pd.Series[str]") -> _Evidence | None:
    """Compare how many texts are numbers with a decimal point and with a decimal comma."""
    if not cells.contain(texts, "[0-9][.,]|[.,][0-9]").any():
        return None
    texts = texts[~cells.is_number_gap(texts)]
    with_point = cells.to_numbers(texts, ".")
    with_comma = cells.to_numbers(texts, ",")
    point_fits = ~np.isnan(with_point)
    comma_fits = ~np.isnan(with_comma)
    if texts.empty or (point_fits | comma_fits).mean() < 1 / 3:
        return None
    differing = texts[point_fits & comma_fits & (with_point != with_comma)]
    ambiguous = None if differing.empty else differing.iloc[0]
    if ambiguous is None and (comma_fits & ~point_fits).mean() > MIXED:
        return _Evidence(",", None)  # the cells with points are left as they are
    if point_fits.sum() > comma_fits.sum():
        return _Evidence(".", ambiguous)
    if comma_fits.sum() > point_fits.sum():
        return _Evidence(",", ambiguous)
    return None if ambiguous is None else _Evidence(None, ambiguous)


def _commas_to_points(column: Column) -> Column:
    """Rewrite decimal commas as points. A percent sign stays, to compare scales between files."""
    texts = column.texts
    rewritten = texts.str.replace(",", ".")
    others = ~cells.contain(texts, "^(?:-?[0-9]{1,15}(?:,[0-9]+)?)?$")
    if others.any():
        rest = texts[others]
        bare = cells.unformatted(rest, ",")
        bare = bare.mask(cells.contain(rest, "[%％]"), bare + "%")
        numeric = ~np.isnan(cells.to_numbers(rest, ","))
        rewritten.array[others] = rest.mask(numeric, bare).array
    return replace(column, cells=rewritten)
