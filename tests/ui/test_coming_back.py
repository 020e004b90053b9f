"""Work comes back after a reload, and what is deleted can be put back."""

import asyncio
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace

import pytest
from starlette.requests import Request

from explorer.lesson import Lesson
from explorer.lesson.markov import MarkovSettings
from explorer.storage import courses
from explorer.tables.files.reading import read
from explorer.tables.files.records import FileFormat
from explorer.tables.new_rows import FileToPredict
from explorer.ui.course import drafting, results
from explorer.ui.naive_bayes.editor import apply
from explorer.ui.runtime.upload_stream import ReceivedFiles, receive_file
from explorer.ui.session import Session
from explorer.ui.shell import autosave
from tests.lessons import uploaded
from tests.reloading import after_a_reload
from tests.storage.test_courses import COURSE, HAND_IN

LARGE = b"x,y\n" + b"u,p\nv,q\n" * 1000


def teacher(students):
    session = Session(Lesson.opening(), "en")
    drafting.begin(session, courses.from_file(COURSE))
    files = [(f"{n}.json", HAND_IN.replace(b"Student A", b"S%d" % n)) for n in range(students)]
    results.add(session, files)
    return session


def scores(session):
    papers = session.view(results.Marking).marked(drafting.draft_of(session))[0]
    return [paper.score() for paper in papers]


@pytest.mark.parametrize("students", [2, 60])
def test_a_classs_results_outlast_a_reload(students):
    assert scores(after_a_reload(teacher(students))) == [(2, 7)] * students


def test_lost_hand_ins_leave_the_course_and_a_message():
    again = after_a_reload(teacher(60), sent=lambda name, content: None)
    assert drafting.draft_of(again).steps and "Drop them in again" in again.problem


def test_hand_ins_enter_neither_the_courses_file_nor_a_students_record():
    session = teacher(1)
    session.open_course(drafting.draft_of(session))
    draft, sitting = autosave.for_browser(session)["record"]["courses"]
    assert "S0" in draft["text"]
    assert "S0" not in sitting["text"] + courses.to_file(drafting.draft_of(session))


def test_a_course_says_when_no_file_holds_its_changes():
    session = teacher(1)
    assert not drafting.has_unsaved_changes(session)
    drafting.revise(session, replace(drafting.draft_of(session), shares_tables=True))
    assert not drafting.has_unsaved_changes(session)
    drafting.revise(session, replace(drafting.draft_of(session), title="Week 4"))
    session = after_a_reload(session)
    assert drafting.has_unsaved_changes(session)
    drafting.note_saved(session)
    assert not drafting.has_unsaved_changes(after_a_reload(session)) and not session.history.past


@pytest.mark.parametrize("arrives", [None, b"", b"token\n{"])
@pytest.mark.parametrize(("lost", "named"), [("table", "Your table"), ("file", "“new.csv”")])
def test_a_restore_that_fails_says_what_is_lost_and_keeps_the_rest(arrives, lost, named):
    file = FileToPredict("new.csv", read(LARGE, FileFormat()))
    lesson = replace(uploaded("a.csv", LARGE), to_predict=file, markov=MarkovSettings(text="a b"))

    def sent(name, content):
        return arrives if (name == file.token) == (lost == "file") else content

    again = after_a_reload(Session(lesson, "en"), sent=sent)
    assert again.problem.startswith(f"{named} could not be brought back")
    assert again.lesson.markov.text == "a b"
    assert len(again.lesson.data.table) == (10 if lost == "table" else 2000)


def test_a_few_very_long_cells_are_kept_apart_from_the_record():
    table = b"x,y\n" + b"".join(b"%d%b,p\n" % (n, b"w" * 100_000) for n in range(60))
    session = Session(uploaded("long.csv", table), "en")
    assert len(autosave.for_browser(session)["record"]["text"]) < 200_000  # the query is one cell
    assert len(after_a_reload(session).lesson.data.table) == 60


def posted(path, name, body):
    async def receive():
        return {"type": "http.request", "body": body}

    parameters = {"token": path.removeprefix("uploads/"), "name": name}
    request = Request({"type": "http", "path_params": parameters}, receive)
    with ThreadPoolExecutor() as thread:  # Playwright may have a loop running on this one
        return thread.submit(asyncio.run, receive_file(request)).result()


def test_the_inbox_takes_its_own_users_files_up_to_a_limit():
    inbox = ReceivedFiles()
    inbox.room = 10
    posts = [(inbox.path, b"x" * 6), ("uploads/another", b"x"), (inbox.path, b"x" * 6)]
    answers = [posted(path, str(n), body) for n, (path, body) in enumerate(posts)]
    assert [answer.status_code for answer in answers] == [204, 404, 413]
    assert (inbox.take(), inbox.take()) == ({"0": b"x" * 6}, {})


@pytest.mark.parametrize(
    ("edit", "said"),
    [(["delete", 3], "Deleted row 4."), (["drop", 1], "Deleted the column “特征1”.")],
)
def test_a_deletion_is_named_for_as_long_as_undo_would_take_it_back(edit, said):
    session = Session(Lesson.opening(), "en")
    apply(session, edit)
    assert autosave.for_browser(session)["deletion"]["text"] == said
    apply(session, ["write", 0, 0, "9"])
    assert autosave.for_browser(session)["deletion"] is None
