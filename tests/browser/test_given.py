from playwright.sync_api import expect

from tests.browser.driver import new, settle


def test_a_problem_is_typed_quickly_and_outlasts_a_reload(visit):
    page = visit("/?lang=en")
    new(page, "Probabilities")
    page.get_by_label("p(y=A)", exact=True).click()
    page.keyboard.type("0.008")
    page.get_by_label("p(x1=1 | y=A)", exact=True).click()
    page.keyboard.type("98%")
    page.keyboard.press("Tab")
    page.keyboard.type("3/100\n")
    expect(page.locator(".posteriors")).to_contain_text("49/235")
    expect(page.get_by_label("p(y=B)", exact=True)).to_have_attribute("placeholder", "0.992")

    page.get_by_label("Name of class 1").fill("ill")
    page.get_by_role("button", name="+ Value").click()  # while the name is still in hand
    expect(page.get_by_label("Value 3 of x1")).to_be_visible()
    page.get_by_title("Undo").click()
    expect(page.get_by_label("Value 3 of x1")).to_have_count(0)
    settle(page)

    page.get_by_label("p(y=ill)", exact=True).fill("1/2")
    page.reload()
    expect(page.locator(".products")).to_contain_text("1/2 × 98%")
