from playwright.sync_api import expect

from tests.browser.driver import pick


def test_a_message_is_explained_word_by_word(visit):
    page = visit()
    pick(page, "Examples", "Is it about China?")
    expect(page.locator(".product").nth(1)).to_contain_text(
        "chinese(6/14)3 × tokyo1/14 × japan1/14"
    )
    expect(page.locator(".verdict")).to_contain_text("69.0%")
    page.locator("textarea").fill("Tokyo <b>")
    expect(page.locator(".message")).to_have_text("Tokyo●×3.1 <b?>")  # (2/9) / (1/14)
    page.get_by_label("Search the words").fill("mac")
    expect(page.locator(".words-table tbody th")).to_have_text(["macao"])
    page.get_by_role("button", name="macao").click()
    expect(page.locator("tr.above th")).to_have_text(["3▲"])
