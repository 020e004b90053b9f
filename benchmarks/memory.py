"""The server's memory over 2,000 reruns, while users come, upload, work and go."""

import asyncio
import os
from collections import deque
from contextlib import AsyncExitStack

import psutil

from benchmarks.measure import report
from benchmarks.pupils import OURS, UPLOADER
from benchmarks.scale import mixed_csv
from benchmarks.visitor import Visitor, visiting
from tests.browser.driver import serving

RERUNS, PRESENT, MOVES = 2000, 10, 6
# Streamlit keeps a session for two minutes after its user has gone, which would outlast this run.
SHORT_WAIT = {"STREAMLIT_SERVER_DISCONNECTED_SESSION_TTL": "5"}


async def visit(visitor: Visitor, content: bytes) -> None:
    for pupil in OURS:
        await visitor.go(pupil.route)
        for step in range(MOVES):
            await pupil.move(visitor, step)
    for _ in range(2):
        await visitor.upload(UPLOADER, "mine.csv", content)
    for route in ("", "evaluate", "independence"):
        await visitor.go(route)


async def megabytes(address: str, server: psutil.Process) -> list[float]:
    """The resident size after each user."""
    content, sizes, reruns = mixed_csv(5000), [], 0
    present: deque[AsyncExitStack] = deque()
    while reruns < RERUNS:
        present.append(AsyncExitStack())
        visitor = await present[-1].enter_async_context(visiting(address))
        await visit(visitor, content)
        if len(present) > PRESENT:
            await present.popleft().aclose()
        reruns += visitor.reruns
        sizes.append(server.memory_info().rss / 1e6)
    for user in present:
        await user.aclose()
    return sizes


def main() -> None:
    with serving(env=os.environ | SHORT_WAIT) as (address, process):
        sizes = asyncio.run(megabytes(address, psutil.Process(process.pid)))
    peaks = [max(sizes[len(sizes) * q // 4 : len(sizes) * (q + 1) // 4]) for q in range(4)]
    report(f"{len(sizes)} users: each quarter's peak (MB)", ", ".join(f"{mb:.0f}" for mb in peaks))
    report("the last quarter's ÷ the second's", f"{peaks[3] / peaks[1]:.2f}", "about 1")
