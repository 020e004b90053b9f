"""What the buttons save, and what is said beside them."""

from playwright.sync_api import expect

from tests.browser.driver import cell, downloaded, settle, upload

TABLE = "mass;sky;class\n1,5;sun;a\n2,25;sun;a\n-6,5;rain;b\n7,5;rain;b\n"
NOTE = "saved with an apostrophe"


def test_a_table_is_saved_as_it_came_and_an_apostrophe_is_announced(visit):
    page = visit()
    upload(page, TABLE)
    expect(cell(page, "mass", 1)).to_have_value("1.5")
    assert downloaded(page, "Save CSV") == TABLE
    expect(page.get_by_text(NOTE)).to_have_count(0)
    cell(page, "sky", 1).fill("=A1")
    page.keyboard.press("Enter")
    expect(page.get_by_text(NOTE)).to_be_visible()
    expect(cell(page, "sky", 2)).to_be_focused()


def test_predictions_keep_their_files_row_numbers_and_marks(visit):
    page = visit()
    upload(page, TABLE)
    expect(cell(page, "mass", 1)).to_have_value("1.5")
    page.get_by_role("link", name="Evaluate").click()
    settle(page)
    page.get_by_text("A file of rows to predict").wait_for()
    upload(page, "sky;t;phone\nsun;39,5;+49 170 1234500\n\nrain;1,25;none\n", nth=1)
    expect(page.locator(".rows th[scope=row]")).to_have_text(["2", "4"])
    expect(page.get_by_text(NOTE)).to_be_visible()
    saved = downloaded(page, "Save the predictions").splitlines()
    assert saved[1] == "sun;39,5;'+49 170 1234500;a;0,75;0,25"
