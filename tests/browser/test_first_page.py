import pytest
from playwright.sync_api import expect

from tests.browser.driver import cell, downloaded, new, paste, pick, settle, upload

WEATHER = "sky,temp,walk\nsun,21.5,yes\nrain,12.4,no\nsun,17.8,yes\nrain,15.1,no\nsun,11,no\n"


def saved(page):
    return downloaded(page, "Save CSV").splitlines()


@pytest.mark.parametrize("language", ["en", "zh"])
def test_the_lesson_is_answered_on_the_first_screen(visit, language):
    page = visit(f"/?lang={language}")
    expect(page.locator(".product")).to_contain_text(
        ["5/10 × 2/5 × 3/5 = 0.12", "5/10 × 1/5 × 1/5 = 0.02"]
    )
    expect(page.locator(".verdict")).to_contain_text("85.7%")
    expect(page.locator(".card").last.locator("td .factor")).to_have_text(
        ["1/5", "3/5", "1/5", "1/5", "3/5", "1/5"]
    )
    lit = page.locator(".card .factor:not(.unlit)")
    expect(lit).to_have_text(["5/10", "5/10", "2/5", "1/5", "3/5", "1/5"])
    for part in [".sheet", ".working", ".cards"]:
        expect(page.locator(part)).to_be_in_viewport(ratio=1)


def test_an_edit_shows_what_it_changed_and_can_be_undone(visit):
    page = visit()
    cell(page, "Feature 1", 1).fill("2")
    page.keyboard.press("Enter")
    expect(page.locator(".change b")).to_have_text(["2/5 → 3/5", "85.7% → 90.0%"])
    page.get_by_title("Undo").click()
    expect(page.locator(".verdict")).to_contain_text("85.7%")
    expect(cell(page, "Feature 1", 1)).to_have_value("1")


def test_a_factor_marks_its_rows(visit):
    page = visit()
    page.locator(".product .factor").nth(1).click()
    expect(page.locator("tr.above th")).to_have_text(["2●", "4●"])
    expect(page.locator("tr.below th")).to_have_text(["1●", "3●", "5●"])


def test_a_tie_a_veto_and_no_answer(visit):
    page = visit()
    page.get_by_label("Delete this row").nth(9).click()
    expect(page.locator(".warning")).to_contain_text("p(Feature 2=80 | y=1) = 0/4")
    page.get_by_role("button", name="Apply Laplace smoothing").click()
    expect(page.locator(".cards")).to_contain_text("(2+1)/(5+3)")

    page = visit()
    pick(page, "x¹ Feature 1", "1")
    pick(page, "x² Feature 2", "60")
    expect(page.locator(".verdict")).to_contain_text("A tie")
    cell(page, "Feature 2", 1).fill("40")
    cell(page, "Feature 1", 7).fill("2")
    cell(page, "Feature 1", 8).fill("2")
    page.keyboard.press("Enter")
    expect(page.locator(".verdict")).to_contain_text("There is no answer")


def test_quick_edits_a_page_switch_and_a_language_switch_lose_nothing(visit):
    page = visit()
    cell(page, "Feature 1", 1).click()
    page.keyboard.type("7\n8\n9\n7\n8\n9\n")
    page.get_by_label("Delete this row").nth(7).click()
    page.get_by_label("No., new row").click()
    for key in ["1", "1", "Tab", "2", "Tab", "8", "0", "Tab", "1", "Tab", "1", "2", "Tab", "3"]:
        page.keyboard.press(key)  # the last cell is never confirmed
    page.get_by_role("link", name="Boundaries").click()
    expect(page.locator(".plot")).to_be_visible()
    page.get_by_role("link", name="Naive Bayes").click()
    expect(page.locator(".verdict")).to_be_visible()
    settle(page)
    page.get_by_role("radio", name="中文").click()
    expect(page.locator(".verdict")).to_contain_text("答案")
    expect(page.locator(".product").first).to_contain_text("5/10")
    assert downloaded(page, "保存 CSV").splitlines()[1:] == [
        *["1,7,60,0", "2,8,80,0", "3,9,80,0", "4,7,80,0", "5,8,40,0", "6,9,40,1", "7,1,40,1"],
        *["9,3,60,1", "10,3,80,1", "11,2,80,1", "12,3,,"],
    ]


def test_columns_are_added_renamed_dropped_and_reset(visit):
    page = visit()
    page.get_by_label("Add a column").click()
    expect(page.get_by_label("Column name 5")).to_have_value("Class")
    page.get_by_label("Column name 2").fill("size")
    page.keyboard.press("Enter")
    page.get_by_label("Drop this column").nth(2).click()
    expect(page.locator(".product").first).to_contain_text("5/10 × 2/5 = 0.2")
    assert saved(page)[:2] == ["No.,size,x3,Class", "1,1,,0"]
    page.get_by_role("button", name="Reset").click()
    expect(page.locator(".verdict")).to_contain_text("85.7%")


def test_a_spreadsheet_is_pasted_into_a_blank_table(visit):
    page = visit()
    new(page, "Rows of data")
    paste(cell(page, "x1", 1), WEATHER.replace(",", "\t"))
    expect(page.locator(".verdict")).to_contain_text("class yes")
    assert saved(page) == WEATHER.splitlines()
    page.reload()
    expect(page.locator(".checkup")).to_contain_text("5 rows, 3 columns")


def test_an_upload_and_a_bad_one(visit):
    page = visit()
    upload(page, WEATHER)
    expect(page.locator(".product").last).to_contain_text("2/5 × 3/4")
    kinds = page.get_by_label("Kind of column")
    assert [kind.input_value() for kind in kinds.all()] == ["category", "number", "class"]
    upload(page, "a,b\n1,2\n1,2,3\n1,2\n")
    expect(page.get_by_role("alert").first).to_contain_text("Line 3 has too many cells")
    expect(cell(page, "sky", 1)).to_have_value("sun")


def test_the_language_follows_the_link_and_else_the_browser(visit):
    expect(visit(locale="zh-CN").locator(".verdict")).to_contain_text("答案")
    expect(visit("/?lang=en", locale="zh-CN").locator(".verdict")).to_contain_text("The answer")


def test_a_typed_table_of_heights_is_saved_with_its_last_cell(visit):
    page = visit()
    new(page, "Rows of data")
    cell(page, "x1", 1).click()
    rows = ["180,a,M", "175,a,M", "170,b,M", "160,b,F", "165,b,F", "158,a,F"]
    for row in rows:
        for text, key in zip(row.split(","), ["Tab", "Tab", "Enter"], strict=True):
            page.keyboard.type(text)
            page.keyboard.press(key)
    page.get_by_role("button", name="Read them as numbers").click()
    expect(page.locator(".card").nth(1)).to_contain_text("175")  # the mean of class M
    cell(page, "x1", 6).fill("159")
    assert saved(page) == ["x1,x2,y", *rows[:5], "159,a,F"]


def test_controls_keep_their_values_from_page_to_page(visit):
    page = visit()
    pick(page, "Examples", "Penguins")
    page.get_by_role("link", name="Evaluate").click()
    page.get_by_role("radio", name="Calibration").click()
    expect(page.locator(".st-key-roc .legendtext").first).to_contain_text("Adelie")
    expect(page.get_by_role("combobox", name="Examples")).to_have_value("Penguins")


def test_a_closed_option_follows_a_new_sample(visit):
    page = visit()
    page.get_by_role("button", name="Options").click()
    page.get_by_text("Smooth the prior too").click()
    settle(page)
    page.keyboard.press("Escape")
    pick(page, "Examples", "Play tennis")
    page.get_by_role("slider").press("End")
    expect(page.locator(".product").first).to_contain_text("5/14 × 8/20")


@pytest.mark.parametrize(
    ("button", "shown"), [("Share", "Embed this view"), ("Present", "Hide the")]
)
def test_one_tap_confirms_a_cell_and_presses_a_button(visit, button, shown):
    page = visit()
    cell(page, "Feature 1", 1).fill("2")
    page.get_by_text(button, exact=True).tap()
    expect(page.locator(".product").first).to_contain_text("5/10 × 3/5 × 3/5")
    expect(page.get_by_text(shown)).to_be_visible()


def wide_table(columns):
    """Sixty rows, whose last feature is a number everywhere but in row 48."""
    names = [f"feature{j}" for j in range(1, columns)]
    lines = [",".join([*names, "class"])]
    for i in range(60):
        words = [["sunny", "rain", "cloudy"][(i + i // (j + 2)) % 3] for j in range(columns - 2)]
        number = "oops" if i == 47 else f"{10.5 + 1.3 * i:.1f}"
        lines.append(",".join([*words, number, ["yes", "no"][i % 7 % 2]]))
    return "\n".join(lines)


def is_uncovered(field):
    """Whether a cell is what a click on its middle would reach."""
    return field.evaluate(
        """(field) => {
            const { x, y, width, height } = field.getBoundingClientRect();
            return document.elementFromPoint(x + width / 2, y + height / 2) === field;
        }"""
    )


def test_a_table_of_five_columns_shows_them_all(visit):
    page = visit()
    upload(page, wide_table(5))
    expect(cell(page, "feature4", 1)).to_be_visible()
    assert page.locator(".sheet").evaluate("sheet => sheet.scrollWidth <= sheet.clientWidth")
    expect(page.locator(".more-columns button:visible")).to_have_count(0)


@pytest.mark.parametrize("columns", [8, 20])
def test_hidden_columns_are_counted_and_a_click_leads_to_them(visit, columns):
    page = visit()
    upload(page, wide_table(columns))
    last, onward = cell(page, f"feature{columns - 1}", 1), page.locator(".more-columns button").last
    expect(onward).to_contain_text("More columns")
    assert not is_uncovered(last)
    for _ in range(columns):
        if onward.is_visible():
            onward.click()
            settle(page)
    assert is_uncovered(last)
    expect(page.locator(".more-columns button").first).to_be_visible()


@pytest.mark.parametrize(("button", "text"), [("Show cells", "oops"), ("Empty them", "")])
def test_the_cell_that_a_fix_names_is_brought_into_view(visit, button, text):
    page = visit()
    upload(page, wide_table(30))
    page.locator(".notice", has_text="oops").get_by_role("button", name=button).click()
    named = cell(page, "feature29", 48)
    expect(named).to_have_value(text)
    expect(named).to_be_in_viewport()
    expect(page.locator("td.pointed")).to_have_count(1)
    assert is_uncovered(named)


def test_play_tennis_shows_its_losses_and_its_decision_together(visit):
    page = visit()
    pick(page, "Examples", "Play tennis")
    page.get_by_text("Losses", exact=True).click()
    page.get_by_label("Loss of “No” if the class is Yes").fill("5")
    page.keyboard.press("Enter")
    decision = page.locator(".deciding .verdict")
    expect(decision).to_contain_text("“Yes”")  # 5 × 0.205 > 1 × 0.795
    for part in [decision, page.locator(".losses"), page.locator(".st-key-heading")]:
        expect(part).to_be_in_viewport(ratio=1)
    page.get_by_role("button", name="Present").click()
    expect(page.get_by_role("button", name="Stop presenting")).to_be_visible()
    expect(decision).to_be_in_viewport(ratio=1)


def test_a_question_is_set_from_the_first_page(visit):
    page = visit()
    pick(page, "Examples", "Play tennis")
    page.get_by_role("button", name="Set as a question").click()
    expect(page.locator(".st-key-question")).to_contain_text("Outlook=Sunny")
    lock = page.get_by_role("button", name="Show only the question")
    expect(lock).to_be_in_viewport(ratio=1)
    lock.click()
    expect(page.get_by_text("Printable worksheet")).to_have_count(0)
