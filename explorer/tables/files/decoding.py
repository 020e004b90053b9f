"""Turn a file's bytes into text."""

import io
from collections.abc import Callable

from explorer.errors import InputError
from explorer.locales import Message
from explorer.tables.progress import Progress, silently

# A cell of one character, such as 男, is too little to tell Chinese from every other language.
CANDIDATES = {
    "zh": (
        "ascii",
        "utf-8",
        "utf-8-sig",
        "utf-16",
        "utf-16-le",
        "utf-16-be",
        "utf-32",
        "gb18030",
        "big5hkscs",
    )
}
BLOCK = 1024  # bytes


def guess_encoding(data: bytes, language: str = "en") -> str:
    """Detect a file's encoding with chardet.

    chardet reads only the start of its input, so it gets the file from its first non-ASCII block.
    """
    import chardet

    blocks = range(0, len(data), BLOCK)
    start = next((i for i in blocks if not data[i : i + BLOCK].isascii()), None)
    found = chardet.detect(
        data[start:],
        include_encodings=CANDIDATES.get(language),
        exclude_encodings=("utf-7", "hz"),  # which would read letters into ASCII such as +AGE-
        no_match_encoding="gb18030" if language == "zh" else "cp1252",
        prefer_superset=start is not None,  # or plain ASCII would be called Windows-1252
        compat_names=False,
    )
    if found["encoding"] is None:
        raise _not_a_table()
    return found["encoding"]


def decoded(data: bytes, encoding: str) -> str:
    """Decode a whole file, with "\\n" for every line end."""
    return piece_reader(data, encoding)(len(data))


def piece_reader(data: bytes, encoding: str, progress: Progress = silently) -> Callable[[int], str]:
    """Return a function that decodes the next n characters, and the rest of their line."""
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
            "Line {line} cannot be read as {encoding}. Choose another encoding, or open the file "
            "in a spreadsheet and save it as CSV UTF-8.",
            line=data.count(b"\n", 0, position) + 1,
            encoding=encoding,
        )
    )


def _not_a_table() -> InputError:
    return InputError(Message("This is not a CSV or Excel file. Save the table as CSV UTF-8."))
