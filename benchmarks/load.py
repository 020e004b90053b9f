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


def p95(seconds: list[float]) -> float:
    return float(np.percentile(seconds, 95)) * 1000


def class_of(command: list[str], pupils: list[Pupil], users: int, seconds: float) -> float:
    with serving(command, cwd=ROOT) as (address, _):
        return p95(asyncio.run(lesson(address, pupils, users, partial(asyncio.sleep, seconds))))


def beside_an_analyst() -> float:
    content = mixed_csv(100_000)
    with serving() as (address, _):
        return p95(asyncio.run(lesson(address, OURS, USERS, partial(analyse, address, content))))


def too_many(command: list[str], pupils: list[Pupil]) -> str:
    slow = (n for n in LARGER if class_of(command, pupils, n, LARGER_SECONDS) > TOO_SLOW)
    return str(next(slow, f"over {LARGER[-1]}"))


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
    report(
        f"users that push p95 past {TOO_SLOW} ms: usual app, ours",
        f"{too_many(reference('usual'), USUAL)}, {too_many(APP, OURS)}",
    )
