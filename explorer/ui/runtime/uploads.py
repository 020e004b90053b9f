"""Receive an upload in memory, show the progress of reading it, and free it afterwards."""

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

POLL_SECONDS = 0.2  # seconds


class _UploadBuffer(io.BytesIO):
    """An in-memory replacement for the temporary file in which Starlette receives an upload.

    If that file could not be written, the user would see only "status code 500".
    """

    def __init__(self, max_size: int) -> None:
        super().__init__()

    def read(self, size: int | None = -1, /) -> bytes:
        self.getvalue()  # trims the buffer, so that reading it whole makes no copy
        return super().read(size)


formparsers.SpooledTemporaryFile = _UploadBuffer  # type: ignore[attr-defined, assignment]


@dataclass(frozen=True)
class SharedProgress:
    """A progress callback that works across processes, by storing a percentage as a file's size."""

    path: Path

    def __call__(self, share: float) -> None:
        with explaining_write_errors(), self.path.open("ab") as file:
            file.truncate(min(int(100 * share), 100))

    @property
    def percent(self) -> int:
        return self.path.stat().st_size


@contextmanager
def progress_bar() -> Iterator[Progress]:
    """Show a progress bar, and yield the callback that advances it.

    Another thread draws the bar. Streamlit may interrupt the page's thread wherever it draws, so
    any click would then lose the upload.
    """
    bar = st.progress(0)
    done = threading.Event()

    def poll(progress: SharedProgress) -> None:
        while not done.wait(POLL_SECONDS):
            bar.progress(progress.percent)

    with temporary_folder() as folder:
        progress = SharedProgress(folder / "progress")
        progress(0)
        poller = add_script_run_ctx(threading.Thread(target=poll, args=[progress]))
        poller.start()
        try:
            yield progress
        finally:
            done.set()
            poller.join()


def forget_upload(file_id: str) -> None:
    """Free an uploaded file, which Streamlit would keep until its user leaves."""
    if context := get_script_run_ctx():
        context.uploaded_file_mgr.remove_file(context.session_id, file_id)  # type: ignore[attr-defined]
