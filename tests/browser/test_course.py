"""A teacher writes a course on their own table, a student takes it, and it is marked."""

import re

from playwright.sync_api import expect

from tests.browser.driver import cell, dialog, downloaded, pick, settle, upload
from tests.classes import zipped

MINE = "secret,walk\nsun,yes\nsun,yes\nrain,yes\nrain,no\nrain,no\n"
LARGE = "secret,other,walk\n" + "sun,u,yes\nrain,v,no\nsun,v,no\n" * 1000
STORED_TABLES = "async () => void (await Promise.all(bayesAutosave.fetching.values()))"


def press(page, name):
    settle(page)
    page.get_by_role("button", name=re.compile(f"{re.escape(name)}$")).last.click()


def add(page, button, caption):
    press(page, button)
    page.get_by_label("Caption: what to notice").fill(caption)
    press(page, "Add")
    expect(page.get_by_role("dialog")).to_have_count(0)


def begin(page, table):
    upload(page, table)
    expect(cell(page, "secret", 1)).to_have_value("sun")
    dialog(page, "courses")
    press(page, "Write a course")
    add(page, "Begin with this page", "Five days")


def test_a_course_is_written_taken_and_marked(visit):
    teacher = visit(locale="en")
    begin(teacher, MINE)
    teacher.get_by_role("link", name="Practice").click()
    pick(teacher, "Practice", "The first page's question")
    add(teacher, "Add as a step", "By hand")
    press(teacher, "My course (2)")
    teacher.get_by_text("Hand out").click()
    teacher.get_by_text("Put my data in the link").click()
    link = teacher.get_by_label("The link", exact=True).input_value()

    student = visit("/" + link.split("/", 3)[3], locale="en")
    expect(student.locator(".st-key-tour")).to_contain_text("1/2 Five days")
    press(student, "Continue")
    student.locator(".st-key-steps input").first.fill("2/5")
    student.keyboard.press("Enter")
    expect(student.get_by_text("✓ Right.")).to_be_visible()
    press(student, "Hand in")
    student.get_by_label("Your name").fill("Student A")
    student.keyboard.press("Tab")
    student.keyboard.type("007", delay=200)  # slowly, and with no Enter
    file = downloaded(student, "Save the file to hand in")

    teacher.get_by_text("Results", exact=True).click()
    expect(teacher.get_by_text("Drop in the files")).to_be_visible()
    archive = zipped({"Student A_1_assignsubmission_file_/a.json": file})
    upload(teacher, archive, "class.zip", nth=-1)
    expect(teacher.locator(".marks tbody tr").first).to_contain_text("Student A0071/7✓–")
    assert "Student A,007,1,7" in downloaded(teacher, "Save for the gradebook (CSV)")
    teacher.reload()
    press(teacher, "My course (2)")
    teacher.get_by_text("Results", exact=True).click()
    expect(teacher.locator(".marks tbody tr").first).to_contain_text("Student A0071/7✓–")
    press(teacher, "Clear the files")
    expect(teacher.get_by_role("dialog")).to_contain_text("Deleted the hand-ins.")
    press(teacher, "Undo")
    expect(teacher.locator(".marks tbody tr").first).to_contain_text("Student A0071/7✓–")


def test_a_caption_outlasts_a_reload_and_an_unsaved_course_is_pointed_out(visit):
    page = visit(locale="en")
    dialog(page, "courses")
    press(page, "Write a course")
    press(page, "Begin with this page")
    caption = page.get_by_label("Caption: what to notice")
    caption.fill("Half a thou")
    settle(page)
    page.reload()
    expect(caption).to_have_value("Half a thou")
    press(page, "Add")
    unsaved = page.get_by_test_id("stSidebar").get_by_text("in no saved file")
    expect(unsaved).to_be_visible()
    press(page, "My course (1)")
    assert "Half a thou" in downloaded(page, "Save as a course file")
    expect(unsaved).to_have_count(0)


def test_a_formula_is_typeset_in_the_preview_the_list_and_the_banner(visit, address):
    page, requests = visit(locale="en"), []
    page.on("request", lambda request: requests.append(request.url))
    dialog(page, "courses")
    press(page, "Write a course")
    press(page, "Begin with this page")
    picture = f"{address}/picture.png"
    page.get_by_label("Caption: what to notice").fill(
        f"**Half** is $\\frac12$\n    ![a]({picture}) <img src={picture}> "
        f"$\\includegraphics{{{picture}}}$ $\\href{{{picture}}}{{b}}$"
    )
    expect(page.locator(".step-preview .katex .mfrac")).to_be_visible()
    press(page, "Add")
    press(page, "My course (1)")
    expect(page.locator("ol.steps .katex .mfrac")).to_be_visible()
    press(page, "Try it as a student")
    banner = page.locator(".st-key-tour")
    expect(banner.locator(".katex .mfrac")).to_be_visible()
    expect(banner.locator("strong")).to_have_text(["1/1", "Half"])
    expect(banner.locator("br")).to_have_count(1)
    expect(banner.locator("img, .katex a")).to_have_count(0)
    assert picture not in requests


def test_a_course_outlives_a_reload_and_its_tab_until_it_is_forgotten(visit, address):
    page = visit(locale="en")
    begin(page, LARGE)
    settle(page)
    page.evaluate(STORED_TABLES)
    page.reload()
    expect(page.get_by_role("button", name="My course (1)")).to_be_visible()
    tab = page.context.new_page()
    tab.goto(address)
    dialog(tab, "courses")
    press(tab, "Write a course")
    press(tab, "“Untitled course” (1)")
    press(tab, "Try it as a student")
    expect(cell(tab, "secret", 1)).to_have_value("sun")
    press(tab, "My work")
    press(tab, "Forget my work")
    press(tab, "Forget it all")
    for own in (tab, page):
        expect(own.get_by_role("button", name="My course (1)")).to_have_count(0)
    kept = str(page.context.storage_state(indexed_db=True))
    assert "Five days" not in kept and "secret" not in kept


def test_a_step_comes_into_view_and_back_goes_to_the_last_one(visit):
    page = visit(viewport={"width": 1024, "height": 768})
    cell(page, page.locator("thead input").first.input_value(), 10).scroll_into_view_if_needed()
    bar = page.locator(".st-key-tour")
    dialog(page, "courses")
    for number, button in enumerate(["Take the tour", "Continue", "Continue", "Continue"], 1):
        press(page, button)
        expect(page).to_have_url(re.compile(f"tour={number}$"))
        expect(bar).to_be_in_viewport(ratio=1)
    for subject in (".verdict", ".grid tbody"):
        expect(page.locator(subject)).to_be_in_viewport(ratio=0.95)
    for number, subject in [(3, ".verdict"), (2, ".plane"), (1, ".verdict")]:
        settle(page)
        page.go_back()
        expect(bar).to_contain_text(re.compile(f"^{number}/"))
        expect(page.locator(subject).first).to_be_visible()
    settle(page)
    page.go_back()
    expect(bar).to_have_count(0)
