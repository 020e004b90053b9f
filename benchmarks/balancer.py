"""Two copies behind HAProxy against one: the largest class, and what each user costs a copy."""

import asyncio
import os
import time
from collections import Counter
from contextlib import ExitStack
from dataclasses import dataclass
from functools import partial

import psutil

from benchmarks.load import TOO_SLOW, TRIAL_SECONDS, crossing, p95
from benchmarks.measure import report
from benchmarks.pupils import OURS, Classroom
from explorer.bundled import ROOT
from tests.browser.driver import serving
from tools.balancer import COOKIE, balancing

USERS, SECONDS = 60, 20  # the class whose cost is measured, and for how long
FIRST_USERS = 4  # whose arrival loads what all users share
# HAProxy deals users out in turn, so pairs give each copy the same mix of pages.
KINDS = [pupil for pupil in OURS for _ in range(2)]


@dataclass(frozen=True)
class Trial:
    """A class's p95 in ms, and the cores that were busy meanwhile."""

    p95: float
    copies: list[float]
    haproxy: float
    clients: float


def cpu_seconds(process: psutil.Process) -> float:
    times = process.cpu_times()
    return times.user + times.system


def megabytes(process: psutil.Process) -> float:
    return process.memory_info().rss / 1e6


async def trial(
    room: Classroom,
    users: int,
    seconds: float,
    copies: list[psutil.Process],
    haproxy: psutil.Process,
) -> Trial:
    """Let a class work for so many seconds, and report how it went."""
    processes = [*copies, haproxy, psutil.Process()]
    cores: list[float] = []

    async def watch() -> None:
        start, before = time.monotonic(), [cpu_seconds(process) for process in processes]
        await asyncio.sleep(seconds)
        elapsed = time.monotonic() - start
        for process, used in zip(processes, before, strict=True):
            cores.append((cpu_seconds(process) - used) / elapsed)

    wait = p95(await room.timed(users, watch))
    result = Trial(wait, cores[:-2], haproxy=cores[-2], clients=cores[-1])
    each = " + ".join(f"{busy:.2f}" for busy in result.copies)
    note = f"cores: copies {each}, HAProxy {result.haproxy:.2f}, the users {result.clients:.2f}"
    report(f"    p95 of {users} users (ms)", f"{wait:.0f}", note)
    return result


def users_of_each(room: Classroom, copies: int) -> list[int]:
    """Count the seated users of each copy, by their cookies."""
    if copies == 1:
        return [len(room.seats)]
    counts = Counter(seat.visitor.http.cookies[COOKIE] for seat in room.seats)
    return [counts["copy1"], counts["copy2"]]


async def measure(address: str, copies: list[psutil.Process], haproxy: psutil.Process) -> float:
    """Report each copy's cost for a user, and return the class at which p95 passes TOO_SLOW."""
    async with Classroom(address, KINDS) as room:
        run = partial(trial, room, copies=copies, haproxy=haproxy)
        await room.seated(FIRST_USERS)
        at_rest, first = [megabytes(copy) for copy in copies], users_of_each(room, len(copies))

        steady = await run(USERS, SECONDS)
        for i, users in enumerate(users_of_each(room, len(copies))):
            what = f"copy {i + 1}: CPU time for each of {users} users (ms a second)"
            report(what, f"{steady.copies[i] / users * 1000:.1f}")

        async def p95_of(users: int) -> float:
            return (await run(users, TRIAL_SECONDS)).p95

        # Start at the class that would fill a core for each copy, or else the whole machine.
        busy = sum(steady.copies) + steady.haproxy + steady.clients
        growth = min(1 / max(steady.copies), (os.cpu_count() or 1) / busy)
        largest = await crossing(p95_of, USERS * growth)

        for i, users in enumerate(users_of_each(room, len(copies))):
            each = (megabytes(copies[i]) - at_rest[i]) / (users - first[i])
            what = f"copy {i + 1}: memory at first, and for each of {users} users (MB)"
            report(what, f"{at_rest[i]:.0f}, {each:.2f}")
        return largest


def largest_class(copies: int) -> float:
    with ExitStack() as running:
        started = [running.enter_context(serving(cwd=ROOT)) for _ in range(copies)]
        addresses = [address for address, _ in started]
        # A single copy takes both places in the configuration.
        address, haproxy = running.enter_context(balancing(addresses[0], addresses[-1]))
        processes = [psutil.Process(process.pid) for _, process in started]
        return asyncio.run(measure(address, processes, psutil.Process(haproxy.pid)))


def main() -> None:
    limit = f"users at which p95 passes {TOO_SLOW} ms"
    one = largest_class(1)
    report(f"one copy: {limit}", f"{one:.0f}")
    two = largest_class(2)
    report(f"two copies: {limit}", f"{two:.0f}")
    shared = f"on {os.cpu_count()} cores, shared with HAProxy and the simulated users"
    report("two copies ÷ one", f"{two / one:.2f}", shared)
