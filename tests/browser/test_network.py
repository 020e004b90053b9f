from playwright.sync_api import expect

from tests.browser.driver import new, pick, settle


def test_two_clicks_show_explaining_away_and_a_reload_keeps_it(visit):
    page = visit("/network")
    page.get_by_role("button", name="Observe Alarm = yes").click()
    page.get_by_role("button", name="Now observe").click()
    expect(page.locator(".told")).to_contain_text("Explaining away")
    settle(page)
    page.reload()
    expect(page.locator(".told")).to_contain_text("Explaining away")


def test_a_node_is_chosen_in_the_graph_or_in_the_list(visit):
    page = visit("/network")
    page.get_by_role("button", name="John calls", exact=True).click()
    expect(page.locator(".cpt caption")).to_have_text("p(John calls | Alarm)")
    picker = page.get_by_label("The node whose table is shown")
    expect(picker).to_have_value("3")
    picker.select_option(label="Earthquake")
    expect(page.locator(".net .chosen .head text")).to_have_text("Earthquake")


def test_a_blank_network_is_ready_for_its_first_probability(visit):
    page = visit("/network")
    new(page, "A Bayesian network")
    page.keyboard.type("1/4")
    page.keyboard.press("Enter")
    expect(page.locator(".net")).to_contain_text("75.0%")


def test_a_network_is_made_from_the_first_page(visit):
    page = visit("/network")
    pick(page, "Make a network from", "Naive Bayes")
    expect(page.locator(".net")).to_contain_text("85.7%")  # 12/100 ÷ (12/100 + 2/100)
