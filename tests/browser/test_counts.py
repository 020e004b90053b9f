from playwright.sync_api import expect

from tests.browser.driver import cell, pick, settle, upload
from tests.counts import EMPLOYEES


def test_a_table_of_counts_with_a_new_value_and_a_typed_prior(visit):
    page = visit()
    upload(page, EMPLOYEES)
    page.get_by_role("button", name="Use it as the rows' weight").click()
    pick(page, "x¹", "systems")
    pick(page, "x²", "26-30")
    expect(page.locator(".verdict")).to_contain_text("95.1%")

    pick(page, "x¹", "Another…")
    page.get_by_placeholder("type a value").fill("legal")
    page.keyboard.press("Enter")
    page.get_by_role("button", name="Count it as a possible value").click()
    expect(page.locator(".products")).to_contain_text("113/165 × 1/118")

    page.get_by_role("button", name="Options").click()
    page.get_by_text("typed by class").click()
    page.get_by_label("p(y=junior)", exact=True).fill("30%")
    page.keyboard.press("Enter")
    expect(page.locator(".products")).to_contain_text("70% × 1/57")

    settle(page)
    page.reload()
    expect(page.locator(".products")).to_contain_text("30% × 1/118")
    cell(page, "count", 2).fill("-4")
    page.keyboard.press("Enter")
    expect(cell(page, "count", 2)).to_have_attribute("aria-invalid", "true")
