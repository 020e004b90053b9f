"""A lost connection, a restarted server, and an error that nobody foresaw."""

import sys

from playwright.sync_api import expect

from explorer.storage import lessons
from tests.browser.driver import APP, cell, downloaded, link, serving, upload

# The app, with a fault planted: no table of nine rows can be drawn.
FAULTY = """
from explorer.cli import main
from explorer.ui.naive_bayes import answer

show = answer.show
answer.show = lambda session: 1 / (len(session.lesson.data.table) - 9) and show(session)
main()
"""


def test_a_dropped_connection_loses_nothing(visit):
    page = visit()
    page.add_init_script(
        "WebSocket = class extends WebSocket { constructor(...a) { window.line = super(...a) } }"
    )
    page.reload()
    upload(page, "sky,walk\nsun,yes\nsun,yes\nrain,no\nrain,no\n")
    expect(page.locator(".product").last).to_contain_text("2/4 × 3/4")
    with page.expect_websocket():
        page.evaluate("line.close()")
        cell(page, "sky", 1).fill("rain")
        page.keyboard.press("Enter")
    expect(page.locator(".product").last).to_contain_text("2/4 × 2/4")


def test_a_restarted_server_returns_to_the_same_state(visit):
    with serving() as (address, _):
        first, plane = visit("/?lang=en", at=address), visit("/boundaries?lang=en", at=address)
        first.get_by_label("Delete this row").nth(9).click()
        expect(first.locator(".product").first).to_contain_text("5/9 × 2/5 × 3/5")
        plane.get_by_role("slider", name="Points").press("Home")
        expect(plane.get_by_role("combobox", name="Examples")).to_have_value("")
        visits = [(link(page), page.evaluate("bayesUnsent.visit")) for page in (first, plane)]
    with serving(port=int(address.rsplit(":", 1)[1])):
        for page, (before, old) in zip((first, plane), visits, strict=True):
            page.wait_for_function("(old) => (window.bayesUnsent?.visit ?? old) !== old", arg=old)
            assert link(page) == before
        first.get_by_label("Delete this row").nth(8).click()
        expect(first.locator(".product").first).to_contain_text("5/8 × 2/5 × 3/5")
        plane.mouse.click(500, 400)
        expect(plane.locator(".working[data-model=nb] .product").first).to_contain_text("5/10 ×")


def test_an_unforeseen_error_is_calm_is_logged_and_keeps_the_work(visit, tmp_path):
    command, log = [sys.executable, "-c", FAULTY, *APP[3:]], tmp_path / "log"
    with log.open("w") as errors, serving(command, stderr=errors) as (address, _):
        page = visit(at=address)
        cell(page, "Feature 1", 1).fill("2")  # so that the next edit reruns the live part alone
        page.keyboard.press("Enter")
        expect(page.locator(".product").first).to_contain_text("5/10 × 3/5")
        page.get_by_label("Delete this row").nth(9).click()
        expect(page.get_by_text("Your work is safe")).to_be_visible()
        expect(page.get_by_text("ZeroDivisionError")).to_have_count(0)
        rescued = lessons.from_file(downloaded(page, "Save as a lesson file").encode())
        assert len(rescued.lesson.data.table) == 9
        page.locator(".st-key-rescue button").click()
        expect(page.locator(".product").first).to_contain_text("5/10 × 3/5")
    assert "ZeroDivisionError" in log.read_text()
