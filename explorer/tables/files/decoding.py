"""Turn a file's bytes into text."""

import io
import re
from collections.abc import Callable
from itertools import takewhile

from explorer.errors import InputError
from explorer.locales import Message

ENCODINGS = ("ascii", "utf-8", "utf-8-sig", "utf-16", "gb18030", "big5hkscs", "cp1252")
UNLIKELY = {"zh": ("cp1252",)}  # by the user's language: taken only if nothing else fits
CONTEXT = 12  # bytes
WINDOW = 2**16  # bytes
WINDOWS = 4  # that are not ASCII, and so can show the encoding
# No byte of a Chinese character is one of these, in GBK or in Big5.
_CELL_END = re.compile(rb'[\t\r\n,;"]| +[-0-9.]+\b')


def guess_encoding(data: bytes, language: str = "en") -> str:
    """Take chardet's likeliest encoding, of those that suit the user's language."""
    import chardet

    ranked = chardet.detect_all(
        _telling_part(data), ignore_threshold=True, include_encodings=ENCODINGS, compat_names=False
    )
    unlikely = UNLIKELY.get(language, ())
    encoding = min((found["encoding"] for found in ranked), key=lambda name: name in unlikely)
    if encoding is None:
        raise _not_a_table()
    return encoding


def _telling_part(data: bytes) -> bytes:
    """Pick the distinct cells that are not ASCII, which a table's digits and repeats drown."""
    if b"\0" in data[:WINDOW] or data.isascii():
        return data[:WINDOW]
    starts = range(0, len(data), WINDOW)
    telling = [start for start in starts if not data[start : start + WINDOW].isascii()]
    found: list[bytes] = []
    for start in telling[: WINDOWS - 1] + telling[WINDOWS - 1 :][-1:]:
        line_start = data.rfind(b"\n", 0, start) + 1
        line_end = data.find(b"\n", start + WINDOW) + 1 or len(data)
        found.extend(_CELL_END.split(data[line_start:line_end]))
    # Without any plain letters beside it, even 5°C passes for Chinese.
    context = bytes(takewhile(lambda byte: byte < 128, data[:CONTEXT]))
    telling_cells = [cell for cell in dict.fromkeys(found) if not cell.isascii()]
    return b" ".join([context, *telling_cells, b""]).lstrip(b" ")


def decoded(data: bytes, encoding: str) -> str:
    """Decode a whole file, with "\\n" for every line end."""
    return piece_reader(data, encoding)(len(data))


def piece_reader(data: bytes, encoding: str) -> Callable[[int], str]:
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
