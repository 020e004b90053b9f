"""Drive the system's Firefox by WebDriver BiDi, the W3C protocol that it speaks by itself.

Playwright sends commands that Firefox ESR lacks, Selenium needs a geckodriver that Debian 12 lacks,
and marionette_driver pins an old psutil.
"""

import json
import os
import shutil
import time
from contextlib import contextmanager
from itertools import count

from websockets.sync.client import connect

from tests.browser.driver import serving
from tools.set_up import FIREFOXES

PATIENCE = 60  # seconds
ENTER = "\ue007"  # WebDriver's code for the key
# These keep Firefox from calling home.
QUIET = {
    "app.normandy.enabled": False,
    "app.update.disabledForTesting": True,
    "browser.newtabpage.enabled": False,
    "browser.region.network.url": "",
    "datareporting.healthreport.uploadEnabled": False,
    "datareporting.policy.dataSubmissionEnabled": False,
    "datareporting.usage.uploadEnabled": False,
    "dom.push.connection.enabled": False,
    "extensions.systemAddon.update.enabled": False,
    "extensions.update.enabled": False,
    "media.gmp-manager.updateEnabled": False,
    "network.captive-portal-service.enabled": False,
    "network.connectivity-service.enabled": False,
    "network.dns.disabled": True,  # so that whatever else it wants finds no host
    "network.proxy.type": 0,
    "services.settings.server": "data:,#remote-settings-dummy/v1",
    "telemetry.fog.test.localhost_port": -1,
    "toolkit.telemetry.enabled": False,
}


class Tab:
    """Firefox's one tab. Elements are named by CSS selectors."""

    def __init__(self, socket):
        self.socket, self.numbers = socket, count()
        self.errors = []  # that the page's scripts did not catch
        self.send("session.new", capabilities={})
        self.send("session.subscribe", events=["log.entryAdded"])
        self.context = self.send("browsingContext.create", type="tab")["context"]

    def send(self, method, **params):
        """Send a command, and return its result."""
        number = next(self.numbers)
        self.socket.send(json.dumps({"id": number, "method": method, "params": params}))
        while (message := json.loads(self.socket.recv(PATIENCE))).get("id") != number:
            if message["params"]["type"] == "javascript" and message["params"]["level"] == "error":
                self.errors.append(message["params"]["text"])
        assert message["type"] == "success", message
        return message["result"]

    def command(self, name, **params):
        return self.send(name, context=self.context, **params)

    def evaluate(self, expression):
        """Return the value of a JavaScript expression, by way of JSON."""
        reply = self.send(
            "script.evaluate",
            expression=f"JSON.stringify(({expression}) ?? null)",
            target={"context": self.context},
            awaitPromise=False,
        )
        assert reply["type"] == "success", reply
        return json.loads(reply["result"]["value"])

    def text(self, selector):
        return self.evaluate(f"{_element(selector)}?.textContent") or ""

    def centre(self, selector):
        """Wait for an element, scroll to it, and return the point at its centre."""
        until(lambda: self.evaluate(f"{_element(selector)}?.checkVisibility()"), selector)
        self.evaluate(f"{_element(selector)}.scrollIntoView({{block: 'nearest'}})")
        box = self.evaluate(f"{_element(selector)}.getBoundingClientRect()")
        return round(box["x"] + box["width"] / 2), round(box["y"] + box["height"] / 2)

    def click(self, selector):
        self.drag(selector, 0, 0)

    def drag(self, selector, right, down):
        x, y = self.centre(selector)
        actions = [
            {"type": "pointerMove", "x": x, "y": y},
            {"type": "pointerDown", "button": 0},
            {"type": "pointerMove", "x": x + right, "y": y + down, "duration": 200},
            {"type": "pointerUp", "button": 0},
        ]
        self._perform("pointer", actions)

    def fill(self, selector, keys):
        """Click a field, and type over its text."""
        self.click(selector)
        self.evaluate("document.activeElement.select()")
        strokes = [{"type": move, "value": key} for key in keys for move in ("keyDown", "keyUp")]
        self._perform("key", strokes)

    def _perform(self, device, actions):
        source = {"type": device, "id": device, "actions": actions}
        self.command("input.performActions", actions=[source])


def _element(selector):
    return f"document.querySelector({json.dumps(selector)})"


def until(holds, what):
    deadline = time.monotonic() + PATIENCE
    while not holds():
        assert time.monotonic() < deadline, f"waited in vain for {what}"
        time.sleep(0.1)


@contextmanager
def firefox(folder):
    """Start Firefox with its profile in an empty folder, where it also saves downloads."""
    program = next(filter(None, map(shutil.which, FIREFOXES)), None)
    assert program, "Firefox is not installed. Run `make firefox`."
    preferences = QUIET | {"browser.download.folderList": 2, "browser.download.dir": str(folder)}
    lines = [f'user_pref("{name}", {json.dumps(value)});\n' for name, value in preferences.items()]
    (folder / "user.js").write_text("".join(lines))
    # Without the variable, a released Firefox ignores services.settings.server.
    environment = os.environ | {"MOZ_REMOTE_SETTINGS_DEVTOOLS": "1"}
    command = [program, "--headless", "--no-remote", "--profile", folder, "--remote-debugging-port"]
    with serving(command, env=environment) as (address, process):
        until((folder / "WebDriverBiDiServer.json").exists, "Firefox to take commands")
        session = f"{address.replace('http', 'ws')}/session"
        with connect(session, proxy=None, max_size=None) as socket:
            tab = Tab(socket)
            try:
                yield tab
            finally:
                tab.send("browser.close")
        process.wait(PATIENCE)
