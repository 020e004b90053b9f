"""Regression pins: work that the release of format version 2 left in Chromium is found again.

Never regenerate them. The teacher uploaded days.csv (690 rows, so it is stored as a base), changed
a cell, deleted a row, began a course and opened week.csv to predict. The student is Ada, whose
answers to the pinned course are those of the pinned hand-in.
"""

import json
import re
from pathlib import Path

import pytest
from playwright.sync_api import expect

from tests.browser.driver import cell, dialog, downloaded, open_work, settle

RELEASED = Path(__file__).parents[1] / "released"
STORAGE = json.loads((RELEASED / "browser.version2.json").read_text(encoding="utf-8"))
HAND_IN = json.loads((RELEASED / "hand_in.version1.json").read_text(encoding="utf-8"))
COURSE_LINK = (RELEASED / "course.version1.link").read_text().strip()
WRITE_STORAGE = """async (kept) => {
    Object.assign(sessionStorage, kept.sessionStorage);
    Object.assign(localStorage, kept.localStorage);
    await new Promise((resolve, reject) => {
        const opening = indexedDB.open("bayes-tables", 1);
        opening.onupgradeneeded = () => {
            const tables = opening.result.createObjectStore("tables");
            for (const { name, time, type, text } of kept.indexedDB) {
                tables.put({ name, time, text: new Blob([text], { type }) }, name);
            }
        };
        opening.onsuccess = () => resolve(opening.result.close());
        opening.onerror = () => reject(opening.error);
    });
}"""


@pytest.fixture
def returning(browser, address):
    """Open the app in a browser that has a user's storage: in their old tab, or at a new path."""
    context = browser.new_context(viewport={"width": 1366, "height": 768}, locale="en")
    page, faults = context.new_page(), []
    page.on("pageerror", lambda error: faults.append(error))

    def returning(user, path=None):
        kept = STORAGE[user] | ({"sessionStorage": {}} if path else {})
        page.goto(f"{address}/_stcore/health")  # the app's origin, without the app
        page.evaluate(WRITE_STORAGE, kept)
        page.goto(address + (path or kept["address"]))
        settle(page)
        return page

    yield returning
    faults += page.locator(".st-key-rescue, [data-testid=stException]").all_inner_texts()
    context.close()
    assert faults == []


def press(page, name):
    settle(page)
    page.get_by_role("button", name=re.compile(f"{re.escape(name)}$")).last.click()


def expect_the_edited_table(page):
    expect(cell(page, "sky", 1)).to_have_value("hail")
    expect(page.locator(".product").first).to_contain_text("459/689 × 231/462 × 1/461")


def expect_the_predictions(page):
    expect(page.get_by_text("Rows predicted by Naive Bayes: 2, from week.csv")).to_be_visible()
    expect(page.get_by_role("row").filter(has_text="hail")).to_contain_text("99.1%")


def expect_the_draft(page):
    press(page, "Try it as a student")
    expect(page.locator(".st-key-tour")).to_contain_text("Nearly two years")
    expect_the_edited_table(page)


def expect_the_answers(page):
    press(page, "Hand in")
    handed = json.loads(downloaded(page, "Save the file to hand in"))
    assert (handed["student"], handed["answers"]) == ("Ada", HAND_IN["answers"])


def test_a_teachers_tab_has_its_table_its_file_to_predict_and_its_draft(returning):
    page = returning("teacher")
    expect_the_predictions(page)
    page.get_by_role("link", name="Naive Bayes").click()
    expect_the_edited_table(page)
    press(page, "My course (1)")
    expect_the_draft(page)


def test_a_new_tab_lists_the_table_and_the_draft(returning):
    page = returning("teacher", "/?lang=en")
    open_work(page, "days.csv")
    expect_the_edited_table(page)
    page.get_by_role("link", name="Evaluate").click()
    expect_the_predictions(page)
    dialog(page, "courses")
    press(page, "Write a course")
    press(page, "“Untitled course” (1)")
    expect_the_draft(page)


def test_a_students_tab_has_its_answers(returning):
    page = returning("student")
    expect(page.locator(".st-key-steps input").first).to_have_value("0.6")
    expect_the_answers(page)


def test_a_new_tab_on_the_course_link_brings_the_answers_back(returning):
    page = returning("student", COURSE_LINK)
    press(page, "Bring back the answers of Ada")
    expect(page.locator(".st-key-tour")).to_contain_text("Now your own table")
    expect_the_answers(page)
