"""Transfer values to and from a worker process: pickled, with large buffers in temporary files.

Pickling a large table in memory holds the GIL, whereas reading or writing a file releases it.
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
class Payload:
    """A pickled value, and the files that hold its out-of-band buffers."""

    pickled: bytes
    buffers: list[str]  # the names of the files that hold its arrays, in order


@dataclass
class Transfer:
    """One process's end of a transfer, through a folder that both processes can reach."""

    folder: Path
    # Large byte strings by file name. An upload that returns with its table is not copied again.
    _known: dict[str, bytes] = field(default_factory=dict)

    def pack(self, value: object) -> Payload:
        buffers = []

        def is_in_band(buffer: pickle.PickleBuffer) -> bool:
            if buffer.raw().nbytes < LARGE:
                return True
            buffers.append(self._write(buffer.raw()))
            return False

        stream = io.BytesIO()
        _Pickler(stream, self, is_in_band).dump(value)
        return Payload(stream.getvalue(), buffers)

    def unpack(self, payload: Payload) -> Any:
        buffers = [np.fromfile(self.folder / name, np.uint8) for name in payload.buffers]
        return _Unpickler(io.BytesIO(payload.pickled), self, buffers).load()

    def store(self, content: bytes) -> str:
        """Write a large byte string to a file, unless it is in one already, and return the name."""
        name = next((name for name, known in self._known.items() if known is content), None)
        if name is None:
            name = self._write(content)
            self._known[name] = content
        return name

    def load(self, name: str) -> bytes:
        """Return the byte string that either process stored under a name."""
        if name not in self._known:
            self._known[name] = (self.folder / name).read_bytes()
        return self._known[name]

    def _write(self, content: bytes | memoryview) -> str:
        name = uuid4().hex
        with explaining_write_errors():
            (self.folder / name).write_bytes(content)
        return name


class _Pickler(pickle.Pickler):
    def __init__(self, stream: io.BytesIO, transfer: Transfer, is_in_band: Any) -> None:
        super().__init__(stream, protocol=5, buffer_callback=is_in_band)
        self._transfer = transfer

    def persistent_id(self, value: object) -> str | None:
        if type(value) is bytes and len(value) >= LARGE:
            return self._transfer.store(value)
        return None


class _Unpickler(pickle.Unpickler):
    def __init__(self, stream: io.BytesIO, transfer: Transfer, buffers: list[Any]) -> None:
        super().__init__(stream, buffers=buffers)
        self._transfer = transfer

    def persistent_load(self, name: str) -> bytes:
        return self._transfer.load(name)
