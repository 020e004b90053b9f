"""The app under a path prefix, as behind a school's proxy, and inside another site's frame."""

import os
import re
import sys
import threading
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer

import pytest
from playwright.sync_api import expect

from explorer.bundled import ROOT
from tests.browser.driver import link, serving, settle, upload

PREFIX = "/school/bayes"
STREAMLIT_RUN = [sys.executable, "-m", "streamlit", "run", "streamlit_app.py"]


@pytest.fixture(scope="module")
def proxied():
    with serving(env=os.environ | {"STREAMLIT_SERVER_BASE_URL_PATH": PREFIX}) as (address, _):
        yield address


@pytest.fixture
def framing_site(tmp_path):
    """Serve a page, on another port, that holds `streamlit run streamlit_app.py` in a frame."""
    command = [*STREAMLIT_RUN, "--server.headless=true", "--server.port"]
    files = partial(SimpleHTTPRequestHandler, directory=tmp_path)
    with (
        serving(command, cwd=ROOT) as (app, _),
        ThreadingHTTPServer(("127.0.0.1", 0), files) as site,
    ):
        frame = f'<iframe name="app" src="{app}" width="1340" height="740"></iframe>'
        (tmp_path / "index.html").write_text(frame)
        threading.Thread(target=site.serve_forever, daemon=True).start()
        yield f"http://127.0.0.1:{site.server_port}"
        site.shutdown()


def delete_the_last_row(page):
    page.get_by_label("Delete this row").nth(9).click()
    expect(page.locator(".product").first).to_contain_text("5/9 × 2/5 × 3/5")


def move_a_slider(page):
    """Wait for Plotly's drawing, change the errors by a gesture, and return their text."""
    expect(page.locator(".plot .main-svg").first).to_be_visible()
    errors = page.locator(".st-key-errors .figures")
    before = errors.text_content()
    page.get_by_role("slider", name="Correlation").press("Home")
    expect(errors).not_to_have_text(before)
    return errors.text_content()


def shared_link(page):
    settle(page)
    page.get_by_role("button", name="Share").click()
    shown = page.get_by_label("The link", exact=True)
    expect(shown).to_have_value(re.compile("&s="))
    return shown.input_value()


@pytest.mark.parametrize("slash", ["", "/"])
def test_the_first_page_under_a_prefix(visit, proxied, slash):
    page = visit(f"{PREFIX}{slash}?lang=en", at=proxied)
    delete_the_last_row(page)
    assert link(page).startswith(PREFIX)
    page.reload()
    expect(page.locator(".product").first).to_contain_text("5/9 × 2/5 × 3/5")

    page.get_by_role("link", name="Boundaries").click()
    move_a_slider(page)
    page.get_by_role("link", name="Naive Bayes").click()
    expect(page.locator(".grid")).to_be_visible()
    shared = shared_link(page)
    assert shared.startswith(proxied + PREFIX)
    other = visit(shared.removeprefix(proxied), at=proxied)
    expect(other.locator(".product").first).to_contain_text("5/9 × 2/5 × 3/5")


@pytest.mark.parametrize("slash", ["", "/"])
def test_boundaries_under_a_prefix(visit, proxied, slash):
    page = visit(f"{PREFIX}/boundaries{slash}?lang=en", at=proxied)
    errors = move_a_slider(page)
    assert link(page).startswith(f"{PREFIX}/boundaries?")
    page.reload()
    expect(page.locator(".st-key-errors .figures")).to_have_text(errors)

    shared = shared_link(page)
    assert shared.startswith(f"{proxied}{PREFIX}/boundaries?")
    other = visit(shared.removeprefix(proxied), at=proxied)
    expect(other.locator(".st-key-errors .figures")).to_have_text(errors)


def test_streamlit_run_inside_a_frame(browser, framing_site):
    with browser.new_page(viewport={"width": 1366, "height": 768}) as page:
        faults = []
        page.on("pageerror", lambda error: faults.append(error))
        page.goto(framing_site)
        app = page.frame("app")
        delete_the_last_row(app)
        upload(app, "sky,walk\nsun,yes\nsun,yes\nrain,no\nrain,no\n")
        expect(app.locator(".product").last).to_contain_text("2/4 × 3/4")

        app.get_by_role("link", name="Boundaries").click()
        errors = move_a_slider(app)
        page.goto(shared_link(app))
        expect(page.locator(".st-key-errors .figures")).to_have_text(errors)
        assert faults == []
