from playwright.sync_api import expect

from tests.browser.driver import settle


def test_two_clicks_show_explaining_away_and_a_reload_keeps_it(visit):
    page = visit("/network")
    page.get_by_role("button", name="Observe Alarm = yes").click()
    page.get_by_role("button", name="Now observe").click()
    expect(page.locator(".told")).to_contain_text("Explaining away")
    settle(page)
    page.reload()
    expect(page.locator(".told")).to_contain_text("Explaining away")
