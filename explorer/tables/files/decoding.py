"""Turn a file's bytes into text."""

import io
import re
from collections.abc import Callable
from itertools import filterfalse, islice

from explorer.errors import InputError
from explorer.locales import Message
from explorer.tables.progress import Progress, silently

# Readers of either language meet them all: many public data sets are in Windows-1252.
ENCODINGS = ("ascii", "utf-8", "utf-8-sig", "utf-16", "gb18030", "big5hkscs", "cp1252")
SAMPLED_LINES = 2000
SAMPLED_CELLS = 50_000
FIRST_LETTERS = 12
# No byte of a Chinese character is one of these, in GBK or in Big5.
_CELL_END = re.compile(rb'[\t\r\n,;"]| +[-0-9.]+\b')


def guess_encoding(data: bytes) -> str:
    """Ask chardet, and take its answer."""
    import chardet

    found = chardet.detect(_sample(data), include_encodings=ENCODINGS, compat_names=False)
    if found["encoding"] is None:
        raise _not_a_table()
    return found["encoding"]


def _sample(data: bytes) -> bytes:
    """Pick the distinct cells that are not ASCII, which a table's digits and repeats would drown.

    The file's first letters come too, since with no plain letter beside it 5°C passes for Chinese.
    """
    # Latin-1 gives each byte a character, so that lines are found whichever way they end.
    every_line = io.TextIOWrapper(io.BytesIO(b"" if data.isascii() else data), "latin-1")
    lines = islice(filterfalse(str.isascii, every_line), SAMPLED_LINES)
    cells = _CELL_END.split("".join(lines).encode("latin-1"), SAMPLED_CELLS)[:SAMPLED_CELLS]
    words = filterfalse(bytes.isascii, dict.fromkeys(cells))
    first_letters = re.split(rb"[\x80-\xff]", data[:FIRST_LETTERS])[0]
    return b" ".join([first_letters, *words]).lstrip(b" ") + b" "


def decoded(data: bytes, encoding: str) -> str:
    """Decode a whole file, with "\\n" for every line end."""
    return piece_reader(data, encoding)(len(data))


def piece_reader(data: bytes, encoding: str, progress: Progress = silently) -> Callable[[int], str]:
    """Make a function that decodes so many more characters, and the rest of their line."""
    try:
        stream = io.TextIOWrapper(io.BytesIO(data), encoding)
    except LookupError as error:
        raise _undecodable(data, encoding) from error

    def read(size: int) -> str:
        try:
            piece = stream.read(size) + stream.readline()
        except UnicodeError as error:
            raise _undecodable(data, encoding) from error
        progress(stream.buffer.tell() / max(len(data), 1))
        return _without_nuls(piece.removeprefix("\ufeff"))

    return read


def _without_nuls(piece: str) -> str:
    """Drop the stray NUL that some programs write. Many of them mean that a file is no text."""
    if "\0" not in piece:
        return piece
    if piece.count("\0") > len(piece) / 100:
        raise _not_a_table()
    return piece.replace("\0", "")


def _undecodable(data: bytes, encoding: str) -> InputError:
    position = 0
    try:
        data.decode(encoding)
    except (UnicodeError, LookupError) as error:
        position = getattr(error, "start", 0)
    return InputError(
        Message(
            "Line {line} cannot be read as {encoding}. Save the file as CSV UTF-8.",
            line=data.count(b"\n", 0, position) + 1,
            encoding=encoding,
        )
    )


def _not_a_table() -> InputError:
    return InputError(Message("This is not a CSV or Excel file. Save the table as CSV UTF-8."))
