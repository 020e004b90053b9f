"""Two copies behind deploy/haproxy.cfg, for `make balancer`. `make test` leaves this out."""

import json
import signal
from contextlib import ExitStack, contextmanager
from dataclasses import dataclass, replace
from subprocess import Popen

import pytest
import requests
from playwright.sync_api import expect

from explorer.lesson.course import Course, CourseStep
from explorer.storage import courses
from explorer.teaching.exercises import fresh
from tests.browser.driver import (
    APP,
    CLASSROOM,
    another_tab,
    cell,
    downloaded,
    drag_a_class,
    serving,
    settle,
    upload,
)
from tests.browser.test_course import STORED_TABLES, press
from tests.browser.test_hosting import move_a_slider
from tools.balancer import COOKIE, balancing

SMALL = "sky,walk\nsun,yes\nsun,yes\nrain,no\nrain,no\n"
# 30 MB: more than a WebSocket message may hold, so only streaming brings it back after a reload.
LARGE = "sky,walk\n" + f"{'sun' * 33},yes\n{'rain' * 25},no\n" * 145_000
MEDIUM = "wind,walk\n" + "calm,yes\ngale,no\n" * 5000  # which is also sent back by HTTP
STOPS = {"killed": signal.SIGKILL, "stopped": signal.SIGTERM, "hung": signal.SIGSTOP}
PATIENCE = 120_000  # ms; HAProxy gives a hung copy over half a minute


@dataclass(frozen=True)
class School:
    address: str  # HAProxy's, under a name that is not localhost
    copies: dict[str, Popen]  # by the value of their cookie


@contextmanager
def school_serving(*file):
    command = [*APP[:-1], *file, APP[-1]]
    with ExitStack() as running:
        (first, one), (second, two) = (running.enter_context(serving(command)) for _ in range(2))
        address, _ = running.enter_context(balancing(first, second))
        yield School(address.replace("127.0.0.1", CLASSROOM), {"copy1": one, "copy2": two})


@pytest.fixture
def address():
    """Stand in for the single server, which `visit` would start."""


@pytest.fixture
def school():
    with school_serving() as school:
        yield school


@pytest.fixture
def school_with_a_course(tmp_path):
    """Serve two steps of the tour: the first page, and an exercise."""
    first, exercise = courses.tour().steps[0], courses.tour().steps[11]
    question = replace(exercise.lesson, practice=replace(exercise.lesson.practice, is_set=True))
    steps = (
        CourseStep(first.route, first.lesson, "Read this"),
        CourseStep(exercise.route, question, "Work this"),
    )
    path = tmp_path / "week3.course.json"
    path.write_text(courses.to_file(Course("Week 3", steps)), encoding="utf-8")
    with school_serving(str(path)) as school:
        yield school


def copy_of(page):
    [value] = [cookie["value"] for cookie in page.context.cookies() if cookie["name"] == COOKIE]
    return value


def upload_and_keep(page, table):
    """Upload a table, and wait until the browser has stored it."""
    upload(page, table)
    column = table.split(",")[0]
    expect(cell(page, column, 1)).to_be_visible(timeout=PATIENCE)
    settle(page)
    page.evaluate(STORED_TABLES)


def session_of(page):
    return page.evaluate("bayesUnsent.visit")


def stop_the_copy(school, pages, stop):
    """Stop the copy that these tabs of one browser use, and wait until they are on the other."""
    copy, sessions = copy_of(pages[0]), [session_of(page) for page in pages]
    school.copies[copy].send_signal(stop)
    for page, old in zip(pages, sessions, strict=True):
        is_new = "(old) => (window.bayesUnsent?.visit ?? old) !== old"
        page.wait_for_function(is_new, arg=old, timeout=PATIENCE, polling=200)
        settle(page)
    assert {copy, copy_of(pages[0])} == set(school.copies)


def test_users_at_one_address_are_spread_and_stay_with_their_copy(school):
    address = school.address.replace(CLASSROOM, "127.0.0.1")
    given = []
    for _ in range(6):
        with requests.Session() as user:
            user.trust_env = False  # never through a proxy
            given.append(user.get(address).cookies[COOKIE])
            # The longest link, followed from a page that has one too.
            longest = f"{address}/boundaries?lang=en&s={'A' * 7800}"
            again = user.get(longest, headers={"Referer": longest})
            assert again.ok and COOKIE not in again.cookies
    assert sorted(given) == ["copy1"] * 3 + ["copy2"] * 3


def test_each_copy_takes_uploads_and_gestures_and_gives_downloads(school, visit):
    users = [visit(at=school.address, locale="en") for _ in range(2)]
    assert {copy_of(page) for page in users} == set(school.copies)
    for page in users:
        upload_and_keep(page, SMALL)
        assert downloaded(page, "Save CSV") == SMALL
        page.get_by_role("link", name="Boundaries").click()
        move_a_slider(page)
        drag_a_class(page)


def test_a_large_table_goes_up_and_down_and_follows_its_user(school, visit):
    page = visit(at=school.address, locale="en")
    page.set_default_timeout(PATIENCE)
    upload_and_keep(page, LARGE)
    stop_the_copy(school, [page], signal.SIGKILL)
    expect(cell(page, "sky", 1)).to_have_value("sun" * 33)
    is_whole = downloaded(page, "Save CSV") == LARGE  # pytest would take minutes to show a diff
    assert is_whole


@pytest.mark.parametrize("how", STOPS)
def test_users_come_back_on_the_other_copy_with_their_work(school, visit, how):
    edited = visit(at=school.address, locale="en")
    bystander = visit(at=school.address, locale="en")
    assert copy_of(bystander) != copy_of(edited)
    undisturbed = session_of(bystander)
    cell(edited, "Feature 1", 1).fill("2")
    edited.keyboard.press("Enter")
    expect(edited.locator(".product").first).to_contain_text("5/10 × 3/5 × 3/5")
    uploaded = another_tab(edited, school.address)
    upload_and_keep(uploaded, MEDIUM)
    plane = another_tab(edited, f"{school.address}/boundaries")
    errors = drag_a_class(plane)

    stop_the_copy(school, [edited, uploaded, plane], STOPS[how])
    expect(edited.locator(".product").first).to_contain_text("5/10 × 3/5 × 3/5")
    assert downloaded(uploaded, "Save CSV") == MEDIUM
    expect(plane.locator(".st-key-errors .figures")).to_have_text(errors)
    assert session_of(bystander) == undisturbed

    upload_and_keep(edited, SMALL)
    assert downloaded(edited, "Save CSV") == SMALL
    drag_a_class(plane)
    move_a_slider(plane)


@pytest.mark.parametrize("how", ["killed", "stopped"])
def test_a_served_course_goes_on_with_its_answers(school_with_a_course, visit, how):
    school = school_with_a_course
    students = [visit(at=school.address, locale="en") for _ in range(2)]
    assert {copy_of(page) for page in students} == set(school.copies)
    for page in students:
        expect(page.locator(".st-key-tour")).to_contain_text("Read this")
    page = students[0]
    press(page, "Continue")
    answer = str(next(iter(fresh("counts", 0).values().values())))
    field = page.locator(".st-key-steps input").first
    field.fill(answer)
    page.keyboard.press("Enter")
    expect(page.get_by_text("✓ Right.")).to_be_visible()
    settle(page)

    stop_the_copy(school, [page], STOPS[how])
    expect(page.locator(".st-key-tour")).to_contain_text("Work this")
    expect(field).to_have_value(answer)
    press(page, "Hand in")
    page.get_by_label("Your name").fill("Student A")
    hand_in = downloaded(page, "Save the file to hand in")
    assert "Student A" in hand_in and json.dumps(answer) in hand_in
