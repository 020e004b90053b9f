"""A lesson as JSON, and that JSON packed into a link. docs/format.md describes both."""

import base64
import json
import zlib
from dataclasses import dataclass, replace
from typing import Any

from explorer.errors import InputError
from explorer.lesson import Lesson
from explorer.locales import Message
from explorer.storage.formats import as_json, damaged, validated
from explorer.storage.tables import restored, stored
from explorer.storage.translation import from_stored, to_stored

LONGEST_LINK = 7800  # characters of state, which leaves room for the address under a proxy's 8,000
UNPACKED = 2_000_000
LINKED_CELLS = 20_000  # more than this cannot fit, so packing it is not tried


@dataclass(frozen=True)
class Opened:
    lesson: Lesson
    page: str | None
    language: str | None


def to_state(lesson: Lesson) -> dict[str, Any]:
    state: dict[str, Any] = as_json(to_stored(lesson, stored(lesson.data)))
    return state


def from_state(state: object) -> Opened:
    saved = validated(state)
    return Opened(from_stored(saved, restored(saved.table)), saved.page, saved.language)


def is_lesson_file(content: bytes) -> bool:
    return content[:100].lstrip(b"\xef\xbb\xbf \t\r\n").startswith(b"{")


def from_file(content: bytes) -> Opened:
    try:
        state = json.loads(content)
    except (ValueError, RecursionError) as error:
        raise damaged("JSON") from error
    return from_state(state)


def to_link(lesson: Lesson) -> str | None:
    """Return the link's `s`: empty for the opening state, and None if it is too long."""
    if lesson.data.table.size > LINKED_CELLS:
        return None
    state = to_state(lesson)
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
    """Take out all that came from the table: every cell, column name and value."""
    bare = lesson.with_sample("lesson")
    own = [attempt for attempt in bare.practice.attempts if not attempt.exercise.startswith("own")]
    return replace(bare, practice=replace(bare.practice, attempts=tuple(own)))
