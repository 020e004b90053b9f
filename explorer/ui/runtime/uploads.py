"""Show how far an upload has been read, and let go of it afterwards."""

import threading
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path
from tempfile import TemporaryDirectory

import streamlit as st
from streamlit.runtime.scriptrunner import add_script_run_ctx, get_script_run_ctx

from explorer.tables.progress import Progress

GLANCE = 0.2  # seconds


@dataclass(frozen=True)
class Gauge:
    """A gauge keeps a percentage as the length of a file, so that a worker process can set it."""

    path: Path

    def __call__(self, share: float) -> None:
        with self.path.open("ab") as file:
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

    with TemporaryDirectory() as folder:
        gauge = Gauge(Path(folder) / "gauge")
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
