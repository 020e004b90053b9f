"""The largest class that is served quickly, beside the usual app's; and thirty with an analyst."""

import asyncio
from functools import partial

import numpy as np

from benchmarks.measure import reference, report
from benchmarks.pupils import OURS, USUAL, Pupil, analyse, lesson
from benchmarks.scale import mixed_csv
from explorer.bundled import ROOT
from tests.browser.driver import APP, serving

USERS, SECONDS = 30, 60
LARGER, LARGER_SECONDS = range(30, 301, 15), 20
TOO_SLOW = 500  # ms
ANALYSTS = 5  # one is done in a hundred moves, too few for a p95


def p95(seconds: list[float]) -> float:
    return float(np.percentile(seconds, 95)) * 1000


def class_of(command: list[str], pupils: list[Pupil], users: int, seconds: float) -> float:
    with serving(command, cwd=ROOT) as (address, _):
        return p95(asyncio.run(lesson(address, pupils, users, partial(asyncio.sleep, seconds))))


def beside_an_analyst() -> float:
    content = mixed_csv(100_000)
    seconds: list[float] = []
    for _ in range(ANALYSTS):
        with serving() as (address, _process):
            seconds += asyncio.run(lesson(address, OURS, USERS, partial(analyse, address, content)))
    return p95(seconds)


def too_many(command: list[str], pupils: list[Pupil]) -> int:
    """Return the size of the first class that is served too slowly, or else of the largest."""
    for users in LARGER:
        if class_of(command, pupils, users, LARGER_SECONDS) > TOO_SLOW:
            break
    return users


def main() -> None:
    usual, ours = too_many(reference("usual"), USUAL), too_many(APP, OURS)
    report(f"users at which p95 passes {TOO_SLOW} ms: usual app, ours", f"{usual}, {ours}")
    report("those users ÷ the usual app's", f"{ours / usual:.2f}", "at least 2")
    alone = class_of(APP, OURS, USERS, SECONDS)
    report(f"p95 of {USERS} users (ms)", f"{alone:.0f}")
    slowing = beside_an_analyst() / alone
    report("p95 while one more evaluates 100,000 rows ÷ p95", f"{slowing:.1f}", "at most 3")
