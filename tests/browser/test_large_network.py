"""A large network from a BIF file, in Chromium."""

from playwright.sync_api import expect

from tests.bif_files import chain_bif
from tests.browser.driver import APP, dialog, downloaded, serving, settle, upload


def test_a_large_network_is_served_uploaded_searched_reloaded_and_saved(browser, tmp_path):
    path = tmp_path / "served.bif"
    path.write_bytes(chain_bif(3))
    command = [*APP[:-1], str(path), APP[-1]]
    with serving(command) as (address, _):
        page = browser.new_context(locale="en").new_page()
        page.goto(address)
        boxes = page.locator(".net .box")
        expect(boxes).to_have_count(3, timeout=60_000)
        upload(page, chain_bif(80), "chain.bif")
        expect(boxes).to_have_count(80, timeout=60_000)
        expect(boxes.last).not_to_be_in_viewport()
        page.get_by_label("Find a node").select_option(label="n79")
        expect(boxes.last).to_be_in_viewport()
        value = boxes.last.locator(".value").first
        value.hover()
        start = value.bounding_box()
        page.mouse.down()
        page.mouse.move(start["x"] + start["width"] / 2, start["y"] + 50, steps=20)
        page.mouse.up()
        assert value.bounding_box()["y"] > start["y"] + 20
        boxes.last.locator(".head").click()
        expect(boxes.last).to_contain_class("chosen")
        expect(page.locator(".net .value[aria-pressed=true]")).to_have_count(0)
        page.get_by_role("button", name="Whole network").click()
        expect(boxes.first).to_be_in_viewport()
        expect(boxes.last).to_be_in_viewport()
        settle(page)
        page.reload()
        expect(boxes).to_have_count(80, timeout=60_000)
        dialog(page, "save-and-export")
        assert "probability ( n79 | n78 )" in downloaded(page, "Save as BIF")
        page.context.close()
