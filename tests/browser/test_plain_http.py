"""The app as students get it: by http and not from localhost, where browsers withhold some APIs."""

import pytest
from playwright.sync_api import expect

from tests.browser.driver import CLASSROOM, cell, dialog, downloaded, drag_a_class, settle, upload
from tests.browser.test_course import LARGE, STORED_TABLES
from tests.browser.test_elsewhere import saved


@pytest.fixture
def classroom(address):
    return address.replace("127.0.0.1", CLASSROOM)


def test_a_table_is_uploaded_kept_and_saved(visit, classroom):
    page = visit(at=classroom, locale="en")
    assert page.evaluate("[isSecureContext, navigator.clipboard]") == [False, None]
    upload(page, LARGE)
    expect(cell(page, "secret", 1)).to_have_value("sun")
    settle(page)
    page.evaluate(STORED_TABLES)
    page.reload()
    expect(cell(page, "secret", 1)).to_have_value("sun")
    settle(page)
    assert downloaded(page, "Save CSV") == LARGE


def test_a_drag_is_saved_as_a_picture_and_shared(visit, classroom):
    page = visit("/boundaries", at=classroom, locale="en")
    errors = drag_a_class(page)
    assert saved(page, page.get_by_role("button", name="Save as PNG").click).startswith(b"\x89PNG")

    share = dialog(page, "share")
    expect(share.get_by_alt_text("QR code")).to_be_visible()
    expect(share.get_by_text("works on this computer only")).to_have_count(0)
    share.get_by_role("button", name="Copy the link").click()
    expect(share.get_by_role("button", name="Copied")).to_be_visible()
    link = share.get_by_label("The link", exact=True).input_value()
    assert link.startswith(f"{classroom}/boundaries?")
    other = visit(link.removeprefix(classroom), at=classroom, locale="en")
    expect(other.locator(".st-key-errors .figures")).to_have_text(errors)
