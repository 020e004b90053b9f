from playwright.sync_api import expect


def test_striking_a_condition_gives_naive_bayes(visit):
    page = visit("/independence")
    expect(page.locator(".product").first).to_contain_text("5/10 × 2/3 × 3/5")
    page.get_by_role("button", name="特征2 → 特征1").click()
    expect(page.locator(".verdict")).to_contain_text("85.7%")
    expect(page.locator(".rule s")).to_have_text("x²")
    page.locator(".edge.off").click()
    expect(page.locator(".price")).to_contain_text("Parameters 17")


def test_ten_times_the_data(visit):
    page = visit("/priors")
    page.get_by_text("Pretend to have ten times the data").click()
    expect(page.locator(".asked").first).to_contain_text("20/50 → 21/53")


def test_counts_follow_the_typing(visit):
    page = visit("/markov")
    page.locator("textarea").fill("a b a b b")
    expect(page.locator(".product")).to_contain_text("2/5 × 2/2 × 1/2 × 2/2 = 1/5")
