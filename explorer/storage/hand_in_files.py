"""Find the hand-ins among a class's files, which may be in a zip from Moodle or Canvas.

A zip is read in memory, and no entry is unpacked that is too large to be a hand-in or a zip.
"""

import io
import re
import struct
import unicodedata
import zlib
from collections.abc import Callable, Iterable, Iterator, Mapping
from contextlib import suppress
from dataclasses import dataclass
from functools import partial
from zipfile import ZIP_DEFLATED, ZIP_STORED, BadZipFile, ZipFile, ZipInfo

from explorer.errors import InputError
from explorer.lesson.hand_ins import HandIn
from explorer.locales import Message
from explorer.storage import hand_ins
from explorer.tables.table import distinct_names

MOST_HAND_INS = 500
MOST_FILES = 5_000  # in a zip, with those of the zips inside it
MOST_ZIP_MEGABYTES = 200
MOST_UNPACKED_MEGABYTES = 500
LONGEST_FILE_NAME = 300
MB = 2**20

_ENCRYPTED, _UTF8_NAME = 0x1, 0x800  # bits of an entry's flags
_DIRECTORY_RECORD = b"PK\x01\x02"
# zipfile has no one exception for a damaged archive.
_DAMAGE = (BadZipFile, EOFError, OSError, OverflowError, RuntimeError, ValueError)
_ZIP_ERRORS = (*_DAMAGE, struct.error, zlib.error)
_SYSTEM_FILE = re.compile(r"(^|/)(__MACOSX/|\._|(\.DS_Store|Thumbs\.db|desktop\.ini)$)")

Found = tuple[str, HandIn | Message]  # a file's name, with its hand-in or why it is left out


@dataclass(frozen=True)
class File:
    """A file that is read only if it is needed. `read` may raise InputError."""

    name: str
    size: int
    read: Callable[[], bytes]

    @staticmethod
    def of(name: str, content: bytes) -> "File":
        return File(name, len(content), lambda: content)


def hand_ins_among(files: Iterable[File]) -> Iterator[Found]:
    """Read each file, or each entry if it is a zip, in order of name."""
    for file in _in_order(files):
        yield from _read(file, _Allowance(), depth=0)


def collected(
    known: Mapping[str, HandIn], found: Iterable[Found]
) -> tuple[dict[str, HandIn], dict[str, Message]]:
    """Add hand-ins to those that are known. Also return why each other file is left out."""
    kept, left_out = dict(known), {}
    for name, handed in found:
        if isinstance(handed, Message):
            left_out[name] = handed
        elif original := next((other for other, old in kept.items() if old == handed), None):
            if original != name:
                left_out[name] = Message(
                    "It is a copy of “{file}”, which counts once.", file=original
                )
        elif len(kept) >= MOST_HAND_INS:
            left_out[name] = Message("At most {most} files are marked at once.", most=MOST_HAND_INS)
        else:
            kept[distinct_names([*kept, name])[-1]] = handed
    return kept, left_out


def printable(text: str) -> str:
    """Replace the characters that a terminal would obey, or that cannot be written as UTF-8."""
    return re.sub(r"[\x00-\x1f\x7f-\x9f\ud800-\udfff]", "\N{REPLACEMENT CHARACTER}", text)


def too_many_files() -> InputError:
    return InputError(
        Message("It holds more than {most:,} files. Give only the hand-ins.", most=MOST_FILES)
    )


@dataclass
class _Allowance:
    """What is left of one zip's limits, which the zips inside it share."""

    files: int = MOST_FILES
    size: int = MOST_UNPACKED_MEGABYTES * MB

    def spend(self, entries: list[ZipInfo]) -> None:
        size = sum(entry.file_size for entry in entries)
        if len(entries) > self.files:
            raise too_many_files()
        if size > self.size:
            raise InputError(
                Message(
                    "It unpacks to more than {most} MB. Zip only the hand-ins.",
                    most=MOST_UNPACKED_MEGABYTES,
                )
            )
        self.files -= len(entries)
        self.size -= size


def _in_order(files: Iterable[File]) -> list[File]:
    """Sort files by name, without those that macOS and Windows add to a folder."""
    wanted = [file for file in files if not _SYSTEM_FILE.search(file.name)]
    return sorted(wanted, key=lambda file: file.name)


def _read(file: File, allowance: _Allowance, depth: int) -> Iterator[Found]:
    name = printable(unicodedata.normalize("NFC", file.name))[-LONGEST_FILE_NAME:]
    try:
        if name.lower().endswith(".zip"):
            for entry in _in_order(_entries(file, allowance, depth)):
                yield from _read(entry, allowance, depth + 1)
        else:
            hand_ins.check_size(file.size)
            yield name, hand_ins.from_file(file.read())
    except InputError as error:
        yield name, error.message


def _entries(file: File, allowance: _Allowance, depth: int) -> list[File]:
    """List a zip's files. Those of a zip inside a zip are named after it, since it says whose."""
    if depth > 1:
        raise InputError(Message("It is a zip inside a student's zip. Ask for the hand-in itself."))
    archive = _opened(file)
    entries = [entry for entry in archive.infolist() if not _name(entry).endswith("/")]
    if not entries:
        raise InputError(Message("The zip is empty. Download it again."))
    allowance.spend(entries)
    folder = f"{file.name}/" if depth or "/" in file.name else ""
    return [
        File(folder + _name(entry), entry.file_size, partial(_unpacked, archive, entry))
        for entry in entries
    ]


def _opened(file: File) -> ZipFile:
    if file.size > MOST_ZIP_MEGABYTES * MB:
        raise InputError(
            Message("A zip may have {most} MB. Zip only the hand-ins.", most=MOST_ZIP_MEGABYTES)
        )
    content = file.read()
    # Listing millions of entries would take long. This count is quick, but it also finds the
    # records of any Word file inside, so it only refuses what is far past the limit.
    if content.count(_DIRECTORY_RECORD) > 10 * MOST_FILES:
        raise too_many_files()
    try:
        return ZipFile(io.BytesIO(content))
    except _ZIP_ERRORS as error:
        raise InputError(Message("It is not a zip, or is cut off. Get the file again.")) from error


def _name(entry: ZipInfo) -> str:
    """Decode an entry's path. macOS writes UTF-8, and Chinese Windows GBK, without saying so."""
    name = entry.filename
    if not entry.flag_bits & _UTF8_NAME:
        with suppress(UnicodeError):
            name = _decoded(name.encode("cp437"))
    return name.replace("\\", "/")


def _decoded(name: bytes) -> str:
    with suppress(UnicodeError):
        return name.decode()
    is_chinese = re.search(rb"[\x81-\xfe]{2}", name)  # Müller has one such byte at a time
    return name.decode("gbk" if is_chinese else "cp437")


def _unpacked(archive: ZipFile, entry: ZipInfo) -> bytes:
    if entry.flag_bits & _ENCRYPTED:
        raise InputError(Message("It has a password. Ask for the file without one."))
    if entry.compress_type not in (ZIP_STORED, ZIP_DEFLATED):  # zipfile bounds only these two
        raise InputError(Message("It is compressed by an unusual method. Unzip it first."))
    try:
        with archive.open(entry) as packed:
            return packed.read(entry.file_size)  # and no more, even if that size is untrue
    except _ZIP_ERRORS as error:
        raise InputError(Message("It is damaged in the zip. Get the file again.")) from error
