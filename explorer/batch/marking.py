"""Mark a class's hand-ins from a zip or a folder, as Results does, with remarks as text."""

import os
import sys
from collections.abc import Callable, Iterator
from functools import partial
from itertools import islice
from pathlib import Path

from explorer.errors import InputError
from explorer.lesson import gradebook
from explorer.lesson.course import Course
from explorer.lesson.hand_ins import HandIn
from explorer.lesson.papers import Marker, namesakes
from explorer.locales import Message
from explorer.storage import courses
from explorer.storage.hand_in_files import (
    MOST_FILES,
    File,
    collected,
    hand_ins_among,
    printable,
    too_many_files,
)
from explorer.tables.files.reading import file_bytes
from explorer.tables.files.writing import csv_pieces


def marked_files(
    course_file: Path, source: Path, tell: Callable[[str], None]
) -> tuple[Iterator[str], str]:
    """Mark the hand-ins at `source`. Return the gradebook as CSV, and a summary."""
    course = _course(course_file)
    hand_ins, refused = collected({}, hand_ins_among(_files(source)))
    marker = Marker(course)
    _mark_with_progress(marker, hand_ins)
    papers, unmarked = marker.results(hand_ins)
    left_out = sorted((unmarked | refused).items())
    remarks = [gradebook.left_out_warning(file, reason) for file, reason in left_out]
    for group in namesakes(papers):
        files = ", ".join(f"“{paper.file}”" for paper in group)
        remarks.append(f"{gradebook.namesake_warning(group)} They are {files}.")
    for remark in [*remarks, *gradebook.warnings(course, papers)]:
        tell(printable(remark))
    if not papers:
        raise InputError(
            Message("“{path}” has no hand-in to mark for this course.", path=str(source))
        )
    summary = f"Hand-ins marked: {len(papers)}. Files left out: {len(left_out)}."
    return csv_pieces(gradebook.gradebook(course, papers)), summary


def _course(path: Path) -> Course:
    course = courses.from_named_file(path.name, file_bytes(path))
    if not course.questions:
        raise InputError(Message("No step of “{path}” is a question.", path=str(path)))
    return course


def _files(source: Path) -> list[File]:
    """List one file, or the files in a folder and its subfolders by their paths inside it."""
    # Unlike Path's methods, these of os.path do not raise where they may not look.
    if not os.path.isdir(source):  # noqa: PTH112
        return [_file(source.name, source)]
    paths = list(islice(_paths_in(source), MOST_FILES + 1))
    if len(paths) > MOST_FILES:
        reason = too_many_files().message
        raise InputError(Message("“{file}” is left out. {reason}", file=str(source), reason=reason))
    return [_file(path.relative_to(source).as_posix(), path) for path in paths]


def _paths_in(folder: Path) -> Iterator[Path]:
    """Yield each file below a folder, and each subfolder that cannot be listed."""
    errors: list[OSError] = []
    for parent, _folders, names in os.walk(folder, onerror=errors.append):
        yield from (Path(parent, name) for name in names)
    yield from (Path(error.filename) for error in errors)


def _file(name: str, path: Path) -> File:
    try:
        size = path.stat().st_size
    except OSError:
        size = 0  # reading it will say why
    return File(name, size, partial(_content, path))


def _content(path: Path) -> bytes:
    # Reading a pipe would wait for ever.
    if not os.path.isfile(path):  # noqa: PTH113
        raise InputError(
            Message("“{path}” cannot be opened. Check its name and folder.", path=str(path))
        )
    return file_bytes(path)


def _mark_with_progress(marker: Marker, hand_ins: dict[str, HandIn]) -> None:
    """Mark each hand-in, with a count that the next line overwrites if this is a terminal."""
    for done, file in enumerate(marker.unmarked(hand_ins)):
        if sys.stderr.isatty():
            print(f"{done}/{len(hand_ins)}", end="\r", file=sys.stderr, flush=True)
        marker.mark(file, hand_ins[file])
