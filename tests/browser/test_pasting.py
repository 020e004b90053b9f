"""A paste that needs a decision, and an upload that is refused."""

import pytest
from playwright.sync_api import expect

from tests.browser.driver import cell, paste, upload
from tests.tables.test_pasting import BUYERS

PHONE = {"width": 390, "height": 800}


def test_a_paste_is_mended_and_then_replaces_the_lesson(visit):
    page = visit()
    paste(cell(page, "No.", 1), BUYERS)
    expect(page.get_by_role("dialog")).to_contain_text("as the others do: 3, 6.")
    page.get_by_label("Pasted text").fill(BUYERS.replace("Middle aged", '"Middle aged"'))
    page.get_by_role("button", name="Read again").click()
    page.get_by_role("button", name="Replace the table").click()
    expect(cell(page, "age", 2)).to_have_value("Middle aged")
    expect(page.get_by_role("dialog")).to_have_count(0)


@pytest.mark.parametrize("path", ["/", "/boundaries", "/evaluate"])
def test_a_refused_upload_is_explained_once_in_a_phones_sidebar(visit, path):
    page = visit(path, viewport=PHONE)
    page.get_by_test_id("stExpandSidebarButton").click()
    page.get_by_test_id("stSidebar").get_by_test_id("stFileUploader").scroll_into_view_if_needed()
    upload(page, "a,b\n1,2\n1,2,3\n4,5\n")
    expect(page.get_by_test_id("stSidebar").get_by_text("was not opened")).to_be_in_viewport()
    expect(page.get_by_text("was not opened")).to_have_count(1)
