"""Work outlasts a reload, an outage, a restart, a link and another tab."""

import pytest
from playwright.sync_api import expect

from tests.browser.driver import (
    another_tab,
    cell,
    dialog,
    link,
    my_work,
    open_work,
    pick,
    serving,
    settle,
    upload,
)

MINE = "secret,walk\nsun,yes\nsun,yes\nrain,no\nrain,no\n"
LARGE = "secret,other,walk\n" + "sun,u,yes\nrain,v,no\nsun,v,no\n" * 1000
STORED_TABLES = """async () => {
    await Promise.all(bayesAutosave.fetching.values());
    return bayesAutosave.fetching.size;
}"""


@pytest.fixture
def page(visit):
    """In a browser of its own, which has kept nothing."""
    return visit("/?lang=en", locale="en")


def bring(page, table):
    upload(page, table)
    expect(cell(page, "secret", 1)).to_have_value("sun")
    settle(page)


def write(page, column, row, text):
    cell(page, column, row).fill(text)
    page.keyboard.press("Enter")


def test_an_upload_comes_back_after_a_reload_and_after_a_sample(page):
    bring(page, MINE)
    write(page, "secret", 1, "rain")
    expect(page.locator(".product").last).to_contain_text("2/4 × 2/4")
    page.evaluate(STORED_TABLES)
    page.reload()
    expect(page.locator(".product").last).to_contain_text("2/4 × 2/4")
    expect(page.locator(".checkup")).to_contain_text("4 rows, 2 columns")
    page.get_by_role("button", name="Details").click()
    expect(page.get_by_role("combobox", name="Separator")).to_have_value(",")
    expect(page.get_by_role("alert")).to_have_count(0)
    pick(page, "Examples", "Iris")
    page.reload()
    open_work(page, "mine.csv")
    expect(cell(page, "secret", 1)).to_have_value("rain")
    settle(page)
    expect(my_work(page).get_by_label("Open mine.csv")).to_have_count(1)


def test_a_larger_table_is_stored_once_and_its_edits_beside_it(page):
    bring(page, LARGE)
    page.get_by_label("Delete this row").nth(1).click()
    write(page, "secret", 1, "hail")
    expect(page.locator(".cards")).to_contain_text("hail")
    assert page.evaluate(STORED_TABLES) == 2  # the table and its file
    assert page.evaluate("sessionStorage['bayes-tab'].length") < len(LARGE) / 10
    for _ in range(2):
        page.reload()
        expect(page.locator(".product").last).to_contain_text("1000/2999")
        expect(cell(page, "secret", 1)).to_have_value("hail")


def test_a_table_too_large_to_keep_is_said_to_be(page):
    upload(page, "a,y\n" + "u,p\nv,q\n" * 250_001)
    expect(page.get_by_text("your browser does not keep it")).to_be_visible(timeout=90_000)
    page.reload()
    expect(page.get_by_role("alert")).to_contain_text("Open its file again")


def test_the_last_edit_and_the_cell_in_hand_outlast_an_instant_reload(page):
    page.get_by_label("Delete this row").nth(0).click()
    write(page, "Feature 1", 1, "7")
    cell(page, "Feature 1", 2).fill("8")
    page.reload()
    expect(page.locator(".cards")).to_contain_text("8")
    for row, text in [(1, "7"), (2, "8")]:
        expect(cell(page, "Feature 1", row)).to_have_value(text)
    expect(page.locator(".product").first).to_contain_text("4/9 ×")


def test_typed_text_and_answers_outlast_a_reload_on_another_page(page):
    page.get_by_role("link", name="Practice").click()
    page.locator(".st-key-steps input").first.fill("6/11")
    page.keyboard.press("Enter")
    expect(page.get_by_text("✓ Right.")).to_be_visible()
    page.get_by_role("link", name="Markov chains").click()
    page.locator("textarea").fill("a b a b b")
    page.reload()
    expect(page.locator(".product")).to_contain_text("2/5 × 2/2 × 1/2 × 2/2 = 1/5")
    page.get_by_role("link", name="Practice").click()
    expect(page.locator(".st-key-steps input").first).to_have_value("6/11")


def test_an_answer_that_was_not_yet_entered_outlasts_a_reload(page):
    page.get_by_role("link", name="Practice").click()
    answer = page.locator(".st-key-steps input").first
    answer.wait_for()
    settle(page)
    answer.fill("6/11")
    page.reload()
    expect(answer).to_have_value("6/11")
    expect(page.get_by_text("✓ Right.")).to_be_visible()


def test_undo_returns_to_text_that_was_typed_just_before_leaving_its_page(page):
    page.get_by_role("link", name="Markov chains").click()
    before = page.locator("textarea").input_value()
    page.locator("textarea").fill("a b a b b")
    page.get_by_role("link", name="Naive Bayes").click()
    expect(page.locator(".verdict")).to_contain_text("85.7%")
    page.get_by_title("Undo").click()
    expect(page.locator("textarea")).to_have_value(before)


def test_two_tabs_on_one_table_keep_their_own_edits(page, address):
    bring(page, MINE)
    tabs = {"hail": page, "snow": another_tab(page, address)}
    open_work(tabs["snow"], "mine.csv")
    for word, tab in tabs.items():
        write(tab, "secret", 1, word)
        expect(tab.locator(".cards")).to_contain_text(word)
    for word, tab in tabs.items():
        tab.reload()
        expect(cell(tab, "secret", 1)).to_have_value(word)
    third = another_tab(page, address)
    expect(my_work(third).get_by_label("Open mine.csv")).to_have_count(2)


def test_a_link_wins_and_the_earlier_work_stays_in_the_list(page, address):
    page.get_by_role("link", name="Markov chains").click()
    page.locator("textarea").fill("a b a b b")
    expect(page.locator(".product")).to_contain_text("= 1/5")
    page.goto(f"{address}/?tour=4")
    expect(page.locator(".verdict")).to_contain_text("A tie")
    open_work(page, "a, b")
    expect(page.locator("textarea")).to_have_value("a b a b b")


def test_a_reload_in_the_tour_keeps_the_step_and_the_work_set_aside(page):
    bring(page, MINE)
    dialog(page, "courses")
    page.get_by_role("button", name="Take the tour").click()
    pick(page, "x² Feature 2", "40")
    page.reload()
    expect(page.locator(".st-key-tour")).to_contain_text("1/")
    expect(page.locator(".verdict")).to_contain_text("class 1")
    page.get_by_role("button", name="Leave").click()
    expect(cell(page, "secret", 1)).to_have_value("sun")


def test_forgetting_clears_every_tab(page, address):
    bring(page, LARGE)
    assert page.evaluate(STORED_TABLES) == 2  # the table and its file
    other = another_tab(page, address)
    my_work(other).get_by_role("button", name="Forget my work").click()
    other.get_by_role("button", name="Forget it all").click()
    for tab in (page, other):
        expect(tab.locator(".verdict")).to_contain_text("85.7%")
        expect(my_work(tab)).to_contain_text("Nothing yet")
        assert "secret" not in tab.evaluate("JSON.stringify([localStorage, sessionStorage])")
    assert "secret" not in str(page.context.storage_state(indexed_db=True))


def test_a_browser_that_refuses_to_store_is_reported(page):
    page.add_init_script("Storage.prototype.setItem = () => { throw new DOMException() }")
    page.reload()
    upload(page, MINE)
    expect(page.get_by_text("storage is full or switched off")).to_be_visible()


def test_what_is_done_while_the_server_restarts_is_noticed_and_then_made(visit):
    with serving() as (address, _):
        first, plane = visit("/?lang=en", at=address), visit("/boundaries?lang=en", at=address)
        bring(first, MINE)
        first.get_by_label("Delete this row").nth(0).click()
        expect(first.locator(".product").last).to_contain_text("1/3 × 2/3")
        errors = plane.locator(".st-key-errors .figures").text_content()
    write(first, "secret", 2, "hail")
    plane.get_by_role("slider", name="Correlation").press("Home")
    for page in (first, plane):
        expect(page.get_by_text("No connection")).to_be_visible()
    with serving(port=int(address.rsplit(":", 1)[1])):
        expect(first.locator(".cards")).to_contain_text("hail", timeout=90_000)
        expect(cell(first, "secret", 2)).to_have_value("hail")
        expect(plane.locator(".st-key-errors .figures")).not_to_have_text(errors, timeout=90_000)
        expect(plane.locator(".sliders b").first).to_have_text("-0.99")


def test_a_slider_moved_offline_is_sent_when_the_network_is_back(visit):
    page = visit("/boundaries", locale="en")
    errors = page.locator(".st-key-errors .figures")
    before = errors.text_content()
    page.route("**/gestures/*", lambda route: route.abort())
    page.get_by_role("slider", name="Correlation").press("Home")
    expect(page.get_by_text("No connection")).to_be_visible()
    page.unroute("**/gestures/*")
    expect(errors).not_to_have_text(before)
    expect(page.get_by_text("No connection")).to_be_hidden()
    settle(page)
    page.keyboard.press("Control+z")
    expect(errors).to_have_text(before)
    expect(page.locator(".sliders b").first).to_have_text("0.8")


def test_a_double_click_deletes_one_row_and_undo_works_with_caps_lock(page):
    page.get_by_label("Delete this row").nth(0).dblclick(delay=80)
    expect(page.locator(".product").first).to_contain_text("4/9 ×")
    cell(page, "Feature 1", 1).dispatch_event(
        "keydown", {"key": "Z", "ctrlKey": True, "bubbles": True}
    )
    expect(page.locator(".product").first).to_contain_text("5/10 ×")
    expect(page.get_by_title("Undo")).to_be_disabled()
    page.get_by_role("button", name="Redo").click()
    expect(page.locator(".product").first).to_contain_text("4/9 ×")


def test_quick_presses_of_undo_take_back_one_step_each(page):
    for alpha in ("0.1", "0.2", "0.3"):
        page.get_by_role("slider").press("ArrowRight")
        expect(page.locator(".cards")).to_contain_text(f"(2+{alpha})")
    settle(page)
    for _ in range(3):
        page.keyboard.press("Control+z")
    expect(page.locator(".verdict")).to_contain_text("85.7%")
    expect(page.get_by_title("Undo")).to_be_disabled()


def test_the_link_is_copied_without_the_clipboard_api_and_a_long_one_says_why_it_has_no_code(page):
    page.evaluate("Object.defineProperty(navigator, 'clipboard', {})")  # as on plain http
    page.get_by_role("link", name="Markov chains").click()
    page.locator("textarea").fill(" ".join(str(n * n % 97) for n in range(200)))
    expect(page.get_by_text("of 49 states")).to_be_visible()
    address = link(page)
    page.get_by_role("button", name="Share").click()
    expect(page.get_by_text("There is no QR code")).to_contain_text("on a lesson file")
    page.get_by_role("button", name="Copy the link").click()
    page.keyboard.press("Escape")
    page.locator("textarea").fill("")
    page.keyboard.press("Control+v")
    assert page.locator("textarea").input_value().endswith(address)


def test_a_priors_link_holds_an_upload_and_says_how_to_be_short_enough_for_a_code(page, visit):
    bring(page, MINE + "".join(f"w{n**3 % 997 % 40},yes\n" for n in range(96)))
    page.get_by_role("link", name="Priors").click()
    expect(page.get_by_text("Rows used")).to_be_visible()
    settle(page)
    page.get_by_role("button", name="Share").click()
    page.get_by_text("Put my data in the link").click()
    expect(page.get_by_text("start the app on your table's file")).to_be_visible()
    student = visit(link(page), locale="en")
    expect(student.locator(".product").last).to_contain_text("98/100")


def near_the_limit(first):
    """49 MB in 3,000 cells, which is quicker to read than as many bytes in small ones."""
    rows = (f"{first},{n % 2}{'x' * 51_000},{'pq'[n % 2]}\n" for n in range(1000))
    return "secret,padding,walk\n" + "".join(rows)


def test_a_table_and_a_file_to_predict_at_the_limit_outlast_a_reload(page):
    upload(page, near_the_limit("sun"))
    expect(cell(page, "secret", 1)).to_have_value("sun", timeout=90_000)
    page.get_by_role("link", name="Evaluate").click()
    expect(page.get_by_text("A file of rows to predict")).to_be_visible(timeout=90_000)
    upload(page, near_the_limit("hail"), "new.csv", nth=-1)
    predictions = page.locator(".st-key-predictions")
    expect(predictions).to_contain_text("new.csv", timeout=90_000)
    page.wait_for_function("bayesAutosave.fetching.size === 3")
    assert page.evaluate(STORED_TABLES) == 3
    page.reload()
    expect(predictions).to_contain_text("new.csv", timeout=120_000)
    expect(page.locator(".checkup").first).to_contain_text("1,000 rows, 3 columns")
    expect(page.get_by_text("Bringing back your work")).to_be_hidden()


def test_a_restore_that_fails_leaves_a_usable_page_and_can_be_tried_again(page):
    bring(page, LARGE)
    assert page.evaluate(STORED_TABLES) == 2  # the table and its file
    page.route("**/uploads/**", lambda route: route.abort())
    page.reload()
    expect(page.get_by_role("alert")).to_contain_text("Your table could not be brought back")
    expect(page.locator(".verdict")).to_contain_text("85.7%")
    page.unroute("**/uploads/**")
    open_work(page, "mine.csv")
    expect(cell(page, "secret", 1)).to_have_value("sun")


def test_the_browser_is_asked_to_persist_once_there_is_work(page):
    page.evaluate("() => { navigator.storage.persist = async () => (window.asked = true) }")
    pick(page, "Examples", "Iris")
    assert not page.evaluate("window.asked")
    bring(page, MINE)
    assert page.evaluate("window.asked")


def test_a_deletion_is_told_and_undone_from_its_notice(page):
    page.get_by_label("Drop this column").nth(1).click()
    notice = page.locator(".notices .deleted")
    expect(notice).to_contain_text("Deleted the column “Feature 1”.")
    notice.get_by_role("button", name="Undo").click()
    expect(page.locator(".verdict")).to_contain_text("85.7%")
    expect(notice).to_be_hidden()
    page.get_by_role("radio", name="Probabilities").click()
    page.get_by_title("Remove Feature 2").click()
    expect(notice).to_contain_text("Deleted “Feature 2”.")
    notice.get_by_role("button", name="Undo").click()
    expect(page.get_by_title("Remove Feature 2")).to_be_visible()
