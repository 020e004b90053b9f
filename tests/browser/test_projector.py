"""Presenting: every page fits the projector, and the presenter's keys stay theirs."""

from dataclasses import replace

import pytest
from playwright.sync_api import expect

from explorer.lesson import Lesson
from explorer.lesson.pages import PAGES
from explorer.locales import LANGUAGES
from explorer.storage import lessons
from tests.browser.driver import settle

PRESENTING = f"s={lessons.to_link(replace(Lesson.opening(), presenting=True))}"
# How far the page can be scrolled down and across, and the size of its type.
MEASURES = """() => {
    const main = document.querySelector("[data-testid=stMain]");
    const type = parseFloat(getComputedStyle(document.documentElement).fontSize);
    return [main.scrollHeight - main.clientHeight, main.scrollWidth - main.clientWidth, type];
}"""
FITTED = "window.bayesFitter?.isFresh === false"


def assert_whole(page, least_type):
    page.wait_for_function(FITTED)
    page.wait_for_selector("[data-test-script-state=notRunning]")
    page.evaluate("new Promise((done) => requestAnimationFrame(() => requestAnimationFrame(done)))")
    below, beside, type_size = page.evaluate(MEASURES)
    assert (below, beside) == (0, 0), page.url
    assert type_size >= least_type, page.url


def first_feature(page, row):
    return page.locator(".grid tbody tr").nth(row - 1).locator("input").nth(1)


def press(page, *keys):
    for key in keys:
        page.keyboard.press(key)


def expect_step(page, number):
    expect(page.locator(".st-key-tour strong").first).to_contain_text(f"{number}/")


@pytest.mark.parametrize("language", LANGUAGES)
def test_every_page_fits_the_projector(visit, language):
    page = visit(f"/?lang={language}&{PRESENTING}")
    for position, route in enumerate(PAGES):
        page.get_by_test_id("stTopNavLink").nth(position).click()
        page.wait_for_function("(route) => window.bayesFitter.view.trim() === route", arg=route)
        settle(page)
        assert_whole(page, least_type=17)


@pytest.mark.parametrize("language", LANGUAGES)
def test_the_clicker_leads_through_the_tour_and_every_step_fits(visit, language):
    page = visit(f"/?lang={language}&tour=1&{PRESENTING}")
    steps = int(page.locator(".st-key-tour strong").first.inner_text().split("/")[1])
    for number in range(1, steps + 1):
        expect_step(page, number)
        settle(page)
        assert_whole(page, least_type=17)
        if "/practice" in page.url:  # where the clicker would first work the question
            page.get_by_role("button", name="继续" if language == "zh" else "Continue").click()
        else:
            press(page, "PageDown")


@pytest.mark.parametrize("sample", ["play_tennis", "watermelon"])
def test_every_cell_of_a_textbook_table_is_in_view(visit, sample):
    lesson = replace(Lesson.opening(sample), presenting=True)
    page = visit(f"/?lang=en&s={lessons.to_link(lesson)}")
    sheet = page.locator(".grid .sheet")
    page.wait_for_function(
        "(box) => box.scrollWidth === box.clientWidth", arg=sheet.element_handle()
    )
    expect(sheet.locator("tbody tr:not(.new)").last).to_be_in_viewport(ratio=0.9)


def test_the_clicker_reveals_each_step_before_the_next_even_in_a_hurry(visit):
    page = visit(f"/?lang=en&tour=1&{PRESENTING}")
    # The prior, two factors, the products and the posterior; then the next step's first.
    press(page, "h", *["PageDown"] * 5)
    expect(page.locator(".percent").first).to_have_text("85.7%")
    expect_step(page, 1)
    press(page, "PageDown", "PageDown", "PageUp")
    expect_step(page, 2)
    settle(page)
    expect(page.locator(".st-key-errors .figures")).to_have_count(0)
    press(page, "PageUp")
    expect(page.locator(".percent").first).to_have_text("85.7%")
    press(page, "PageUp")
    expect(page.locator(".percent")).to_have_count(0)
    expect_step(page, 1)


def test_a_control_that_was_clicked_does_not_take_the_keys(visit):
    page = visit(f"/?lang=en&{PRESENTING}")
    product = page.locator(".product").first
    first_feature(page, 1).click()
    press(page, "2", "Enter")
    expect(product).to_contain_text("5/10 × 3/5 × 3/5")
    press(page, "h")
    expect(product).to_contain_text("? × ? × ?")
    expect(first_feature(page, 2)).to_have_value("2")

    alpha = page.get_by_role("slider")
    thumb = alpha.bounding_box()
    page.mouse.move(thumb["x"] + thumb["width"] / 2, thumb["y"] + thumb["height"] / 2)
    page.mouse.down()
    page.mouse.move(thumb["x"] + 400, thumb["y"], steps=3)
    page.mouse.up()
    expect(alpha).to_have_value("5")
    press(page, "ArrowRight", "ArrowRight", "ArrowLeft")
    settle(page)
    expect(product).to_contain_text("5/10 × ? × ?")
    expect(alpha).to_have_value("5")


def test_whoever_is_typing_or_came_by_tab_keeps_the_control(visit):
    page = visit(f"/?lang=en&{PRESENTING}")
    first_feature(page, 1).click()
    press(page, "h", "g", "h", "ArrowLeft", "ArrowLeft", "i", "Enter")
    expect(page.locator(".card th", has_text="high")).to_be_visible()

    alpha = page.get_by_role("slider")
    alpha.focus()
    press(page, "Tab", "Shift+Tab", "ArrowRight")
    expect(alpha).to_have_value("0.1")
    expect(page.get_by_role("button", name="Hide the answer")).to_be_visible()
