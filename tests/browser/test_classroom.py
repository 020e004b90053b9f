import re

import pytest
from playwright.sync_api import expect

from explorer.bundled import ROOT
from explorer.storage import courses
from explorer.teaching.exercises import fresh
from tests.browser.driver import cell, dialog, downloaded, link, pick, settle, upload

MINE = "secret,walk\nsun,yes\nsun,yes\nrain,no\nrain,no\n"


@pytest.mark.parametrize(
    ("route", "change", "shown"),
    [
        ("/", lambda page: page.get_by_label("Delete this row").nth(9).click(), ".working"),
        ("/boundaries", lambda page: page.get_by_role("slider").first.press("Home"), ".figures"),
        ("/independence", lambda page: page.locator(".condition").click(), ".working"),
        ("/priors", lambda page: page.get_by_text("ten times the data").click(), ".verdict"),
        ("/markov", lambda page: page.locator("textarea").fill("a b a b b"), ".cards"),
        ("/evaluate", lambda page: pick(page, "Examples", "Play tennis"), ".st-key-contest"),
        ("/practice", lambda page: page.get_by_role("button", name="Another").click(), ".rows"),
    ],
)
def test_a_link_carries_the_page(visit, route, change, shown):
    page = visit(route)
    before = page.locator(shown).text_content()
    change(page)
    expect(page.locator(shown)).not_to_have_text(before)
    expect(page).to_have_url(re.compile("&s="))
    expect(visit(link(page)).locator(shown)).to_have_text(page.locator(shown).text_content())


def test_an_upload_stays_private_until_asked_and_a_lesson_file_holds_it(visit):
    page = visit()
    upload(page, MINE)
    expect(cell(page, "secret", 1)).to_have_value("sun")
    other = visit(link(page), locale="en")
    expect(other.get_by_role("alert")).to_contain_text("shared without its own table")
    expect(other.locator(".verdict")).to_contain_text("85.7%")
    page.get_by_role("button", name="Share").click()
    expect(page.get_by_text("works on this computer only")).to_be_visible()
    expect(page.get_by_text("Your table is not in this link")).to_be_visible()
    expect(page.get_by_alt_text("QR code")).to_be_visible()
    page.keyboard.press("Escape")
    dialog(page, "save-and-export")
    upload(other, downloaded(page, "Save as a lesson file"), "a.lesson.json")
    expect(cell(other, "secret", 1)).to_have_value("sun")
    page.keyboard.press("Escape")
    dialog(page, "share").get_by_text("Put my data in the link").click()
    expect(page.get_by_text("Your table is not in this link")).to_have_count(0)
    expect(cell(visit(link(page)), "secret", 1)).to_have_value("sun")


def test_a_cut_off_link(visit):
    expect(visit("/?s=eNqrVipLLSrO").get_by_role("alert")).to_contain_text("cut off or altered")


def test_every_link_of_the_teaching_plan_opens_its_step(visit, address):
    manual = (ROOT / "docs" / "teaching.md").read_text(encoding="utf-8")
    links, page = re.findall(r"\(http://127.0.0.1:8501(/.*?)\)", manual), visit()
    for path, step in zip(links, courses.tour().steps, strict=True):
        page.goto(address + path)
        expect(page).to_have_url(re.compile(rf"/{step.route}\?lang=en&tour="))
        expect(page.locator(".st-key-tour")).to_contain_text(step.caption["en"].split("$")[0])
        expect(page.locator(".st-key-rescue")).to_have_count(0)


def test_the_whole_tour_leaves_the_users_table_alone(visit):
    page = visit("/?lang=zh")
    upload(page, MINE)
    expect(page.locator(".checkup")).to_be_visible()
    dialog(page, "courses").get_by_role("button", name="开始导览").click()
    for number, step in enumerate(courses.tour().steps, 1):
        expect(page.locator(".st-key-tour")).to_contain_text(
            f"{number}/{len(courses.tour().steps)}"
        )
        expect(page).to_have_url(re.compile(rf"/{step.route}\?.*tour={number}$"))
        settle(page)
        expect(page.locator(".st-key-rescue")).to_have_count(0)
        page.locator(".st-key-tour-next button").click()
    expect(page.locator("thead input").first).to_have_value("secret")


def test_an_answer_is_revealed_key_by_key(visit):
    page = visit()
    page.get_by_role("button", name="Present").click()
    page.set_viewport_size({"width": 1024, "height": 768})
    page.get_by_role("button", name="Hide the answer").click()
    for shown in ["? × ? × ? = ?", "5/10 × ? × ? = ?", "5/10 × 2/5 × ? = ?", "3/5 = ?", "= 0.12"]:
        expect(page.locator(".product").first).to_contain_text(shown)
        expect(page.locator(".percent")).to_have_count(0)
        settle(page)
        page.keyboard.press("ArrowRight")
    expect(page.locator(".verdict")).to_contain_text("85.7%")
    expect(page.locator(".cards")).to_be_in_viewport(ratio=1)


def test_an_exercise_is_solved_wrongly_and_then_rightly(visit):
    page, exercise = visit("/practice"), fresh("counts", 0)
    fields = page.locator(".st-key-steps input")
    fields.nth(1).fill(f"{exercise.steps[1].ratio.count}/{len(exercise.table)}")
    page.keyboard.press("Enter")
    expect(page.get_by_text("divided by all the rows")).to_be_visible()
    for j, value in enumerate(exercise.values().values()):
        fields.nth(j).fill(str(value))
        page.keyboard.press("Enter")
    expect(page.get_by_text("All correct.")).to_be_visible()
    page.get_by_text("Printable worksheet").click()
    assert downloaded(page, "Worksheet").count("Variant ") == 4
    assert "___" not in downloaded(page, "Answer key")


def test_the_html_export_stands_alone(visit):
    page = visit()
    dialog(page, "save-and-export")
    page.get_by_text("add the picture from GDA boundaries").click()
    settle(page)
    exported = downloaded(page, "HTML")
    assert "<script" not in exported and "http" not in exported
    page.set_content(exported)
    expect(page.locator(".product").first).to_contain_text("5/10 × 2/5 × 3/5 = 0.12")
    expect(page.locator(".printed")).to_be_visible()


def test_the_tour_fits_the_projector_and_its_keys_work_after_a_click(visit):
    page = visit("/?tour=1")
    page.get_by_role("button", name="Present").click()
    expect(page).to_have_url(re.compile("&s="))
    presenting = page.url
    pick(page, "x² Feature 2", "40")
    expect(page.locator(".verdict")).to_be_in_viewport(ratio=1)
    expect(page.get_by_role("combobox", name="x² Feature 2")).not_to_be_focused()
    page.keyboard.press("h")
    expect(page.locator(".percent")).to_have_count(0)
    onward = page.locator(".st-key-tour-next")
    place = onward.bounding_box()["x"]
    page.goto(presenting.replace("tour=1", "tour=7"))
    expect(page.get_by_role("button", name="Stop presenting")).to_be_visible()
    expect(page.locator(".belief").first).to_be_in_viewport(ratio=1)
    assert onward.bounding_box()["x"] == place


def test_a_homework_answer_is_checked_again_as_the_query_changes(visit):
    page = visit()
    page.get_by_text("Check my answer").click()
    page.get_by_label("Your posterior or product").fill("6/7")
    page.keyboard.press("Enter")
    expect(page.get_by_text("✓ That is p(y=0 | x)")).to_be_visible()
    pick(page, "x² Feature 2", "40")
    expect(page.get_by_text("No usual convention or common mistake")).to_be_visible()
