"""What each user of a simulated class does. A move changes one control, and returns its seconds."""

import asyncio
import json
import random
import time
from collections.abc import Awaitable, Callable
from concurrent.futures import ThreadPoolExecutor
from contextlib import AsyncExitStack
from dataclasses import dataclass
from itertools import count

from benchmarks.visitor import PageError, Visitor, visiting

PAUSE = (1, 3)  # seconds between one user's moves, so 2 on average
WARM_UP = 3  # moves of each user that are not timed
UPLOADER = "Upload CSV, Excel or a lesson"


@dataclass(frozen=True)
class Pupil:
    route: str
    move: Callable[[Visitor, int], Awaitable[float]]


def _correlation(step: int) -> float:
    """Never a value seen lately, so that nothing remembered can answer for it."""
    return round(0.79 - step % 150 / 100, 2)


async def _usual(visitor: Visitor, step: int) -> float:
    return await visitor.change("Correlation", double_array_value={"data": [_correlation(step)]})


async def _boundaries(visitor: Visitor, step: int) -> float:
    gesture = {"verb": "slide", "target": "correlation", "at": [_correlation(step), 0]}
    seconds, parts = await visitor.post("why-sliders", gesture | {"stroke": str(step)})
    if parts["why-sliders"]["sliders"][0]["value"] != _correlation(step) or "plane-0" not in parts:
        raise PageError("the scene did not change")
    return seconds


async def _first_page(visitor: Visitor, step: int) -> float:
    """In turn: a cell, α, and the query."""
    before, turn = visitor.control("working").sent, step // 3
    if step % 3 == 0:
        action = ["write", 0, 1, "21"[turn % 2]]
        grid = visitor.shown("grid")
        edit = {"number": grid["done"] + 1, "table": grid["table"], "action": action}
        seconds = await visitor.change("grid", json_value=json.dumps({"edits": [edit]}))
    elif step % 3 == 1:
        alpha = (turn % 40 + 1) / 10
        seconds = await visitor.change("Smoothing α", double_array_value={"data": [alpha]})
    else:
        seconds = await visitor.change("x² Feature 2", string_value=["60", "80"][turn % 2])
    if visitor.control("working").sent == before:
        raise PageError("the working did not change")
    return seconds


USUAL = [Pupil("", _usual)]
OURS = [Pupil("", _first_page), Pupil("boundaries", _boundaries)]


async def lesson(
    address: str, kinds: list[Pupil], users: int, lasting: Callable[[], Awaitable[object]]
) -> list[float]:
    """The seconds of every move that the users begin while `lasting` runs."""
    times: list[float] = []
    over = asyncio.Event()
    asyncio.get_running_loop().set_default_executor(ThreadPoolExecutor(users + 1))

    async def work(visitor: Visitor, pupil: Pupil, pauses: random.Random) -> None:
        due = time.monotonic() + pauses.uniform(0, sum(PAUSE) / 2)
        for step in count(WARM_UP):
            await asyncio.sleep(due - time.monotonic())
            if over.is_set():
                return
            due = time.monotonic() + pauses.uniform(*PAUSE)
            times.append(await pupil.move(visitor, step))

    async with AsyncExitStack() as present:
        pupils = [kinds[seat % len(kinds)] for seat in range(users)]
        visitors = [await present.enter_async_context(visiting(address, p.route)) for p in pupils]
        for visitor, pupil in zip(visitors, pupils, strict=True):
            for step in range(WARM_UP):
                await pupil.move(visitor, step)
        async with asyncio.TaskGroup() as room:
            for seat, (visitor, pupil) in enumerate(zip(visitors, pupils, strict=True)):
                room.create_task(work(visitor, pupil, random.Random(seat)))
            await lasting()
            over.set()
    return times


async def analyse(address: str, content: bytes) -> None:
    """Upload a table, and cross-validate it."""
    async with visiting(address) as visitor:
        await visitor.upload(UPLOADER, "mine.csv", content)
        await visitor.go("evaluate")
        if "test rows" not in visitor.shown("contest")["html"]:
            raise PageError("the table was not cross-validated")
