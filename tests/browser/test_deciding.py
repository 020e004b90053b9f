from playwright.sync_api import expect

from tests.browser.driver import cell, pick, settle


def test_losses_and_the_equation_follow_the_table_a_reload_and_undo(visit):
    page = visit("/")
    page.get_by_text("Losses", exact=True).click()
    page.get_by_label("Loss of “0” if the class is 1").fill("12")
    page.keyboard.press("Enter")
    page.keyboard.type("x")  # in the cell below
    expect(page.locator("input[aria-invalid]")).to_have_value("x")
    page.keyboard.press("Backspace")
    page.keyboard.type("0")
    verdict = page.locator(".deciding .verdict")
    expect(verdict).to_contain_text("“1”")
    page.get_by_role("button", name="+ Action").click()
    expect(verdict).to_contain_text("“reject”")

    page.get_by_text("Equation", exact=True).click()
    at_query = page.locator(".equation .terms").last
    expect(at_query).to_contain_text("= 1.7918")  # ln 6
    page.locator(".st-key-heading").scroll_into_view_if_needed()  # scrolling closes an open list
    pick(page, "x² Feature 2", "60")
    expect(at_query).to_contain_text("= 0.6931")  # ln 2
    page.get_by_label("First class").select_option("1")
    expect(at_query).to_contain_text("= −0.6931")

    settle(page)
    page.reload()
    expect(at_query).to_contain_text("= −0.6931")
    page.get_by_text("Losses", exact=True).click()
    expect(at_query).to_have_count(0)
    settle(page)
    cell(page, "Class", 10).fill("2")
    page.keyboard.press("Enter")
    expect(page.locator("input.cell[aria-invalid]")).to_have_count(5)  # a row and a column
    expect(verdict).to_have_count(0)
    page.get_by_title("Undo").click()
    expect(verdict).to_contain_text("“reject”")
    page.get_by_role("button", name="Drop the losses").click()
    expect(verdict).to_have_count(0)
    expect(page.get_by_label("Loss of “0” if the class is 1")).to_have_value("1")
