"""Start the app and a browser. The tests, the benchmarks and the README's pictures share this."""

import shutil
import socket
import subprocess
import sys
import time
from contextlib import contextmanager
from pathlib import Path

from playwright.sync_api import expect, sync_playwright

APP = [sys.executable, "-m", "explorer", "--no-browser", "--port"]
# The headless shell opens a page with about half the work.
CHROMIUMS = ("chromium-headless-shell", "chromium", "chromium-browser")
# Chromium takes this name for 127.0.0.1, but trusts it no more than a teacher's address on http.
CLASSROOM = "classroom.test"
# After a reload, or beside other tabs' work, the browser asks for one more rerun.
KEEPER_AT_REST = "window.bayesAutosave?.atRest"

expect.set_options(timeout=20_000)


@contextmanager
def serving(command=APP, port=0, **options):
    """Run a command that takes a port as its last argument, and yield its address and process."""
    with socket.create_server(("127.0.0.1", port)) as free:
        port = free.getsockname()[1]
    process = subprocess.Popen([*command, str(port)], stdout=subprocess.DEVNULL, **options)
    try:
        deadline = time.monotonic() + 90
        while not _listening(port):
            assert process.poll() is None and time.monotonic() < deadline, "the app did not start"
            time.sleep(0.05)
        yield f"http://127.0.0.1:{port}", process
    finally:
        process.kill()
        process.wait()


def _listening(port):
    with socket.socket() as probe:
        return probe.connect_ex(("127.0.0.1", port)) == 0


@contextmanager
def chromium():
    with sync_playwright() as playwright:
        path = next(filter(None, map(shutil.which, CHROMIUMS)), None)
        arguments = [
            "--enable-unsafe-swiftshader",  # WebGL for the 3-D view, with no graphics card
            f"--host-resolver-rules=MAP {CLASSROOM} 127.0.0.1",
        ]
        yield playwright.chromium.launch(executable_path=path, args=arguments)


def settle(page):
    """Wait until the app has drawn itself and has nothing more to do."""
    page.wait_for_selector(".bx > :visible")
    page.wait_for_function(KEEPER_AT_REST)
    page.wait_for_timeout(150)
    page.wait_for_selector("[data-test-script-state=notRunning]")


def another_tab(page, address):
    tab = page.context.new_page()
    tab.goto(address)
    settle(tab)
    return tab


def pick(page, label, option):
    settle(page)
    page.get_by_role("combobox", name=label).first.click()
    page.get_by_role("option", name=option, exact=True).click()
    settle(page)


def dialog(page, key):
    """Open a dialog by the key of its button: new, my-work, share, save-and-export or courses."""
    settle(page)
    page.locator(f".st-key-{key} button").click()
    page.get_by_role("dialog").wait_for()
    settle(page)
    return page.get_by_role("dialog")


def new(page, given):
    """Open a blank of what the problem gives."""
    dialog(page, "new").get_by_role("button", name=given).first.click()
    page.get_by_role("dialog").wait_for(state="detached")
    settle(page)
    page.wait_for_function("document.activeElement.matches('input, textarea')")


def my_work(page):
    dialog(page, "my-work").locator(".bx p").first.wait_for()
    return page.get_by_role("dialog")


def open_work(page, title):
    my_work(page).get_by_label(f"Open {title}", exact=True).first.click()
    page.get_by_role("dialog").wait_for(state="detached")
    settle(page)


def cell(page, column, row):
    return page.get_by_label(f"{column}, row {row}", exact=True)


def upload(page, content, name="mine.csv", nth=0):
    data = content.encode() if isinstance(content, str) else content
    settle(page)
    field = page.locator("input[type=file]").nth(nth)
    field.set_input_files({"name": name, "mimeType": "text/csv", "buffer": data})


def link(page):
    """The address bar without its host, once it has caught up with the page."""
    settle(page)
    page.wait_for_function("location.pathname + location.search === window.bayesAutosave?.address")
    return "/" + page.url.split("/", 3)[3]


def downloaded(page, button):
    with page.expect_download() as download:
        page.get_by_role("button", name=button, exact=True).click()
    return Path(download.value.path()).read_text(encoding="utf-8-sig")


def drag_a_class(page):
    """Drag class 0 on Boundaries, and wait until the error rates have followed it."""
    settle(page)
    errors = page.locator(".st-key-errors .figures")
    before = errors.text_content()
    page.get_by_label("Move class 0").hover()
    box = page.get_by_label("Move class 0").bounding_box()
    page.mouse.down()
    page.mouse.move(box["x"] + 45, box["y"] - 20, steps=4)
    page.mouse.up()
    expect(errors).not_to_have_text(before)
    page.wait_for_function("!bayesEndpoint.busy")
    settle(page)
    return errors.text_content()


def paste(field, text):
    field.evaluate(
        """(field, text) => {
            const clipboardData = new DataTransfer();
            clipboardData.setData("text/plain", text);
            field.dispatchEvent(new ClipboardEvent("paste", {clipboardData, bubbles: true}));
        }""",
        text,
    )
