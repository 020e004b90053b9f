"""Every page, for someone at a keyboard or with a screen reader, in light and in dark."""

import pytest
from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect

from explorer.lesson.pages import PAGES
from tests.browser.driver import dialog, settle

# What can be clicked, but has no place in the order of Tab. A graph repeats the buttons beside it.
POINTER_ONLY = """() => [...document.querySelectorAll(".bx [data-action], .handle, .surface")]
    .filter((element) => element.tabIndex < 0 && !element.closest("[role=img]"))
    .map((element) => element.outerHTML)"""
WORDLESS = """() => [...document.querySelectorAll(".plot, .bx svg, .bx img")]
    .filter((figure) => !figure.closest("[aria-label], [alt], [aria-hidden=true]"))
    .map((figure) => figure.outerHTML.slice(0, 200))"""
# An animation that follows scrolling, and not the clock, never ends.
STILL = """document.getAnimations()
    .every((a) => a.playState !== "running" || a.timeline !== document.timeline)"""


def serious(page):
    found = Axe().run(page).response["violations"]
    return [
        (fault["id"], node["html"][:200], node["failureSummary"])
        for fault in found
        if fault["impact"] in ("serious", "critical")
        for node in fault["nodes"]
    ]


@pytest.mark.parametrize("route", PAGES)
def test_axe_finds_nothing_serious(visit, route):
    page = visit(f"/{route}")
    for theme in ("light", "dark"):
        page.emulate_media(color_scheme=theme)
        expect(page.locator(".stApp")).to_have_css("color-scheme", theme)
        page.wait_for_function(STILL)
        settle(page)
        assert serious(page) == []
    assert page.evaluate(POINTER_ONLY) == page.evaluate(WORDLESS) == []


def test_a_plot_has_its_label_before_plotly_has_arrived(visit, address):
    page, held = visit(viewport={"width": 1366, "height": 768}), []
    page.route("**/vendor/plotly-*", lambda request: held.append(request))
    with page.expect_request("**/vendor/plotly-*"):
        page.goto(f"{address}/boundaries")
    settle(page)
    expect(page.locator(".plot").first).to_be_empty()
    assert page.evaluate(WORDLESS) == []
    assert serious(page) == []
    held[0].continue_()
    expect(page.locator(".plot .main-svg").first).to_be_visible()


def test_tab_leads_through_the_table_and_on_to_the_answer(visit):
    page = visit()
    page.get_by_role("button", name="Save CSV").focus()
    for _ in range(100):
        page.keyboard.press("Tab")
        if page.evaluate("Boolean(document.activeElement.closest('.product'))"):
            break
    page.keyboard.press("Enter")
    expect(page.locator(".grid tr.above")).to_have_count(5)  # the rows behind p(y=0) = 5/10


def test_a_dialogs_main_button_can_be_read_in_the_dark(visit):
    page = visit(locale="en", color_scheme="dark")
    dialog(page, "courses")
    page.get_by_role("button", name="Write a course").click()
    begin = page.get_by_role("dialog").get_by_text("Begin with this page")
    expect(begin).to_have_css("color", "rgb(0, 0, 0)")
    begin.click()
    expect(page.get_by_text("Add", exact=True)).to_have_css("color", "rgb(0, 0, 0)")
