"""Write a lesson file. docs/reference/format.md describes it."""

import json
from collections.abc import Iterator
from dataclasses import replace
from typing import Any

import pandas as pd

from explorer.lesson import Lesson
from explorer.storage.formats import VERSION, as_json
from explorer.storage.tables import stored_apart
from explorer.storage.translation import to_stored
from explorer.tables import cells
from explorer.tables.files.lines import joined

_ON_ONE_LINE = json.JSONEncoder(ensure_ascii=False).encode
_SPECIAL = ["\\", '"', *map(chr, range(32))]  # the backslash first, since every escape adds one


def to_file(lesson: Lesson, page: str, language: str) -> str:
    """Write a lesson for people to read too: a line for each part, and for each row."""
    return "".join(file_pieces(lesson, page, language))


def file_pieces(lesson: Lesson, page: str, language: str) -> Iterator[str]:
    """Yield the text of `to_file` in pieces, so that a large file is never held whole."""
    table, added = stored_apart(lesson.data)
    if added:
        table = replace(table, rows=((),))  # which keeps the rows' place among the fields
    state: dict[str, Any] = {"version": VERSION, "page": page, "language": language}
    state |= as_json(to_stored(lesson, table))
    opening = "{"
    for key, part in state.items():
        yield f'{opening}\n "{key}": '
        if key == "table" and added:
            yield from _table(part, added)
        else:
            yield _ON_ONE_LINE(part)
        opening = ","
    yield "\n}\n"


def _table(fields: dict[str, Any], added: list["pd.Series[str]"]) -> Iterator[str]:
    opening = "{"
    for key, part in fields.items():
        yield f'{opening}\n  "{key}": '
        if key == "rows":
            yield from _rows(added)
        else:
            yield _ON_ONE_LINE(part)
        opening = ","
    yield "\n }"


def _rows(columns: list["pd.Series[str]"]) -> Iterator[str]:
    escaped = [_escaped(texts) for texts in columns]
    pieces = joined(escaped, before=',\n   ["', between='", "', after='"]')
    yield "[" + next(pieces).removeprefix(",")
    yield from pieces
    yield "\n  ]"


def _escaped(texts: "pd.Series[str]") -> "pd.Series[str]":
    """Spell each text as JSON does between its quotes."""
    if cells.contain(texts, r'["\\\x00-\x1f]').any():
        for character in _SPECIAL:
            texts = texts.str.replace(character, _ON_ONE_LINE(character)[1:-1], regex=False)
    return texts
