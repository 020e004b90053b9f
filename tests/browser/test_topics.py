from playwright.sync_api import expect

from tests.browser.driver import new, pick, settle


def test_restoring_a_condition_leaves_naive_bayes(visit):
    page = visit("/independence")
    expect(page.locator(".verdict")).to_contain_text("85.7%")
    expect(page.locator(".rule s")).to_have_text("x²")
    page.locator(".edge.off").click()
    expect(page.locator(".product").first).to_contain_text("5/10 × 2/3 × 3/5")
    expect(page.locator(".price")).to_contain_text("Parameters 17")
    page.get_by_role("button", name="Feature 2 → Feature 1").click()
    expect(page.locator(".verdict")).to_contain_text("85.7%")


def test_ten_times_the_data(visit):
    page = visit("/priors")
    page.get_by_text("Pretend to have ten times the data").click()
    expect(page.locator(".asked").first).to_contain_text("20/50 → 21/53")


def test_counts_follow_the_typing(visit):
    page = visit("/markov")
    page.locator("textarea").fill("a b a b b")
    expect(page.locator(".product")).to_contain_text("2/5 × 2/2 × 1/2 × 2/2 = 1/5")


def test_a_drunkards_walk_is_typed_and_solved(visit):
    page = visit("/markov")
    new(page, "A transition matrix")
    page.get_by_role("button", name="+ State").click()
    page.get_by_role("button", name="+ State").click()
    steps = {
        "A | A": "1",
        "A | B": "1/2",
        "C | B": "50%",
        "B | C": "0.5",
        "D | C": ".5",
        "D | D": "1",
    }
    for step, text in steps.items():
        page.get_by_label(f"p({step})", exact=True).fill(text)
    page.get_by_text("Absorption", exact=True).click()
    expect(page.locator(".verdict")).to_contain_text(
        "is 2, and a run ends in A with probability 2/3"
    )


def test_a_matrix_is_typed_with_tab_and_fits_a_phone(visit):
    page = visit("/markov")
    new(page, "A transition matrix")
    page.get_by_role("button", name="+ State").click()
    expect(page.get_by_label("The name of state 3")).to_be_visible()
    page.get_by_label("The name of state 1").click()
    rows = ["Bull market,90%,7.5%,2.5%", "Bear market,15%,80%,5%", "Stagnant,25%,25%,50%"]
    for text in ",".join(rows).split(","):
        page.keyboard.type(text)
        page.keyboard.press("Tab")
    page.keyboard.press("Tab")  # past + State
    expect(page.get_by_role("button", name="Remove Bull market")).to_be_focused()
    for _ in rows:
        page.keyboard.press("Tab")
    expect(page.locator(".card :focus")).to_have_count(0)

    page.get_by_text("n-step and stationary", exact=True).click()
    expect(page.locator(".ahead")).to_contain_text("5/16")
    page.get_by_text("From n = 1 to n = 2").click()
    page.get_by_role("button", name="One step more").click()
    expect(page.get_by_text("p₃(Bull market) =")).to_be_visible()

    page.set_viewport_size({"width": 390, "height": 844})
    page.reload()
    settle(page)
    assert page.locator(".typed-chain .card").evaluate("e => e.scrollWidth <= e.clientWidth")


def test_a_cell_of_the_trellis_opens_its_sum_and_a_reload_keeps_it(visit):
    page = visit("/markov")
    pick(page, "Examples", "Li Hang's boxes (HMM)")
    page.locator("textarea").fill("red white red white")
    expect(page.locator(".answer")).to_contain_text("150227/2500000")
    page.get_by_role("button", name="α₂(3)").click()
    expect(page.locator(".opened")).to_contain_text("× 0.3 = 0.0606")
    settle(page)
    page.reload()
    expect(page.locator(".opened")).to_contain_text("× 0.3 = 0.0606")
