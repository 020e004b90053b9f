"""Pickle a value for another process, with its large parts in files.

While pickle copies a large table, no other thread runs. While a file is read or written, they do.
"""

import errno
import io
import pickle
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any
from uuid import uuid4

import numpy as np

from explorer.errors import InputError
from explorer.locales import Message

LARGE = 2**18  # bytes


@contextmanager
def temporary_folder() -> Iterator[Path]:
    """Make a folder that is removed afterwards, or raise InputError if none can be made."""
    with explaining_write_errors():
        folder = TemporaryDirectory(prefix="bayes-explorer-")
    with folder as path:
        yield Path(path)


@contextmanager
def explaining_write_errors() -> Iterator[None]:
    """Turn a failure to write in the temporary folder into an InputError that names the fix."""
    try:
        yield
    except OSError as error:
        if error.errno in (errno.ENOSPC, errno.EDQUOT):
            message = Message(
                "The temporary folder is full on the computer that runs the app. Free some space "
                "there, or start the app with TMPDIR set to another folder."
            )
        else:
            message = Message(
                "The temporary folder cannot be written to on the computer that runs the app. "
                "Start the app with TMPDIR set to a writable folder that has free space."
            )
        raise InputError(message) from error


@dataclass(frozen=True)
class Parcel:
    pickled: bytes
    buffers: list[str]  # the names of the files that hold its arrays, in order


@dataclass
class Post:
    """One process's end of an exchange. The files are in a folder that both ends can reach."""

    folder: Path
    # An upload comes back with its table, and need not make that journey.
    _known: dict[str, bytes] = field(default_factory=dict)

    def pack(self, value: object) -> Parcel:
        buffers = []

        def stays_inside(buffer: pickle.PickleBuffer) -> bool:
            if buffer.raw().nbytes < LARGE:
                return True
            buffers.append(self._write(buffer.raw()))
            return False

        stream = io.BytesIO()
        _Pickler(stream, self, stays_inside).dump(value)
        return Parcel(stream.getvalue(), buffers)

    def unpack(self, parcel: Parcel) -> Any:
        buffers = [np.fromfile(self.folder / name, np.uint8) for name in parcel.buffers]
        return _Unpickler(io.BytesIO(parcel.pickled), self, buffers).load()

    def name_of(self, content: bytes) -> str:
        name = next((name for name, known in self._known.items() if known is content), None)
        if name is None:
            name = self._write(content)
            self._known[name] = content
        return name

    def named(self, name: str) -> bytes:
        if name not in self._known:
            self._known[name] = (self.folder / name).read_bytes()
        return self._known[name]

    def _write(self, content: bytes | memoryview) -> str:
        name = uuid4().hex
        with explaining_write_errors():
            (self.folder / name).write_bytes(content)
        return name


class _Pickler(pickle.Pickler):
    def __init__(self, stream: io.BytesIO, post: Post, stays_inside: Any) -> None:
        super().__init__(stream, protocol=5, buffer_callback=stays_inside)
        self._post = post

    def persistent_id(self, value: object) -> str | None:
        if type(value) is bytes and len(value) >= LARGE:
            return self._post.name_of(value)
        return None


class _Unpickler(pickle.Unpickler):
    def __init__(self, stream: io.BytesIO, post: Post, buffers: list[Any]) -> None:
        super().__init__(stream, buffers=buffers)
        self._post = post

    def persistent_load(self, name: str) -> bytes:
        return self._post.named(name)
