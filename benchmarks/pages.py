"""One control on each of the lesson's pages, beside the same on the first page."""

from benchmarks.measure import key_to_redraw, opened, report
from tests.browser.driver import chromium

PAGES = {
    "Naive Bayes": "working",
    "Independence": "network",
    "Priors": "spread",
    "Markov chains": "transitions",
}


def main():
    times = {}
    with chromium() as browser, opened(browser) as (page, _):
        for name, part in PAGES.items():
            page.get_by_role("link", name=name).click()
            page.wait_for_selector(f".st-key-{part} .bx")
            page.wait_for_timeout(1500)  # until the last page's slider has gone
            slider, drawn = page.get_by_role("slider", name="Smoothing α"), f".st-key-{part} .bx"
            slider.press("Home")
            times[name] = key_to_redraw(page, drawn, "ArrowRight", lambda step, s=slider: s.focus())
    first = times.pop("Naive Bayes")
    report("a step of α on the first page (ms)", f"{first:.0f}")
    for name, time in times.items():
        report(f"{name} ÷ the first page", f"{time / first:.1f}", "at most 2")
