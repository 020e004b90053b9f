"""What the suites share: reference apps, timing in the browser, and the report's lines."""

import statistics
import sys
from contextlib import contextmanager
from pathlib import Path

from explorer.bundled import ROOT
from tests.browser.driver import APP, serving

REPEATS, WARM_UP = 15, 3

# From the next key press to the first frame after what we watch has changed.
STOPWATCH = """(selector) => {
    const look = () => [...document.querySelectorAll(selector)].map((e) => e.outerHTML).join();
    const before = look();
    window.lap = new Promise((resolve, reject) => addEventListener("keydown", ({ timeStamp }) => {
        setTimeout(() => reject("nothing changed"), 20000);
        const check = () => look() && look() !== before
            ? resolve(performance.now() - timeStamp) : requestAnimationFrame(check);
        check();
    }, { once: true, capture: true }));
}"""


def reference(name):
    """The command for a reference app. Started in the checkout, it gets our server settings."""
    script = Path(__file__).parent / "references" / f"{name}.py"
    return [
        sys.executable,
        "-m",
        "streamlit",
        "run",
        script,
        "--server.headless=true",
        "--server.port",
    ]


class Traffic:
    """All that a page is sent, over its socket and by HTTP."""

    def __init__(self, page):
        self.frames, self.responses = [], []
        page.on("websocket", lambda socket: socket.on("framereceived", self._note_frame))
        page.on("response", lambda response: self.responses.append(response))

    def _note_frame(self, frame):
        self.frames.append(len(frame))

    def clear(self):
        self.frames, self.responses = [], []

    def size(self):
        """Count the bytes since `clear`. A compressed body is counted at its full size."""
        return sum(self.frames) + sum(len(response.body()) for response in self.responses)


@contextmanager
def opened(browser, command=APP, path="/"):
    """Yield a page on a fresh server, and its traffic."""
    with serving(command, cwd=ROOT) as (address, _):
        page = browser.new_page(viewport={"width": 1366, "height": 768})
        page.set_default_timeout(30_000)
        traffic = Traffic(page)
        page.goto(address + path)
        yield page, traffic
        page.close()


def key_to_redraw(page, selector, key, prepare=lambda step: None):
    """The median milliseconds from a key press to a change in the selected elements."""
    laps = []
    page.wait_for_selector(selector, state="attached")
    for step in range(WARM_UP + REPEATS):
        page.wait_for_timeout(300)
        page.wait_for_selector("[data-test-script-state=notRunning]")
        prepare(step)
        page.evaluate(STOPWATCH, selector)
        page.keyboard.press(key)
        laps.append(page.evaluate("window.lap"))
    return statistics.median(laps[WARM_UP:])


def report(what, figure, goal=""):
    print(f"  {what:<58}{figure:>14}   {goal}", flush=True)
