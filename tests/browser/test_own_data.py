from pathlib import Path

from playwright.sync_api import expect

from tests.browser.driver import cell, pick, settle, upload

ROWS = [f"{'晴雨'[i % 2]};{20 - 6 * (i % 2) + i % 5},5;{'是否'[i % 2]}" for i in range(12)]
MESSY = "\n".join(["散步日记", "", "天气;气温;出门", ";°C;", *ROWS, "合计;231;"]).encode("gbk")
ODD = [">50K", "$x$", "<b>", "a_b", "=1+1"]


def test_a_messy_file_is_read_evaluated_and_used_to_predict(visit):
    page = visit()
    upload(page, MESSY)
    checkup = page.locator(".checkup")
    expect(checkup).to_contain_text("12 rows, 3 columns")
    checkup.get_by_role("button", name="Details").click()
    expect(page.get_by_label("Encoding")).to_have_value("gb18030")
    checkup.locator(".note", has_text="合计").get_by_role("button", name="Put it back").click()
    expect(checkup).to_contain_text("13 rows, 3 columns")
    page.get_by_title("Undo").click()
    expect(checkup).to_contain_text("12 rows, 3 columns")
    expect(cell(page, "气温", 1)).to_have_value("20.5")

    page.get_by_role("link", name="Evaluate").click()
    expect(page.locator("[data-model=nb]")).to_contain_text("100.0%")
    page.locator(".confusion button").first.click()
    expect(page.locator(".st-key-judged .product").first).to_contain_text("5/11 × 6/7")
    page.get_by_text("A file of rows to predict").wait_for()
    upload(page, "备注,天气\n=1+1,晴\n-2.5,雪\n", nth=1)
    expect(page.get_by_text("never seen are skipped: 雪")).to_be_visible()
    with page.expect_download() as download:
        page.get_by_role("button", name="Save the predictions").click()
    assert Path(download.value.path()).read_text(encoding="utf-8").split() == [
        "\ufeff备注,天气,prediction,p(否),p(是)",
        "'=1+1,晴,是,0.125,0.875",
        "-2.5,雪,,0.5,0.5",
    ]


def test_an_ambiguous_number_is_read_the_other_way(visit):
    page = visit()
    upload(page, "a;b;y\n1,234;p;u\n5,678;q;u\n1,300;p;v\n5,500;q;v\n")
    expect(cell(page, "a", 1)).to_have_value("1.234")
    pick(page, "Column to predict (y)", "b")
    page.get_by_role("button", name="Read it the other way").click()
    expect(page.locator(".card").nth(1)).to_contain_text("1267")  # the mean of class p


def test_odd_text_shows_as_typed(visit):
    page = visit()
    rows = [f"{i}.5,{i * i % 7}.5,{ODD[i % 5]},{ODD[i % 3]},{ODD[i % 2 * 2]}" for i in range(15)]
    upload(page, "\n".join([",".join(["$x$", "<b>", ">50K", "a_b", "=1+1"]), *rows]))
    expect(page.locator(".card caption")).to_have_text(
        ["p(y)", "p($x$ | y)", "p(<b> | y)", "p(>50K | y)", "p(a_b | y)"]
    )
    expect(page.locator(".st-key-query label")).to_have_count(4)
    labels = page.locator(".st-key-query label").all_inner_texts()
    assert [label.replace("\u2060", "")[3:] for label in labels] == ["$x$", "<b>", ">50K", "a_b"]
    page.get_by_role("link", name="Boundaries").click()
    page.get_by_text("From a table").click()
    pick(page, "Horizontal axis", "$x$")
    expect(page.locator(".xtitle, .ytitle")).to_have_text(["$x$", "<b>"])
    page.get_by_role("link", name="Evaluate").click()
    expect(page.locator(".confusion tbody th")).to_have_text(["●<b>", "▲>50K"])
    settle(page)
    page.get_by_role("radio", name="Calibration").click()
    expect(page.locator(".st-key-roc .legendtext")).to_contain_text(">50K")


def test_a_long_table_is_turned_page_by_page(visit):
    page = visit()
    pick(page, "Examples", "Iris")
    pager = page.locator(".pager")
    expect(pager.get_by_label("Previous")).to_be_disabled()
    pager.get_by_label("Next").click()
    expect(pager).to_contain_text("– 40 / 150")
    pager.get_by_label("Last").click()
    expect(cell(page, "species", 150)).to_have_value("virginica")
    expect(pager.get_by_label("Next")).to_be_disabled()
    pager.get_by_label("Rows").fill("51")
    page.keyboard.press("Enter")
    expect(cell(page, "species", 51)).to_have_value("versicolor")
    pager.get_by_label("Previous").click()
    expect(pager).to_contain_text("– 50 / 150")


def test_a_refused_separator_does_not_stay_selected(visit):
    page = visit()
    upload(page, "a;y\n1,5;p\n2;q\n3,5,1;p\n")
    page.get_by_role("button", name="Details").click()
    page.get_by_label("Separator").select_option(",")
    expect(page.get_by_role("alert").first).to_be_visible()
    expect(page.get_by_label("Separator")).to_have_value(";")


def test_a_file_to_predict_is_refused_beside_its_picker_and_outlasts_a_reload(visit):
    page = visit("/evaluate")
    page.get_by_text("A file of rows to predict").wait_for()
    upload(page, "a,b\n1,2\n1,2,3\n1,2\n", nth=1)
    expect(page.locator(".st-key-problem-place-second")).to_contain_text("Line 3 has too many")
    upload(page, "Feature 1,Feature 2\n2,80\n3,40\n", nth=1)
    expect(page.locator(".st-key-predictions")).to_contain_text("85.7%")
    page.evaluate("Promise.all(bayesAutosave.fetching.values())")
    page.reload()
    expect(page.locator(".st-key-predictions")).to_contain_text("85.7%")


def test_text_that_an_input_method_is_composing_is_not_reported(visit):
    page = visit("/markov")
    page.locator("textarea").fill("a b ")
    expect(page.locator(".cards th .chip").first).to_contain_text("a")
    keyboard = page.context.new_cdp_session(page)
    keyboard.send(
        "Input.imeSetComposition", {"text": "qing", "selectionStart": 4, "selectionEnd": 4}
    )
    page.wait_for_timeout(700)
    settle(page)
    assert "qing" not in page.locator(".cards").inner_text()
    keyboard.send("Input.insertText", {"text": "晴"})
    expect(page.locator(".cards")).to_contain_text("晴")


def test_the_page_asks_which_column_is_the_class(visit):
    page = visit()
    question = page.get_by_role("group", name="Which column is the class?")
    upload(page, "late,wait,stop\nno,1.5,east\nyes,7.5,west\nno,2.5,north\nyes,6,east\n")
    expect(question).to_contain_text("Until you choose, “late” is predicted.")
    settle(page)
    page.reload()
    question.get_by_role("button", name="stop").click()
    expect(question).to_have_count(0)
    expect(page.locator(".st-key-query").get_by_role("combobox")).to_have_value("no")
    page.get_by_title("Undo").click()
    question.get_by_role("button", name="late").click()
    expect(question).to_have_count(0)
    settle(page)
    page.reload()
    expect(page.locator(".checkup")).to_contain_text("Predicting “late”")
    expect(question).to_have_count(0)
