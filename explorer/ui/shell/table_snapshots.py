"""The larger tables that a user's browser keeps whole, so that a record need hold only changes."""

import base64
import binascii
from collections.abc import Iterator, Mapping
from contextlib import suppress
from dataclasses import dataclass, field
from functools import partial
from secrets import token_urlsafe
from weakref import WeakKeyDictionary

from explorer.errors import InputError
from explorer.lesson import Lesson
from explorer.lesson.opening import read_dataset
from explorer.storage import course_records, lesson_files, lessons, records
from explorer.storage.lessons import Base
from explorer.tables.dataset import Dataset
from explorer.tables.files.reading import Reading, read
from explorer.tables.files.records import FileFormat
from explorer.tables.new_rows import FILE_TOKEN
from explorer.ui.runtime import workers
from explorer.ui.runtime.download_stream import ReusableDownload
from explorer.ui.shell.served import served_base_of, served_bases

INLINE = 2000  # cells that a record holds itself
INLINE_MEGABYTES = 0.2  # a browser has about 5 for all records
_GONE = (KeyError, binascii.Error, InputError)  # a file that did not come back whole
PIECE = 3 * 2**18  # bytes. Base64 takes three at a time


@dataclass
class TableSnapshots:
    _by_table: dict[str, Base] = field(default_factory=dict)  # by the table's token
    _offers: dict[str, ReusableDownload] = field(default_factory=dict)  # by the base's name
    _too_large: WeakKeyDictionary[Dataset, bool] = field(default_factory=WeakKeyDictionary)

    def is_too_large(self, lesson: Lesson) -> bool:
        if lesson.data not in self._too_large:
            too_large = records.is_too_large(lesson) and not _near_served(lesson)
            self._too_large[lesson.data] = too_large
        return self._too_large[lesson.data]

    def base_of(self, lesson: Lesson) -> Base | None:
        data, token = lesson.data, lesson.data.source.token
        if served := _near_served(lesson):
            return served
        is_small = data.table.size <= INLINE and records.megabytes(data) <= INLINE_MEGABYTES
        if is_small or (data.source.sample and _near(data, data.original)):
            return None
        base = self._by_table.get(token)
        if base is None or not _near(data, base.data):
            base = self._by_table[token] = Base(token_urlsafe(), data)
        return base

    def file_of(self, lesson: Lesson) -> str | None:
        """Name the file of a lesson's table, if the browser is to keep it too."""
        source, served = lesson.data.source, served_base_of(lesson)
        if not source.reading or len(source.reading.content) > records.KEPT_MEGABYTES * 2**20:
            return None
        if self.is_too_large(lesson) or (served and served.data.source.reading is source.reading):
            return None
        return FILE_TOKEN + source.token

    def offered_for(self, lesson: Lesson) -> dict[str, str]:
        """Return where the browser can fetch each base of a lesson, and let go of all others."""
        shown = [lesson, lesson.tour.own] if lesson.tour else [lesson]
        tokens = [each.data.source.token for each in shown]
        self._by_table = {token: base for token, base in self._by_table.items() if token in tokens}
        texts = {base.name: partial(_written, base.data) for base in self._by_table.values()}
        for each in shown:
            if (name := self.file_of(each)) and each.data.source.reading:
                texts[name] = partial(_encoded, each.data.source.reading.content)
            if file := records.kept_file(each):
                texts[file.token] = partial(_encoded, file.reading.content)
        self._offers = {
            name: self._offers.get(name) or ReusableDownload(text) for name, text in texts.items()
        }
        return {name: offer.path for name, offer in self._offers.items()}

    def received(self, files: Mapping[str, bytes]) -> records.SentBack:
        bases = self._received_bases(files)
        return records.SentBack(
            bases, partial(_file_to_predict, files), partial(_tables_file, files)
        )

    def _received_bases(self, files: Mapping[str, bytes]) -> list[Base]:
        """Read the bases that the browser has sent back. One that is damaged is left out."""
        bases = []
        for name, content in files.items():
            if name.startswith((FILE_TOKEN, course_records.PREFIX)):
                continue
            token, _, file = content.partition(b"\n")
            try:
                data = workers.for_file(file)(lessons.from_file, file).lesson.data
            except InputError:
                continue
            base = Base(name, records.with_token(data, token.decode()))
            self._by_table[token.decode()] = base
            bases.append(base)
        return [*bases, *served_bases()]


def _near(data: Dataset, base: Dataset) -> bool:
    return data is base or lessons.is_near(data, base, INLINE)


def _near_served(lesson: Lesson) -> Base | None:
    base = served_base_of(lesson)
    return base if base and _near(lesson.data, base.data) else None


def _written(data: Dataset) -> Iterator[str]:
    """Write a base: its table's token on a line, and then a lesson file."""
    yield f"{data.source.token}\n"
    yield from lesson_files.file_pieces(Lesson(data), "", "en")


def _encoded(content: bytes) -> Iterator[str]:
    for start in range(0, len(content), PIECE):
        yield base64.b64encode(content[start : start + PIECE]).decode()


def _file_to_predict(files: Mapping[str, bytes], token: str, asked: FileFormat) -> Reading | None:
    with suppress(*_GONE):
        content = base64.b64decode(files[token])
        return workers.for_file(content)(read, content, asked)
    return None


def _tables_file(
    files: Mapping[str, bytes], token: str, name: str | None, asked: FileFormat
) -> Dataset | None:
    with suppress(*_GONE):
        content = base64.b64decode(files[token])
        return workers.for_file(content)(read_dataset, name, content, asked)
    return None
