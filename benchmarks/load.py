"""The largest class that is served quickly, beside the usual app's; and thirty with an analyst.

`python -m benchmarks.load` reports only the server's CPU time for each kind of move.
"""

import asyncio
import math
import statistics
from collections.abc import Awaitable, Callable
from functools import partial

import numpy as np
import psutil

from benchmarks.measure import reference, report
from benchmarks.pupils import MEAN_PAUSE, MOVES, OURS, USUAL, Classroom, Pupil, analyse, lesson
from benchmarks.scale import mixed_csv
from explorer.bundled import ROOT
from tests.browser.driver import APP, serving

TOO_SLOW = 500  # ms
RUNS = 3
GROWTH, TRIAL_SECONDS = 1.1, 15  # from one class of a search to the next, and each one's time
USERS, SECONDS = 30, 30
ANALYSTS = 5  # one is done in a hundred moves, too few for a p95
CPU_USERS, CPU_SECONDS = 5, 2


def p95(seconds: list[float]) -> float:
    return float(np.percentile(seconds, 95)) * 1000


async def cpu_per_move(address: str, process_id: int, pupil: Pupil) -> float:
    """Return the server's milliseconds of CPU time for one move, while a few users take turns."""
    server = psutil.Process(process_id)

    def used() -> float:
        times = server.cpu_times()
        return times.user + times.system

    async with Classroom(address, [pupil]) as room:
        seats = await room.seated(CPU_USERS)
        start, moves = used(), 0
        while used() - start < CPU_SECONDS:
            await asyncio.gather(*(seat.move() for seat in seats))
            moves += len(seats)
        return (used() - start) / moves * 1000


def report_cpu() -> tuple[float, float]:
    """Report each kind of move, and return the mean CPU time of the usual app's and of ours."""
    with serving(reference("usual"), cwd=ROOT) as (address, process):
        usual = asyncio.run(cpu_per_move(address, process.pid, USUAL[0]))
    report("the server's CPU time for the usual app's move (ms)", f"{usual:.1f}")
    costs = []
    with serving(cwd=ROOT) as (address, process):
        for name, pupil in MOVES.items():
            costs.append(asyncio.run(cpu_per_move(address, process.pid, pupil)))
            report(f"the server's CPU time for {name} (ms)", f"{costs[-1]:.1f}")
    *first_page, slider = costs
    ours = (statistics.mean(first_page) + slider) / 2
    report("the usual app's ÷ the mean of our class's moves", f"{usual / ours:.1f}")
    return usual, ours


async def crossing(p95_of: Callable[[int], Awaitable[float]], estimate: float) -> float:
    """Find the class at which p95 passes TOO_SLOW.

    Step from the estimate until two neighbouring classes lie on either side of the limit, and
    interpolate log p95 between them.
    """
    users = max(1, round(estimate))
    wait = await p95_of(users)
    is_growing = wait <= TOO_SLOW
    while True:
        last_users, last_wait = users, wait
        users = math.ceil(users * GROWTH) if is_growing else math.floor(users / GROWTH)
        if users == 0:
            return 1
        wait = await p95_of(users)
        if (wait <= TOO_SLOW) != is_growing:
            share = math.log(TOO_SLOW / last_wait) / math.log(wait / last_wait)
            return last_users + share * (users - last_users)


async def capacity(address: str, kinds: list[Pupil], estimate: float) -> float:
    """Return the class at which p95 passes TOO_SLOW, and report each class that was tried."""
    async with Classroom(address, kinds) as room:

        async def p95_of(users: int) -> float:
            wait = p95(await room.timed(users, partial(asyncio.sleep, TRIAL_SECONDS)))
            report(f"    p95 of {users} users (ms)", f"{wait:.0f}")
            return wait

        return await crossing(p95_of, estimate)


def fresh_capacity(command: list[str], kinds: list[Pupil], estimate: float) -> float:
    with serving(command, cwd=ROOT) as (address, _):
        return asyncio.run(capacity(address, kinds, estimate))


def thirty_alone() -> float:
    with serving() as (address, _):
        return p95(asyncio.run(lesson(address, OURS, USERS, partial(asyncio.sleep, SECONDS))))


def beside_an_analyst() -> float:
    content = mixed_csv(100_000)
    seconds: list[float] = []
    for _ in range(ANALYSTS):
        with serving() as (address, _process):
            seconds += asyncio.run(lesson(address, OURS, USERS, partial(analyse, address, content)))
    return p95(seconds)


def main() -> None:
    # The first search starts at the class that would fill one core, and the next where it ended.
    usual, ours = (MEAN_PAUSE * 1000 / cost for cost in report_cpu())
    ratios = []
    for _ in range(RUNS):
        usual = fresh_capacity(reference("usual"), USUAL, usual)
        ours = fresh_capacity(APP, OURS, ours)
        ratios.append(ours / usual)
        what = f"users at which p95 passes {TOO_SLOW} ms: usual app, ours"
        report(what, f"{usual:.0f}, {ours:.0f}", f"{ratios[-1]:.2f} times")
    median = statistics.median(ratios)
    report("ours ÷ the usual app's, the runs' median", f"{median:.2f}", "at least 3, toward 4")
    alone = thirty_alone()
    report(f"p95 of {USERS} users (ms)", f"{alone:.0f}")
    slowing = beside_an_analyst() / alone
    report("p95 while one more evaluates 100,000 rows ÷ p95", f"{slowing:.1f}", "at most 3")


if __name__ == "__main__":
    report_cpu()
