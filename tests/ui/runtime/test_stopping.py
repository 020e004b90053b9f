"""However the app is stopped, it leaves no upload on disk, no worker and no warning."""

import asyncio
import os
import signal
import time
from contextlib import suppress

import psutil
import pytest

from benchmarks.visitor import visiting
from tests.browser.driver import serving

# Large enough for the long lane, which has a progress bar.
TABLE = b"sky,walk\n" + (b"s" * 50 + b",yes\n" + b"r" * 50 + b",no\n") * 30_000
# A terminal signals the whole process group, and `kill` only the server.
STOPS = {
    "closed terminal": (os.killpg, signal.SIGHUP),
    "Ctrl+C": (os.killpg, signal.SIGINT),
    "kill": (os.kill, signal.SIGTERM),
}


def wait_until(condition):
    deadline = time.monotonic() + 90
    while not condition():
        assert time.monotonic() < deadline
        time.sleep(0.05)


def is_running(process):
    with suppress(psutil.NoSuchProcess):
        return process.status() != psutil.STATUS_ZOMBIE
    return False


async def upload(visitor):
    [label] = [c.label for c in visitor.controls.values() if "-upload-table-" in c.id][-1:]
    await visitor.upload(label, "days.csv", TABLE)


@pytest.mark.parametrize("is_reading", [False, True], ids=["idle", "reading an upload"])
@pytest.mark.parametrize("how", STOPS)
def test_stopping_leaves_nothing_behind(tmp_path, how, is_reading):
    folder, errors, children = tmp_path / "temporary", tmp_path / "stderr", []
    folder.mkdir()

    def holds_the_upload():
        return any(path.stat().st_size == len(TABLE) for path in folder.glob("*/*"))

    async def use_and_stop(address, server):
        async with visiting(address) as visitor:
            await upload(visitor)
            children.extend(psutil.Process(server.pid).children(recursive=True))
            workers = [child for child in children if "LokyProcess" in " ".join(child.cmdline())]
            assert workers
            if is_reading:
                for worker in workers:
                    worker.suspend()  # so that the next file is never read to its end
                reading = asyncio.create_task(upload(visitor))
                await asyncio.to_thread(wait_until, holds_the_upload)
                reading.cancel()
            send, number = STOPS[how]
            send(server.pid, number)
            await asyncio.to_thread(server.wait, 90)

    options = {"env": {**os.environ, "TMPDIR": str(folder)}, "start_new_session": True}
    try:
        with errors.open("w") as stderr, serving(stderr=stderr, **options) as (address, server):
            asyncio.run(use_and_stop(address, server))
        wait_until(lambda: not any(map(is_running, children)))
    finally:
        for child in filter(is_running, children):
            child.kill()
    assert list(folder.iterdir()) == []
    assert errors.read_text() == ""
