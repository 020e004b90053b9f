"""An action that only looks leaves the lesson equal, even on a slow server. WALK_STEPS walks on."""

import json
import os
import random
import re
import sys
from urllib.parse import urlencode

import pytest
from playwright.sync_api import expect

from explorer.lesson import Lesson, course_navigation
from explorer.lesson.course import Course, CourseStep
from explorer.lesson.practice import PracticeSettings
from explorer.storage import courses
from tests.browser.driver import APP, dialog, downloaded, pick, serving, settle, upload

# The app, with pauses before some of its widgets, so that the browser cuts its reruns short.
SLOWED = """
import random, time
from explorer.cli import main
from explorer.ui.runtime import binding

pauses, made = random.Random(0), binding.bind
binding.bind = lambda *a, **k: time.sleep(pauses.choice([0, 0, 0, 0.1])) or made(*a, **k)
main()
"""
AGES = "Age,Sex,Lived\n" + "".join(
    f"{20 + 1.5 * n},{'mf'[n % 2]},{'ny'[n < 12]}\n" for n in range(30)
)
PAGES = ["Naive Bayes", "Boundaries", "Independence", "Networks", "Priors", "Markov", "Practice"]
QUESTION = course_navigation.as_step(
    "practice", Lesson.opening().changed(PracticeSettings, {}), True
)
COURSE = Course("Week 1", (CourseStep("", Lesson.opening()), QUESTION))
COURSE_LINK = "/?" + urlencode({"lang": "en", "s": courses.to_link(COURSE)})


@pytest.fixture(scope="module")
def slowed():
    with serving([sys.executable, "-c", SLOWED, *APP[3:]]) as (address, _):
        yield address


def press(page, name):
    page.get_by_role("button", name=re.compile(f"{name}$")).last.click()
    settle(page)


def go(page, title):
    page.get_by_role("link", name=title).click()


def reload(page):
    page.reload()
    settle(page)


def lesson_of(page):
    """The user's work as the server has it, once every widget has reported itself again."""
    settle(page)
    page.evaluate("bayesAutosave.report({})")
    settle(page)
    record = page.evaluate("bayesAutosave.state.record")
    kept = json.loads(record["text"])
    answers = [json.loads(course["text"]).get("answers") for course in record["courses"]]
    return kept["lesson"], kept.get("tour", {}).get("own", {}).get("lesson"), answers


def answer(page, *texts):
    for position, text in enumerate(texts):
        box = page.locator(".st-key-steps input").nth(position)  # which waits until it is drawn
        box.fill(text)
        box.press("Enter")
        settle(page)


def leave_and_resume(page):
    press(page, "Leave")
    reload(page)
    press(page, "Resume the course")
    return page


def back_and_on(page):
    press(page, "Back")
    reload(page)
    press(page, "Continue")
    return page


def in_another_tab(page):
    # A new tab finds only what this one has stored, which the slowed server must first confirm.
    expect(page.get_by_text("✓ Right.")).to_have_count(2)
    settle(page)
    tab = page.context.new_page()
    tab.goto(page.url.split("/practice")[0] + COURSE_LINK)
    press(tab, "Bring back my answers")
    return tab


@pytest.mark.parametrize("return_to", [leave_and_resume, back_and_on, in_another_tab])
def test_a_students_answers_reach_the_hand_in(visit, slowed, return_to):
    page = visit(COURSE_LINK, at=slowed, locale="en")
    press(page, "Continue")
    answer(page, "6/11", "3/6")
    page = return_to(page)
    expect(page.get_by_text("✓ Right.")).to_have_count(2)
    expect(page.locator(".st-key-steps input").first).to_have_value("6/11")
    press(page, "Hand in")
    page.get_by_label("Your name").fill("Student A")
    [handed] = json.loads(downloaded(page, "Save the file to hand in"))["answers"]
    assert list(handed["typed"].values()) == ["6/11", "3/6"]


def test_the_tours_seed_outlasts_a_click(visit, slowed):
    page = visit(at=slowed, locale="en")
    dialog(page, "courses")
    press(page, "Take the tour")
    press(page, "Continue")
    errors = page.locator(".st-key-errors .figures").text_content()
    page.get_by_role("radio", name="Overview").click()
    expect(page.locator(".why")).to_be_visible()
    expect(page.get_by_label("Seed", exact=True)).to_have_value("23")
    expect(page.locator(".st-key-errors .figures")).to_have_text(errors)


def with_an_age(visit, slowed):
    page = visit(at=slowed, locale="en")
    upload(page, AGES)
    page.get_by_label("x¹ Age").fill("45")
    page.keyboard.press("Enter")
    return page


def test_a_typed_query_outlasts_the_tour(visit, slowed):
    page = with_an_age(visit, slowed)
    before = lesson_of(page)
    dialog(page, "courses")
    press(page, "Take the tour")
    press(page, "Continue")
    reload(page)
    press(page, "Leave")
    expect(page.get_by_label("x¹ Age")).to_have_value("45")
    assert lesson_of(page) == before and before[0]["query"]["Age"] == "45"


def set_every_page_up(page):
    """Give each kind of widget a value that is not Streamlit's default."""
    settle(page)
    pick(page, "x² Sex", "f")
    go(page, "Priors")
    page.get_by_text("Pretend to have ten times").click()
    page.get_by_role("slider", name="Rows used").press("ArrowLeft")
    settle(page)
    go(page, "Markov")
    page.get_by_label("Path: type the states in order").fill("sun rain")
    page.keyboard.press("Enter")
    settle(page)
    go(page, "Practice")
    pick(page, "Practice", "A zero count")
    answer(page, "1/2")


@pytest.mark.parametrize("seed", range(2))
def test_a_walk_that_only_looks_leaves_the_lesson_equal(visit, slowed, seed):
    page, choose = with_an_age(visit, slowed), random.Random(seed).choice
    set_every_page_up(page)
    before = lesson_of(page)

    def pause():
        page.wait_for_timeout(choose([0, 50, 200, 600]))

    def hurry_through_pages():
        for _page in range(3):
            go(page, choose(PAGES))
            pause()

    def go_and_come_back():
        go(page, choose(PAGES))
        pause()
        page.go_back()

    def reload_in_a_hurry():
        go(page, choose(PAGES))
        pause()
        page.reload()

    def open_a_section():
        closed = page.locator("summary:visible, [data-testid=stPopoverButton]:visible").all()
        choose([*closed, page.get_by_role("button", name="Share")]).click()
        pause()
        page.keyboard.press("Escape")
        settle(page)  # a dialog may open after the key
        reload(page) if page.get_by_role("dialog").count() else pause()

    def visit_the_tour():
        dialog(page, "courses")
        press(page, "the tour")
        page.get_by_role("button", name="Continue").click()
        choose([pause, lambda: reload(page)])()
        press(page, "Leave")

    looks = [
        hurry_through_pages,
        go_and_come_back,
        reload_in_a_hurry,
        open_a_section,
        visit_the_tour,
    ]
    walked = []
    for _step in range(int(os.environ.get("WALK_STEPS", "8"))):
        walked.append(choose(looks))
        walked[-1]()
        assert lesson_of(page) == before, [look.__name__ for look in walked]
