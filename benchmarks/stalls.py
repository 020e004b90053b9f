"""Time a second user's edits while another user does something heavy.

`python -m benchmarks.stalls long_numbers long_reruns` runs only the cases that it names.
"""

import asyncio
import base64
import json
import multiprocessing
import os
import statistics
import sys
import time
import zlib
from collections.abc import AsyncIterator
from contextlib import AsyncExitStack, asynccontextmanager, suppress
from dataclasses import dataclass
from itertools import count
from multiprocessing.connection import Connection

import numpy as np
import pandas as pd
import psutil

from benchmarks import heavy_lessons
from benchmarks.measure import report
from benchmarks.memory import SHORT_WAIT
from benchmarks.pupils import OURS, UPLOADER, WARM_UP
from benchmarks.scale import mixed_csv
from benchmarks.visitor import PageError, Visitor, visiting
from explorer.storage.lesson_files import to_file
from tests.browser.driver import serving
from tests.tables.files.spreadsheets import stray_ods

SERVER = [sys.executable, "-m", "benchmarks.references.spinning", "--no-browser", "--port"]
GOAL = "under 500"
PAUSE = 0.1  # seconds between the second user's edits
SETTLING = 10  # seconds for the server to forget those who left, given SHORT_WAIT


def keep_editing(address: str, waits: Connection) -> None:
    """Edit, and send each wait. This has its own process, so that the cases cannot delay it."""

    async def edit() -> None:
        async with visiting(address) as visitor:
            for step in count():
                seconds = await OURS[0].move(visitor, step)
                if step >= WARM_UP:
                    waits.send(seconds * 1000)
                await asyncio.sleep(PAUSE)

    asyncio.run(edit())


@dataclass
class Room:
    """A room holds a server, and a second user who never stops editing."""

    address: str
    server: psutil.Process
    waits: Connection

    def megabytes(self, workers: bool = True) -> float:
        total = self.server.memory_info().rss
        for worker in self.server.children() if workers else []:
            with suppress(psutil.NoSuchProcess):
                total += worker.memory_info().rss
        return total / 1e6

    async def waits_so_far(self) -> list[float]:
        """Collect the second user's waits, that of the edit in hand too."""
        waits = []
        while self.waits.poll():
            waits.append(self.waits.recv())
        return [*waits, await asyncio.to_thread(self.waits.recv)]

    @asynccontextmanager
    async def case(self, name: str) -> AsyncIterator[None]:
        """Report the longest wait during a block, the block's time, and the memory it added."""
        await self.waits_so_far()
        sizes = [self.megabytes()]

        async def watch_memory() -> None:
            while True:
                await asyncio.sleep(0.1)
                sizes.append(self.megabytes())

        watching = asyncio.create_task(watch_memory())
        start, busy = time.perf_counter(), self.server.cpu_times().user
        yield
        seconds = time.perf_counter() - start
        busy = self.server.cpu_times().user - busy
        watching.cancel()
        longest = max(await self.waits_so_far())
        cost = f"took {seconds:.1f} s ({busy:.1f} s of CPU) and {max(sizes) - sizes[0]:.0f} MB"
        report(f"{name} (ms)", f"{longest:.0f}", f"{GOAL}; {cost}")


def digits_csv(rows: int, columns: int) -> bytes:
    digits = np.random.default_rng(0).integers(0, 2, (rows, columns - 1))
    frame = pd.DataFrame(digits).add_prefix("x")
    return frame.assign(y=np.resize(["p", "q"], rows)).to_csv(index=False).encode()


def classes_csv(rows: int, classes: int) -> bytes:
    y = np.arange(rows) % classes
    x = np.random.default_rng(0).normal(y, 5, (2, rows)).round(1)
    frame = pd.DataFrame({"a": x[0], "b": x[1], "class": [f"c{k}" for k in y]})
    return frame.to_csv(index=False).encode()


def wide_link(columns: int) -> str:
    """Pack ten rows. The app's own link would name each column's kind too, and not fit."""
    table = {
        "columns": [f"x{j}" for j in range(columns)],
        "rows": [["0"] * columns, ["1"] * columns] * 5,
    }
    text = json.dumps({"version": 1, "table": table}, separators=(",", ":"))
    return base64.urlsafe_b64encode(zlib.compress(text.encode(), 9)).decode().rstrip("=")


def _refusal(visitor: Visitor) -> str:
    with suppress(PageError):
        return visitor.shown("problem")["html"]
    return ""


async def opens(visitor: Visitor, content: bytes) -> float:
    """Upload a table, and return the seconds until it is on the page."""
    start = time.perf_counter()
    await visitor.upload(UPLOADER, "mine.csv", content)
    if refusal := _refusal(visitor):
        raise PageError(refusal)
    return time.perf_counter() - start


async def saves(visitor: Visitor, button: str, rows: int) -> None:
    await visitor.click(button)
    if await visitor.downloaded_lines() < rows:
        raise PageError("the file lacks rows")


async def large_files(room: Room, share: float) -> None:
    rows = int(1_000_000 * share)
    large = mixed_csv(rows)
    small = mixed_csv(2_650)
    async with (
        visiting(room.address) as first,
        visiting(room.address) as second,
        visiting(room.address) as third,
    ):
        alone = await opens(third, small)
        async with room.case(f"two uploads of {rows:,} rows"):
            both = asyncio.gather(opens(first, large), opens(second, large))
            await asyncio.sleep(5 * share)  # until both are being read
            meanwhile = await opens(third, small)
            await both
        what = f"  an upload of {len(small) // 1000} kB: alone, meanwhile (s)"
        report(what, f"{alone:.1f}, {meanwhile:.1f}")
        async with room.case("Save CSV of those rows"):
            await saves(first, "Save CSV", rows)
        await first.click("Save and export")
        async with room.case("a lesson file of those rows"):
            await saves(first, "Save as a lesson file", rows)


async def stray_cell(room: Room, share: float) -> None:
    async with visiting(room.address) as visitor:
        async with room.case("an ods file with a stray cell"):
            await visitor.upload(UPLOADER, "mine.ods", stray_ods(1_048_000, 40))
        if "stray cells" not in _refusal(visitor):
            raise PageError("the workbook was not refused")


async def bad_posts(room: Room, share: float) -> None:
    async with visiting(room.address, "boundaries") as visitor:
        async with room.case("a post of 500 MB, and a malformed one"):
            too_long = await visitor.status_of("why-sliders", bytes(500 * 2**20))
            malformed = await visitor.status_of("why-sliders", b"{")
        report("  their answers", f"{too_long}, {malformed}", "413, 400")


async def many_classes(room: Room, share: float) -> None:
    content = classes_csv(int(450_000 * share), 200)
    async with visiting(room.address) as visitor:
        async with room.case(f"opening and evaluating 200 classes in {len(content) / 1e6:.0f} MB"):
            await opens(visitor, content)
            await visitor.go("evaluate")
        if "test rows" not in json.dumps(visitor.shown("contest")):
            raise PageError("the table was not cross-validated")


async def wide_tables(room: Room, share: float) -> None:
    columns = int(2_000 * share)
    tall = digits_csv(100 * columns, 20)
    wide = digits_csv(2_000, columns)
    async with visiting(room.address) as visitor:
        usual = await opens(visitor, tall)
        async with room.case(f"a table of 2,000 × {columns:,}"):
            seconds = await opens(visitor, wide)
    report("  its time ÷ that of as many cells in 20 columns", f"{seconds / usual:.1f}")

    link = wide_link(columns)
    async with (
        room.case(f"a link of 10 × {columns:,}"),
        visiting(room.address, query=f"s={link}") as visitor,
    ):
        if refusal := _refusal(visitor):
            raise PageError(refusal)
        if visitor.shown("grid")["size"] != [10, columns]:
            raise PageError("the link's table is not on the page")


async def departures(room: Room, share: float) -> None:
    content = mixed_csv(int(20_000 * share))

    async def come_and_go() -> None:
        async with visiting(room.address) as visitor:
            for _ in range(4):
                await opens(visitor, content)

    await come_and_go()  # so that whatever is loaded only once is not counted
    await asyncio.sleep(SETTLING)
    before = room.megabytes(workers=False)
    async with room.case("eight users upload four tables each, and leave"):
        await asyncio.gather(*(come_and_go() for _ in range(8)))
        held = room.megabytes(workers=False) - before
        await asyncio.sleep(SETTLING)
    left = room.megabytes(workers=False) - before
    report("  held as they leave, and once forgotten (MB)", f"{held:.0f}, {left:.0f}")


async def small_files(room: Room, share: float) -> None:
    """These are too small to be sent to a worker."""
    content = mixed_csv(1_000)
    async with AsyncExitStack() as stack:
        visitors = [await stack.enter_async_context(visiting(room.address)) for _ in range(8)]
        async with room.case(f"eight uploads of {len(content) // 1000} kB at once"):
            await asyncio.gather(*(opens(visitor, content) for visitor in visitors))


async def presses(visitor: Visitor, form: str, action: str) -> None:
    shown = visitor.shown(form)
    edit = {"number": shown["confirmed"] + 1, "action": [action]}
    await visitor.change(form, json_value=json.dumps({"edits": [edit]}))
    if visitor.shown(form)["html"] == shown["html"]:
        raise PageError(f"“{action}” changed nothing")


async def long_numbers(room: Room, share: float) -> None:
    lessons = {
        "1,000 steps of 30 states, three decimals": (heavy_lessons.many_steps(), "future"),
        "absorption of 30 states, 15 decimals": (heavy_lessons.long_absorption(), "ends"),
        "a trellis of 12 × 40, 15 decimals": (heavy_lessons.long_trellis(), "trellis"),
        "1,000 steps of a text of 2,000 states": (heavy_lessons.many_states(), "future"),
    }
    for name, (lesson, form) in lessons.items():
        content = to_file(lesson, "", "en").encode()
        async with visiting(room.address) as visitor:
            await visitor.upload(UPLOADER, "mine.lesson.json", content)
            async with room.case(name):
                await visitor.go("markov")
            visitor.control(form)  # which raises if the answer is not on the page
            if form == "future":
                async with room.case("  a step of its counter"):
                    await presses(visitor, form, "fewer steps")


async def long_reruns(room: Room, share: float) -> None:
    """No budget foresees these, so only the taking of turns protects the second user."""
    for users in (1, 3, 8):
        async with AsyncExitStack() as stack:
            arriving = (visiting(room.address, "priors") for _ in range(users))
            visitors = [await stack.enter_async_context(visit) for visit in arriving]
            for visitor in visitors:
                visitor.query = f"spin={2 * share}"
            async with room.case(f"reruns of {2 * share:g} s of pure Python, {users} at once"):
                await asyncio.gather(*(visitor.rerun() for visitor in visitors))


CASES = [
    departures,
    small_files,
    stray_cell,
    bad_posts,
    long_numbers,
    long_reruns,
    many_classes,
    wide_tables,
    large_files,
]


async def run(room: Room, cases: list, share: float) -> None:
    await room.waits_so_far()
    await asyncio.sleep(3)
    waits = await room.waits_so_far()
    usual = f"{statistics.median(waits):.0f}, {max(waits):.0f}"
    report("a second user's wait alone: median, longest (ms)", usual)
    for case in cases:
        await case(room, share)


def main(cases: list = CASES, share: float = 1) -> None:
    """Run the cases, at a share of their full size."""
    processes = multiprocessing.get_context("spawn")
    receiving, sending = processes.Pipe(duplex=False)
    with serving(SERVER, env=os.environ | SHORT_WAIT) as (address, process):
        server = psutil.Process(process.pid)
        editor = processes.Process(target=keep_editing, args=(address, sending))
        editor.start()
        sending.close()  # so that the editor's failure ends the run
        try:
            asyncio.run(run(Room(address, server, receiving), cases, share))
        finally:
            editor.kill()
            for worker in server.children():
                worker.kill()


if __name__ == "__main__":
    by_name = {case.__name__: case for case in CASES}
    main([by_name[name] for name in sys.argv[1:]] or CASES)
