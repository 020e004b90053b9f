"""One control on each of the lesson's pages, beside the same on the first page."""

from benchmarks.measure import key_to_redraw, opened, report
from explorer.lesson import Lesson
from explorer.lesson.network import NetworkSettings
from explorer.models.networks.typed import TypedNetwork, TypedNode
from explorer.storage.lessons import to_link
from tests.browser.driver import chromium

PAGES = {
    "Naive Bayes": "working",
    "Independence": "network",
    "Priors": "spread",
    "Markov chains": "transitions",
}


def observing(browser, count=20):
    """Time an observation in a network where each node has the two before it as parents."""
    nodes = []
    for i in range(count):
        parents = tuple(range(max(0, i - 2), i))
        rows = tuple((f"0.{(i + 3 * r) % 9 + 1}", "") for r in range(2 ** len(parents)))
        nodes.append(TypedNode(f"n{i}", ("yes", "no"), parents, rows))
    settings = NetworkSettings(edited=TypedNetwork(tuple(nodes)))
    with opened(browser, path=f"/network?s={to_link(Lesson(network=settings))}") as (page, _):
        values = page.locator(".network svg [data-action*=value]")
        return key_to_redraw(
            page, ".st-key-network .bx", "Enter", lambda step: values.nth(2 * step % 40).focus()
        )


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
        times["An observation among 20 nodes"] = observing(browser)
    first = times.pop("Naive Bayes")
    report("a step of α on the first page (ms)", f"{first:.0f}")
    for name, time in times.items():
        report(f"{name} ÷ the first page", f"{time / first:.1f}", "at most 2")
