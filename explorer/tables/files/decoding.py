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
SAMPLED_BYTES = 2**18
_FIRST_LETTERS = re.compile(rb"[ -~]{0,12}")
# No byte of a Chinese character is one of these, in GBK or in Big5.
_CELL_END = re.compile(rb'[\t\r\n,;"]| +[-0-9.]+\b')


def guess_encoding(data: bytes) -> str:
    import chardet

    found = chardet.detect(_sample(data), include_encodings=ENCODINGS, compat_names=False)
    if found["encoding"] is None:
        raise _not_a_table()
    return found["encoding"]


def _sample(data: bytes) -> bytes:
    """Pick the distinct cells that are not ASCII, which a table's digits and repeats would drown.

    The file's first letters come too, since with no plain letter beside it 5°C passes for Chinese.
    """
    searched = io.BytesIO(b"" if data.isascii() else data)
    lines = islice(filterfalse(bytes.isascii, searched), SAMPLED_LINES)
    cells = dict.fromkeys(_CELL_END.split(b"".join(lines)[:SAMPLED_BYTES]))
    words = [_FIRST_LETTERS.findall(data[:12])[0], *filterfalse(bytes.isascii, cells)]
    return b" ".join(words).lstrip() + b" "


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
        if "\0" in piece and piece.count("\0") > len(piece) / 100:
            raise _not_a_table()
        progress(stream.buffer.tell() / max(len(data), 1))
        return piece.removeprefix("\ufeff").replace("\0", "")

    return read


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
