"""From the command to the first page, in a browser that has nothing cached."""

import compileall
import statistics
import time

from playwright.sync_api import Browser

from benchmarks.measure import opened, reference, report
from explorer.bundled import ROOT
from tests.browser.driver import APP, chromium

LAUNCHES = 15


def seconds(browser: Browser, command: list[str], selector: str) -> float:
    start = time.perf_counter()
    with opened(browser, command) as (page, _):
        page.wait_for_function("(selector) => document.querySelector(selector)", arg=selector)
        return time.perf_counter() - start


def main() -> None:
    compileall.compile_dir(ROOT / "explorer", quiet=1)  # as pip has done for Streamlit
    apps = [(reference("floor"), "[data-testid=stText]"), (APP, ".verdict")]
    with chromium() as browser:
        laps = [[seconds(browser, *app) for app in apps] for _ in range(LAUNCHES)]
    floor, ours = map(statistics.median, zip(*laps, strict=True))
    report("launch to the first page: floor, ours (s)", f"{floor:.2f}, {ours:.2f}")
    report("launch ÷ the floor's", f"{ours / floor:.2f}", "at most 1.7")
