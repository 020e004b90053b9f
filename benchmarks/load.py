"""A class of thirty beside the usual app's, with an analyst among them, and then larger classes."""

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


def too_many(command: list[str], pupils: list[Pupil]) -> tuple[int, float]:
    """The first class that is served too slowly, or else the largest, and its p95."""
    for users in LARGER:
        if (ms := class_of(command, pupils, users, LARGER_SECONDS)) > TOO_SLOW:
            break
    return users, ms


def main() -> None:
    floor = class_of(reference("floor"), USUAL, USERS, LARGER_SECONDS)
    usual = class_of(reference("usual"), USUAL, USERS, SECONDS)
    ours = class_of(APP, OURS, USERS, SECONDS)
    report(
        f"p95 of {USERS} users: floor, usual app, ours (ms)",
        f"{floor:.0f}, {usual:.0f}, {ours:.0f}",
    )
    report("p95 ÷ the usual app's", f"{ours / usual:.3f}", "at most 0.1")
    report(
        "p95 while one more evaluates 100,000 rows ÷ p95",
        f"{beside_an_analyst() / ours:.1f}",
        "at most 3",
    )
    users, usual = too_many(reference("usual"), USUAL)
    ours = class_of(APP, OURS, users, LARGER_SECONDS)
    report(f"the usual app passes {TOO_SLOW} ms at: users, p95 (ms)", f"{users}, {usual:.0f}")
    report("our p95 with so many (ms), ÷ the usual app's", f"{ours:.0f}, {ours / usual:.3f}")
    users, ours = too_many(APP, OURS)
    report(f"ours passes {TOO_SLOW} ms at: users, p95 (ms)", f"{users}, {ours:.0f}")
