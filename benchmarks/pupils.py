"""What each user of a simulated class does. A move changes one control, and returns its seconds."""

import asyncio
import json
import random
import time
from collections.abc import Awaitable, Callable, Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import AsyncExitStack
from dataclasses import dataclass
from itertools import count

from benchmarks.visitor import PageError, Visitor, visiting

PAUSE = (1, 3)  # seconds between one user's moves
MEAN_PAUSE = sum(PAUSE) / 2
WARM_UP = 3  # moves of each user that are not timed
UPLOADER = "Open a file"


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


async def _rework(visitor: Visitor, control: str, **value: object) -> float:
    before = visitor.shown("working")["html"]
    seconds = await visitor.change(control, **value)
    if visitor.shown("working")["html"] == before:
        raise PageError("the working did not change")
    return seconds


async def _cell(visitor: Visitor, step: int) -> float:
    grid = visitor.shown("grid")
    action = ["write", 0, 1, "21"[step % 2]]
    edit = {"number": grid["done"] + 1, "table": grid["table"], "action": action, "position": 0}
    return await _rework(visitor, "grid", json_value=json.dumps({"edits": [edit]}))


async def _alpha(visitor: Visitor, step: int) -> float:
    alpha = (step % 40 + 1) / 10
    return await _rework(visitor, "Smoothing α", double_array_value={"data": [alpha]})


async def _query(visitor: Visitor, step: int) -> float:
    return await _rework(visitor, "x² Feature 2", string_value=["60", "80"][step % 2])


async def _first_page(visitor: Visitor, step: int) -> float:
    """Change a cell, α and the query in turn."""
    turn, kind = divmod(step, 3)
    return await (_cell, _alpha, _query)[kind](visitor, turn)


USUAL = [Pupil("", _usual)]
OURS = [Pupil("", _first_page), Pupil("boundaries", _boundaries)]
MOVES = {
    "a cell": Pupil("", _cell),
    "α": Pupil("", _alpha),
    "the query": Pupil("", _query),
    "a Boundaries slider": OURS[1],
}


@dataclass(frozen=True)
class Seat:
    """One user, who has arrived."""

    visitor: Visitor
    pupil: Pupil
    steps: Iterator[int]
    pauses: random.Random

    async def move(self) -> float:
        return await self.pupil.move(self.visitor, next(self.steps))


class Classroom(AsyncExitStack):
    """Users who stay connected until the block ends, so that several timings share one arrival."""

    def __init__(self, address: str, kinds: list[Pupil]) -> None:
        super().__init__()
        self.address = address
        self.kinds = kinds
        self.seats: list[Seat] = []

    async def seated(self, users: int) -> list[Seat]:
        """Return the first so many users. Those who are new arrive, and warm up."""
        for number in range(len(self.seats), users):
            pupil = self.kinds[number % len(self.kinds)]
            visitor = await self.enter_async_context(visiting(self.address, pupil.route))
            self.seats.append(Seat(visitor, pupil, count(), random.Random(number)))
            for _ in range(WARM_UP):
                await self.seats[-1].move()
        return self.seats[:users]

    async def timed(self, users: int, lasting: Callable[[], Awaitable[object]]) -> list[float]:
        """Return the seconds of every move that so many users begin while `lasting` runs."""
        times: list[float] = []
        over = asyncio.Event()
        asyncio.get_running_loop().set_default_executor(ThreadPoolExecutor(users + 1))

        async def work(seat: Seat) -> None:
            due = time.monotonic() + seat.pauses.uniform(0, MEAN_PAUSE)
            while True:
                await asyncio.sleep(due - time.monotonic())
                if over.is_set():
                    return
                due = time.monotonic() + seat.pauses.uniform(*PAUSE)
                times.append(await seat.move())

        seats = await self.seated(users)
        async with asyncio.TaskGroup() as room:
            for seat in seats:
                room.create_task(work(seat))
            await lasting()
            over.set()
        return times


async def lesson(
    address: str, kinds: list[Pupil], users: int, lasting: Callable[[], Awaitable[object]]
) -> list[float]:
    """Seat a class, and return the seconds of every move that it begins while `lasting` runs."""
    async with Classroom(address, kinds) as room:
        return await room.timed(users, lasting)


async def analyse(address: str, content: bytes) -> None:
    """Upload a table, and cross-validate it."""
    async with visiting(address) as visitor:
        await visitor.upload(UPLOADER, "mine.csv", content)
        await visitor.go("evaluate")
        if "test rows" not in visitor.shown("contest")["html"]:
            raise PageError("the table was not cross-validated")
