"""What each user of a simulated class does. A move changes one control, and returns its seconds."""

import asyncio
import json
import random
import time
from collections.abc import Awaitable, Callable
from contextlib import AsyncExitStack
from dataclasses import dataclass
from itertools import count

from benchmarks.visitor import PageError, Visitor, visiting

PAUSE = (1, 3)  # seconds between one user's moves, so 2 on average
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
    gesture |= {"stroke": str(step), "number": visitor.shown("scene-sliders")["done"] + 1}
    before = visitor.control("plane-0").sent
    seconds = await visitor.change("scene-sliders", json_value=json.dumps({"gesture": gesture}))
    _check(visitor, "plane-0", before)
    return seconds


async def _first_page(visitor: Visitor, step: int) -> float:
    """In turn: a cell, α, and the query."""
    before, turn = visitor.control("working").sent, step // 3
    if step % 3 == 0:
        action = ["write", 0, 1, "12"[turn % 2]]
        grid = visitor.shown("grid")
        edit = {"number": grid["done"] + 1, "table": grid["table"], "action": action}
        seconds = await visitor.change("grid", json_value=json.dumps({"edits": [edit]}))
    elif step % 3 == 1:
        alpha = (turn % 40 + 1) / 10
        seconds = await visitor.change("Smoothing α", double_array_value={"data": [alpha]})
    else:
        seconds = await visitor.change("x² 特征2", string_value=["60", "80"][turn % 2])
    _check(visitor, "working", before)
    return seconds


def _check(visitor: Visitor, part: str, before: str) -> None:
    if visitor.control(part).sent == before:
        raise PageError(f"{part} did not change")


USUAL = [Pupil("", _usual)]
OURS = [Pupil("", _first_page), Pupil("boundaries", _boundaries)]


async def lesson(
    address: str, kinds: list[Pupil], users: int, lasting: Callable[[], Awaitable[object]]
) -> list[float]:
    """The seconds of every move that the users begin while `lasting` runs."""
    times: list[float] = []
    over = asyncio.Event()

    async def work(visitor: Visitor, pupil: Pupil, pauses: random.Random) -> None:
        due = time.monotonic() + pauses.uniform(0, sum(PAUSE) / 2)
        for step in count(1):
            await asyncio.sleep(due - time.monotonic())
            if over.is_set():
                return
            due = time.monotonic() + pauses.uniform(*PAUSE)
            times.append(await pupil.move(visitor, step))

    async with AsyncExitStack() as present:
        pupils = [kinds[seat % len(kinds)] for seat in range(users)]
        visitors = [await present.enter_async_context(visiting(address, p.route)) for p in pupils]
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
        if "stratified folds" not in visitor.shown("contest")["html"]:
            raise PageError("the table was not cross-validated")
