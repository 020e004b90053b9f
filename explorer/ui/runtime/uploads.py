"""Receive an upload in memory, show how far it has been read, and let go of it afterwards."""

import io
import threading
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path

import streamlit as st
from starlette import formparsers
from streamlit.runtime.scriptrunner import add_script_run_ctx, get_script_run_ctx

from explorer.tables.progress import Progress
from explorer.ui.runtime.worker_transfer import explaining_write_errors, temporary_folder

GLANCE = 0.2  # seconds


class _UploadBuffer(io.BytesIO):
    """Holds an upload while it arrives, in place of Starlette's temporary file.

    Where that file cannot be written, the user would be told nothing but "status code 500".
    """

    def __init__(self, max_size: int) -> None:
        super().__init__()

    def read(self, size: int | None = -1, /) -> bytes:
        self.getvalue()  # trims the buffer, so that reading it whole makes no copy
        return super().read(size)


formparsers.SpooledTemporaryFile = _UploadBuffer  # type: ignore[attr-defined, assignment]


@dataclass(frozen=True)
class Gauge:
    """A gauge keeps a percentage as the length of a file, so that a worker process can set it."""

    path: Path

    def __call__(self, share: float) -> None:
        with explaining_write_errors(), self.path.open("ab") as file:
            file.truncate(min(int(100 * share), 100))

    @property
    def percent(self) -> int:
        return self.path.stat().st_size


@contextmanager
def progress_bar() -> Iterator[Progress]:
    """Draw a bar from another thread.

    Drawing from the page's own would let any click end the rerun there, and lose the upload.
    """
    bar = st.progress(0)
    done = threading.Event()

    def follow(gauge: Gauge) -> None:
        while not done.wait(GLANCE):
            bar.progress(gauge.percent)

    with temporary_folder() as folder:
        gauge = Gauge(folder / "gauge")
        gauge(0)
        follower = add_script_run_ctx(threading.Thread(target=follow, args=[gauge]))
        follower.start()
        try:
            yield gauge
        finally:
            done.set()
            follower.join()


def forget_upload(file_id: str) -> None:
    """Streamlit would keep each upload until its user leaves."""
    if context := get_script_run_ctx():
        context.uploaded_file_mgr.remove_file(context.session_id, file_id)  # type: ignore[attr-defined]
