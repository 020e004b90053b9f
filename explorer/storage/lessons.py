"""A lesson as JSON, and that JSON packed into a link. docs/reference/format.md describes both."""

import base64
import json
import re
import zlib
from collections.abc import Iterable
from dataclasses import dataclass, fields, replace
from typing import Any

import numpy as np

from explorer.errors import InputError
from explorer.lesson import Lesson
from explorer.locales import Message
from explorer.storage import migration, version3
from explorer.storage.formats import SNIFFED, as_json, damaged, parsed, validated
from explorer.storage.tables import restored, stored
from explorer.storage.translation import from_stored, to_stored
from explorer.tables.dataset import Dataset

LONGEST_LINK = 7800  # characters of state, which leaves room for the address under a proxy's 8,000
UNPACKED = 2_000_000
LINKED_CELLS = 20_000  # more than this cannot fit, so packing it is not tried
_JSON_TOKEN = re.compile(rb'"(?P<text>(?:[^"\\]|\\.)*+)"?(?P<colon>\s*:)?|[][{}]')


@dataclass(frozen=True)
class Opened:
    lesson: Lesson
    page: str | None
    language: str | None
    withheld: bool = False  # whether it came without something that its sender saw


@dataclass(frozen=True, eq=False)
class Base:
    """A table that the reader of a lesson has already, so that only its changes are stored."""

    name: str
    data: Dataset


def to_state(lesson: Lesson, base: Base | None = None, withheld: bool = False) -> dict[str, Any]:
    table = stored(lesson.data, base.data if base else None)
    saved = replace(to_stored(lesson, table), base=base.name if base else None, withheld=withheld)
    state: dict[str, Any] = as_json(saved)
    return state


def from_state(state: object, bases: Iterable[Base] = ()) -> Opened:
    stored_as = validated(state)
    saved = stored_as if isinstance(stored_as, version3.Lesson) else migration.upgraded(stored_as)
    base = next((base.data for base in bases if base.name == saved.base), None)
    if saved.base and not base:
        lesson = from_stored(saved, Lesson().data).without_table()
        return Opened(lesson, saved.page, saved.language, withheld=True)
    lesson = from_stored(saved, restored(saved.table, base))
    if saved is not stored_as:
        lesson = migration.completed(lesson, stored_as)
    return Opened(lesson, saved.page, saved.language, saved.withheld)


def is_lesson_file(content: bytes) -> bool:
    """Tell a lesson from other JSON by its outermost keys, even if it is cut off or altered."""
    start = content[:SNIFFED].lstrip(b"\xef\xbb\xbf \t\r\n")
    if not re.match(rb'\{\s*("|$)', start):
        return False
    known = [field.name.encode() for field in fields(version3.Lesson)]
    keys = []
    depth = 0
    for token in _JSON_TOKEN.finditer(start):
        depth += (token[0] in b"{[") - (token[0] in b"}]")
        if depth == 0:
            break
        if depth == 1 and token["colon"]:
            keys.append(token["text"])
    if not keys:  # it ends within its first key
        return any(name.startswith(start.strip(b'{" \t\r\n')) for name in known)
    if depth == 0 and b"version" not in keys:
        return False
    lead = sum(1 if key in known else -1 for key in keys)
    # A later version may have any keys, but a list at the top is some other program's rows.
    is_numbered = re.search(rb'"version"\s*:\s*\d+\s*[,}]', start) and b"[" not in start
    return lead > 0 or (lead == 0 and bool(is_numbered))


def from_file(content: bytes, bases: Iterable[Base] = ()) -> Opened:
    state = parsed(content, damaged)
    return from_state(state, bases)


def to_link(lesson: Lesson, base: Base | None = None, withheld: bool = False) -> str | None:
    """Return the link's `s`, or None if it would be too long."""
    if lesson.data.table.size > LINKED_CELLS and not (base and is_near(lesson.data, base.data)):
        return None
    return packed(to_state(lesson, base, withheld))


def packed(state: object) -> str | None:
    """Pack JSON into a link's `s`, or return None if that would be too long."""
    text = json.dumps(state, ensure_ascii=False, separators=(",", ":")).encode()
    if len(text) > UNPACKED:
        return None
    link = base64.urlsafe_b64encode(zlib.compress(text, 9)).decode().rstrip("=")
    return link if len(link) <= LONGEST_LINK else None


def is_near(data: Dataset, base: Dataset, most: int = LINKED_CELLS) -> bool:
    """Say whether a table differs from a base in no more than so many cells."""
    new, old = data.table, base.table
    kept = old.index.isin(new.index)
    changes = (len(new) - kept.sum()) * len(new.columns) + (~kept).sum()
    for name, column in new.columns.items():
        if name not in old.columns:
            changes += (column.texts != "").sum()
        elif column is not old[name]:
            changes += np.sum(column.texts.array[: kept.sum()] != old[name].texts.array[kept])
    return bool(changes <= most)


def from_link(packed: str, bases: Iterable[Base] = ()) -> Opened:
    return from_file(unpacked(packed), bases)


def unpacked(packed: str) -> bytes:
    """Return the lesson file, or the course, that a link's `s` holds."""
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
    return content
