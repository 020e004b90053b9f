"""The FILE on which the app was started. Every visitor sees it, so a link may lean on it."""

import json
import os
from contextlib import suppress
from dataclasses import dataclass, replace
from functools import lru_cache
from pathlib import Path
from zlib import crc32

from explorer.bundled import FILE_VARIABLE, READING_VARIABLE
from explorer.errors import InputError
from explorer.lesson import Lesson
from explorer.lesson.course import Course
from explorer.storage import courses
from explorer.storage.lessons import Base, Opened
from explorer.storage.records import with_token
from explorer.tables.files.reading import file_bytes
from explorer.tables.files.records import FileFormat
from explorer.ui.controls.sources import opened_file

PREFIX = "served-"


@dataclass(frozen=True, eq=False)
class Served:
    opened: Opened | Course
    base: Base | None  # a lesson's table, unless that is a sample


def is_serving() -> bool:
    return FILE_VARIABLE in os.environ


def served() -> Served | None:
    if not is_serving():
        return None
    path = Path(os.environ[FILE_VARIABLE])
    return _read(path, path.stat().st_mtime if path.exists() else 0)


def served_bases() -> list[Base]:
    with suppress(InputError):  # the file has gone or is spoilt, which a bare address reports
        if (file := served()) and file.base:
            return [file.base]
    return []


def is_served(course: Course) -> bool:
    with suppress(InputError):
        if (file := served()) and isinstance(file.opened, Course):
            return courses.is_same(file.opened, course)
    return False


def served_base_of(lesson: Lesson) -> Base | None:
    token = lesson.data.source.token
    if not token.startswith(PREFIX):
        return None
    return next((base for base in served_bases() if base.name == token), None)


@lru_cache(maxsize=1)
def _read(path: Path, modified: float) -> Served:
    content = file_bytes(path)
    reading = json.loads(os.environ.get(READING_VARIABLE, "{}"))
    opened = opened_file(Lesson.opening(), path.name, content, asked=FileFormat().changed(reading))
    if isinstance(opened, Course) or opened.lesson.data.source.sample:
        return Served(opened, None)
    name = f"{PREFIX}{crc32(content):x}"  # so that a link does not open on a file that has changed
    data = with_token(opened.lesson.data, name)
    return Served(replace(opened, lesson=replace(opened.lesson, data=data)), Base(name, data))
