"""The FILE given on the command line. Every visitor has it, so a link need not hold its table."""

import json
import os
from contextlib import suppress
from dataclasses import dataclass, replace
from functools import lru_cache, reduce
from pathlib import Path
from zlib import crc32

from explorer.bundled import FILE_VARIABLE, READING_VARIABLE
from explorer.errors import InputError
from explorer.lesson import Lesson
from explorer.lesson.course import Course
from explorer.lesson.opening import read_dataset
from explorer.storage import courses
from explorer.storage.lessons import Base, Opened
from explorer.storage.records import with_token
from explorer.tables.dataset import Dataset
from explorer.tables.files.reading import file_bytes
from explorer.tables.files.records import FileFormat
from explorer.ui.controls.sources import opened_file

PREFIX = "served-"


@dataclass(frozen=True, eq=False)
class Served:
    """The opened file, and the table snapshots that links can refer to by name."""

    opened: Opened | Course
    bases: tuple[Base, ...] = ()  # a lesson's table first, unless that is a sample


def is_serving() -> bool:
    return FILE_VARIABLE in os.environ


def served() -> Served | None:
    """Return the served file, if there is one. It is read again whenever it changes."""
    if not is_serving():
        return None
    path = Path(os.environ[FILE_VARIABLE])
    return _read(path, path.stat().st_mtime if path.exists() else 0)


def served_bases() -> list[Base]:
    """Return the served file's table snapshots, or none if it cannot be read."""
    # The file is missing or invalid; opening the app without a link says so.
    with suppress(InputError):
        if file := served():
            return list(file.bases)
    return []


def is_served(course: Course) -> bool:
    with suppress(InputError):
        if (file := served()) and isinstance(file.opened, Course):
            return courses.is_same(file.opened, course)
    return False


def served_base_of(lesson: Lesson) -> Base | None:
    """Return the served snapshot that a lesson's table derives from, if any."""
    token = lesson.data.source.token
    if not token.startswith(PREFIX):
        return None
    return next((base for base in served_bases() if base.name == token), None)


@lru_cache(maxsize=1)
def _read(path: Path, modified: float) -> Served:
    """Open the file and name its snapshots. `modified` is only a key for the cache."""
    content = file_bytes(path)
    reading = json.loads(os.environ.get(READING_VARIABLE, "{}"))
    opened = opened_file(Lesson.opening(), path.name, content, asked=FileFormat().changed(reading))
    if isinstance(opened, Course) or opened.lesson.data.source.sample:
        return Served(opened)
    name = f"{PREFIX}{crc32(content):x}"  # so that a link does not open on a file that has changed
    bases = [Base(name, with_token(opened.lesson.data, name))]
    whole = _with_all_rows(opened.lesson.data)
    has_reading_options = any(reading.values())
    if whole or has_reading_options:
        token = f"{name}-{crc32(json.dumps(reading).encode()):x}"
        bases = [Base(token, with_token(opened.lesson.data, token))]
    if whole and not has_reading_options:
        bases.append(Base(name, with_token(whole, name)))
    lesson = replace(opened.lesson, data=bases[0].data)
    return Served(replace(opened, lesson=lesson), tuple(bases))


def _with_all_rows(data: Dataset) -> Dataset | None:
    """Read the file again with its totals, units and extra headers kept; None if it has none.

    Links in format 2 number the rows of that table.
    """
    if not (reading := data.source.reading):
        return None
    topics = ("repeated_header", "second_header", "total_rows", "units")
    found = [finding for finding in reading.report if finding.topic in topics]
    asked = reduce(FileFormat.changed, (finding.arguments for finding in found), reading.asked)
    return read_dataset(data.source.file_name, reading.content, asked) if found else None
