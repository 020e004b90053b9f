"""A lesson as JSON, and that JSON packed into a link. docs/format.md describes both."""

import base64
import json
import re
import zlib
from dataclasses import dataclass, fields, replace
from typing import Any

from explorer.errors import InputError
from explorer.lesson import Lesson
from explorer.lesson.boundaries import BoundarySettings
from explorer.lesson.graph import GraphSettings
from explorer.locales import Message
from explorer.storage.tables import damaged, restored, stored
from explorer.tables import samples

VERSION = 1
LONGEST_LINK = 7800  # characters of state, which leaves room for the address under a proxy's 8,000
UNPACKED = 2_000_000
LINKED_CELLS = 20_000  # more than this cannot fit, so packing it is not tried

# Stored as they are.
OWN_PARTS = [part.name for part in fields(Lesson) if part.name not in ("data", "options", "query")]
# A list of plain values. A line break inside a string is escaped, so none is touched.
_ROW = re.compile(r"\[\n\s*((?:[^\s\[{].*\n\s*)+?)\]")


@dataclass(frozen=True)
class Opened:
    lesson: Lesson
    page: str | None
    language: str | None


def _usual(sample: str | None) -> Lesson:
    return Lesson.opening(sample) if sample else Lesson.opening().with_blank()


def _as_stored(lesson: Lesson, **more: Any) -> dict[str, Any]:
    from explorer.storage.schema import Stored

    usual = _usual(lesson.data.source.sample)
    query = {name: text for name, text in lesson.query.items() if name in lesson.data.table.columns}
    state = Stored.model_construct(
        version=1,
        table=stored(lesson.data),
        options=None if lesson.options == usual.options else lesson.options,
        query=None if query == usual.query else query,
        **{part: getattr(lesson, part) for part in OWN_PARTS},
        **more,
    )
    return state.model_dump(mode="json", exclude_defaults=True)


def from_state(state: object) -> Opened:
    from explorer.storage.schema import validated

    if isinstance(state, dict) and isinstance(v := state.get("version"), int) and v > VERSION:
        raise InputError(Message("This lesson is from a newer Bayes Explorer. Upgrade to open it."))
    saved = validated(state)
    data = restored(saved.table)
    usual = _usual(data.source.sample)
    query = usual.query if saved.query is None else saved.query
    parts = {part: getattr(saved, part) for part in OWN_PARTS}
    lesson = Lesson(data, saved.options or usual.options, query, **parts)
    return Opened(lesson, saved.page, saved.language)


def to_file(lesson: Lesson, page: str, language: str) -> str:
    def on_one_line(found: re.Match[str]) -> str:
        return "[" + re.sub(r"\n\s*", " ", found[1]).strip() + "]"

    state = _as_stored(lesson, page=page, language=language)
    return _ROW.sub(on_one_line, json.dumps(state, ensure_ascii=False, indent=1)) + "\n"


def is_lesson_file(content: bytes) -> bool:
    return content[:100].lstrip(b"\xef\xbb\xbf \t\r\n").startswith(b"{")


def from_file(content: bytes) -> Opened:
    try:
        state = json.loads(content)
    except (ValueError, RecursionError) as error:
        raise damaged("JSON") from error
    return from_state(state)


def _is_opening(lesson: Lesson) -> bool:
    if lesson.data.loaded or lesson.data.table is not samples.load("lesson").table:
        return False
    opening = Lesson.opening()
    return replace(lesson, data=opening.data) == opening


def to_link(lesson: Lesson) -> str | None:
    """The value of the link's `s`: empty for the opening state, and None if it is too long."""
    if len(lesson.data.table) * len(lesson.data.table.columns) > LINKED_CELLS:
        return None
    if _is_opening(lesson):  # which spares the first page the schema's import
        return ""
    state = _as_stored(lesson)
    text = json.dumps(state, ensure_ascii=False, separators=(",", ":")).encode()
    packed = base64.urlsafe_b64encode(zlib.compress(text, 9)).decode().rstrip("=")
    fits = len(packed) <= LONGEST_LINK and len(text) <= UNPACKED
    return "" if len(state) == 1 else packed if fits else None


def from_link(packed: str) -> Opened:
    too_long = InputError(Message("This link is too long. Ask for the lesson as a file."))
    if len(packed) > LONGEST_LINK:
        raise too_long
    unpacker = zlib.decompressobj()
    try:
        content = unpacker.decompress(base64.urlsafe_b64decode(packed + "=="), UNPACKED)
    except (ValueError, zlib.error) as error:
        raise damaged("s=") from error
    if not unpacker.eof:  # only at the end is the checksum read
        raise too_long if unpacker.unconsumed_tail else damaged("s=")
    return from_file(content)


def without_table(lesson: Lesson) -> Lesson:
    """With nothing that came from the table: no cell, no column's name and no value."""
    chain = lesson.chain
    probe = "" if chain.source == "column" else chain.probe
    return replace(
        lesson.with_sample("lesson"),
        lab=replace(BoundarySettings() if lesson.lab.own_data else lesson.lab, axes=()),
        graph=GraphSettings(),
        belief=replace(lesson.belief, column=None),
        chain=replace(chain, column=None, start=None, probe=probe),
    )
