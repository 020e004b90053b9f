"""A slider step and a drag on the Boundaries page, in Chromium."""

import math
import time

from benchmarks.measure import REPEATS, WARM_UP, key_to_redraw, opened, reference, report
from tests.browser.driver import APP, chromium

LINES = ".layer-above .shapelayer path, .contourlevel path"
DRAG_SECONDS = 4


def slider_step(browser, command, path, selector):
    """Return a step's milliseconds, the kB of the first step, and the mean kB of the others.

    Our first step leaves the example, so the whole page reruns to show that in the sidebar.
    """
    with opened(browser, command, path) as (page, traffic):

        def kilobytes():
            page.wait_for_timeout(1000)  # for whatever follows the redraw
            size = traffic.size()
            traffic.clear()
            return size / 1000

        page.wait_for_selector(selector, state="attached")
        page.get_by_role("slider", name="Correlation").focus()
        page.wait_for_timeout(1000)
        traffic.clear()
        page.keyboard.press("ArrowLeft")
        first = kilobytes()
        milliseconds = key_to_redraw(page, selector, "ArrowLeft")
        return milliseconds, first, kilobytes() / (WARM_UP + REPEATS)


def drag(browser):
    """Redraws a second while a mean is dragged in a circle, and the handle's worst lag."""
    with opened(browser, APP, "/boundaries") as (page, _):
        page.wait_for_selector(LINES, state="attached")
        page.get_by_label("Move class 0").hover()
        box = page.get_by_label("Move class 0").bounding_box()
        x, y = box["x"] + box["width"] / 2, box["y"] + box["height"] / 2
        page.evaluate("""() => {
            Object.assign(window, { redraws: 0, lag: 0 });
            const plot = document.querySelector(".plot");
            const line = () => plot.layout.shapes.at(-1).path;
            let last = line();
            (function frame() {
                if (line() !== last) [window.redraws, last] = [redraws + 1, line()];
                requestAnimationFrame(frame);
            })();
            addEventListener("pointermove", ({ target, clientX, clientY }) => {
                const { x, y, width } = target.getBoundingClientRect();
                const away = Math.hypot(x + width / 2 - clientX, y + width / 2 - clientY);
                window.lag = Math.max(lag, away);
            });
        }""")
        page.mouse.down()
        start = time.perf_counter()
        while (elapsed := time.perf_counter() - start) < DRAG_SECONDS:
            page.mouse.move(x + 80 * math.sin(2 * elapsed), y + 80 * (1 - math.cos(2 * elapsed)))
            time.sleep(0.016)
        return page.evaluate("redraws") / elapsed, page.evaluate("lag")


def main():
    with chromium() as browser:
        floor, *_ = slider_step(browser, reference("floor"), "/", "[data-testid=stText]")
        usual, _, usual_sent = slider_step(browser, reference("usual"), "/", LINES)
        ours, first, sent = slider_step(browser, APP, "/boundaries", LINES)
        redraws, lag = drag(browser)
    report("slider step: floor, usual app, ours (ms)", f"{floor:.0f}, {usual:.0f}, {ours:.0f}")
    report("slider step ÷ the usual app's", f"{ours / usual:.2f}", "at most 0.33")
    report("slider step ÷ the floor's", f"{ours / floor:.1f}", "toward 2")
    report("sent per step: usual app, ours (kB)", f"{usual_sent:.0f}, {sent:.0f}", "at most 100")
    report("sent for our first step, which leaves the example (kB)", f"{first:.0f}", "at most 100")
    report("redraws a second during a drag", f"{redraws:.1f}", "at least 8")
    report("the handle's worst distance from the pointer (px)", f"{lag:.1f}")
