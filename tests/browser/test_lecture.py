"""A lecture on the teacher's own table: the right page, the whole table, and steady type."""

from dataclasses import replace
from itertools import product

from playwright.sync_api import expect

from explorer.storage import lessons
from tests.browser.driver import cell, settle
from tests.browser.test_projector import MEASURES, assert_whole, expect_step, press
from tests.lessons import uploaded

KINDS = list(product(["salaried", "self", "retired"], ["own", "rent"], ["good", "fair", "poor"]))
LOANS = "Employment,Housing,Credit,Income,Decision\n" + "".join(
    f"{','.join(kind)},{20 + 37 * j % 61},{'decline' if j % 5 < 2 else 'approve'}\n"
    for j, kind in enumerate(KINDS[:14])
)


class SlowLine:
    """Holds back what the server says, as a busy network would."""

    def __init__(self, page):
        self.held = None
        page.route_web_socket("**/stream", self._connect)
        page.reload()
        settle(page)

    def _connect(self, socket):
        self.socket = socket
        socket.connect_to_server().on_message(self._pass_on)

    def _pass_on(self, message):
        (self.socket.send if self.held is None else self.held.append)(message)

    def release(self):
        while self.held:
            self.socket.send(self.held.pop(0))
        self.held = None


def test_a_change_that_is_sent_from_the_last_step_does_not_bring_its_page_back(visit):
    page = visit("/?lang=en&tour=1")
    line = SlowLine(page)
    line.held = []
    page.get_by_role("button", name="Continue").click()
    while not any(b'"route": "boundaries"' in message for message in line.held):
        page.wait_for_timeout(50)
    page.get_by_role("button", name="Share").click()
    page.wait_for_timeout(500)
    line.release()
    expect_step(page, 2)
    settle(page)
    expect(page.locator(".plane").first).to_be_visible()
    assert "/boundaries" in page.url

    press(page, "Escape")
    page.get_by_role("link", name="Naive Bayes").click()
    expect(page.locator(".verdict").first).to_be_visible()


def test_a_textbooks_table_is_whole_and_the_type_holds_still_through_a_reveal(visit):
    lesson = replace(uploaded("loans.csv", LOANS.encode()), presenting=True, revealed={})
    page = visit(f"/?lang=en&s={lessons.to_link(lesson)}")
    expect(cell(page, "Income", 14)).to_be_in_viewport(ratio=1)
    expect(page.get_by_text("Check-up")).to_be_hidden()
    assert_whole(page, least_type=15)
    *_, type_size = page.evaluate(MEASURES)
    assert page.locator(".sheet").evaluate("(box) => box.scrollWidth <= box.clientWidth")
    press(page, *["PageDown"] * 7)
    expect(page.locator(".percent").first).to_be_visible()
    settle(page)
    assert page.evaluate(MEASURES)[-1] == type_size
