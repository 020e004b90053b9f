"""A setting belongs to its subject: it follows it, is put away with it, and comes back with it."""

from dataclasses import replace
from fractions import Fraction as F

import pytest

from explorer.lesson import Lesson
from explorer.lesson.boundaries import BoundarySettings
from explorer.lesson.course_navigation import as_step
from explorer.lesson.evaluation import EvaluationSettings
from explorer.lesson.graph import GraphSettings
from explorer.lesson.pages import PAGES
from explorer.lesson.practice import PracticeSettings
from explorer.lesson.priors import PriorSettings
from explorer.lesson.reveal import ALL_STEPS
from explorer.models.core.options import Options
from explorer.models.given.gaussians import TypedGaussians
from explorer.models.given.losses import TypedLosses
from explorer.models.plane.presets import PRESETS
from explorer.models.plane.samples import gaussian_samples
from explorer.storage import lessons
from explorer.tables.files.reading import read
from explorer.tables.files.records import FileFormat
from explorer.tables.new_rows import FileToPredict
from explorer.ui.boundaries import gestures
from explorer.ui.controls import losses, recent_work
from explorer.ui.course import running
from explorer.ui.naive_bayes.editor import apply
from explorer.ui.session import Session
from explorer.ui.shell import presenting
from explorer.ui.shell.links import link_to
from tests.lessons import uploaded
from tests.reloading import after_a_reload
from tests.shown import Shown

THREE = b"x,sure,y\nu,a,a\nu,b,a\nv,a,b\nv,b,b\nv,a,c\n"


def with_losses(content=THREE):
    lesson = uploaded("mine.csv", content).with_role("y", "class").with_role("sure", "ignore")
    typed = TypedLosses.zero_one("abc")
    for label in "ab":  # so that to say c costs nothing
        typed = losses.edited(typed, "abc", ["loss", "2", label, "0"])
    return Session(replace(lesson, losses=typed, query={"x": "u"}), "en")


def matrix(session):
    return session.lesson.losses_for(session.model().classes)


def test_a_removed_class_is_no_action_until_it_comes_back():
    session = with_losses()
    apply(session, ["delete", 4])
    assert matrix(session).actions == ("a", "b")
    session.change(
        Lesson, losses=losses.edited(session.lesson.losses, "ab", ["loss", "0", "b", "3"])
    )
    apply(session, ["paste", 9, 0, "v\ta\tc"])
    assert matrix(session).actions == ("a", "b", "c")
    assert matrix(session).costs == ((0, 3, 1), (1, 0, 1), (0, 0, 0))


def test_an_added_class_gets_an_action_whose_losses_are_asked_for():
    session = with_losses()
    apply(session, ["write", 0, 2, "d"])
    session.set(session.lesson.changed(type(session.lesson.first_page), {"section": "losses"}))
    page = Shown.of("", session.lesson)
    assert "The losses are not used yet" in page.text
    for other in "abc":
        page.type("losses-form", f"Loss of “d” if the class is {other}", "2")
        page.type("losses-form", f"Loss of “{other}” if the class is d", "5")
    assert matrix(page.session).actions == ("a", "b", "c", "d")
    assert matrix(page.session).costs[3] == (2, 2, 2, 0)
    page.click("losses-form", ["remove", "3"])
    assert matrix(page.session).actions == ("a", "b", "c")


def test_actions_that_are_no_classes_stay_as_they_are():
    typed = TypedLosses.zero_one("ab")
    for row, name in enumerate(["treat", "wait"]):
        typed = losses.edited(typed, "ab", ["name", str(row), name])
    for labels in ("a", "abc"):
        assert [action.name for action in typed.for_classes(labels).actions] == ["treat", "wait"]


def test_losses_and_a_typed_prior_follow_a_class_that_is_renamed():
    session = with_losses()
    session.change(Options, prior="typed", typed_prior=(("a", "1/2"), ("b", "1/4"), ("c", "1/4")))
    apply(session, ["write", 4, 2, "z"])
    assert (matrix(session).actions, matrix(session).costs[2]) == (("a", "b", "z"), (0, 0, 0))
    assert session.model().explain({}).posterior["z"] == F(1, 4)


def test_losses_wait_for_their_class_column_though_another_has_the_same_values():
    session = with_losses()
    typed = session.lesson.losses
    session.set(session.lesson.with_role("sure", "class"))
    assert session.lesson.losses is None
    apply(session, ["rename", 2, "kind"])
    assert after_a_reload(session).lesson.with_role("kind", "class").losses == typed


def test_a_table_comes_back_with_all_that_was_set_for_it():
    session = with_losses()
    file = FileToPredict("new.csv", read(b"x\nu\n", FileFormat()))
    session.change(Lesson, to_predict=file, graph=GraphSettings(copied="x", copies=1))
    session.change(EvaluationSettings, method="last")
    before = session.lesson
    recent_work.open_sample(session, "iris")
    assert (session.lesson.losses, session.lesson.to_predict) == (None, None)
    recent_work.open_entry(session, recent_work.entries(session)[0])
    assert session.lesson == before


def test_a_sample_comes_back_with_its_losses_and_its_file_to_predict():
    session, typed = Session(Lesson.opening("xor"), "en"), TypedLosses.zero_one("01")
    file = FileToPredict("new.csv", read(b"x\nu\n", FileFormat()))
    session.change(Lesson, losses=typed, to_predict=file)
    recent_work.open_sample(session, "lesson")  # whose classes have the same names
    assert (session.lesson.losses, session.lesson.to_predict) == (None, None)
    assert after_a_reload(session).lesson.with_sample("xor").losses == typed
    recent_work.open_sample(session, "xor")
    assert (session.lesson.losses, session.lesson.to_predict) == (typed, file)


def test_losses_that_wait_for_an_upload_enter_no_link():
    session = with_losses(
        THREE.replace(b",y", b",secret,y").replace(b"\nu", b"\nu,s").replace(b"\nv", b"\nv,t")
    )
    session.set(session.lesson.with_role("secret", "class"))
    assert session.lesson.losses_aside and not session.lesson.without_table().losses_aside
    assert b"losses" not in lessons.unpacked(link_to(session).query.split("s=")[1])


def test_my_own_losses_stay_with_my_own_gaussians():
    session = Session(Lesson(boundaries=BoundarySettings(given=True)), "en")
    session.change(BoundarySettings, gaussians=TypedGaussians())
    typed = TypedLosses.zero_one(session.lesson.boundaries.typed.labels)
    session.change(BoundarySettings, given_losses=typed)
    parabola = gaussian_samples()["parabola"].typed
    session.change(Lesson, boundaries=session.lesson.boundaries.with_gaussians(parabola))
    assert session.lesson.boundaries.given_losses is None
    session = after_a_reload(session)
    recent_work.open_entry(session, recent_work.entries(session)[0])
    assert session.lesson.boundaries.given_losses == typed


def test_every_setting_follows_a_column_that_is_renamed():
    def about(name, lesson):
        return replace(
            lesson,
            options=Options(declared=((name, "9"),)),
            boundaries=BoundarySettings(axes=(name, "特征2")),
            graph=GraphSettings((name,), ((name, "特征2"),), name, pair=(name, "特征2")),
            priors=PriorSettings(column=name),
            markov=replace(lesson.markov, column=name),
            query={name: "2"},
        )

    session = Session(about("特征1", Lesson.opening()), "zh")
    apply(session, ["rename", 1, "size"])
    assert session.lesson == about("size", session.lesson)


def test_a_later_upload_starts_with_the_usual_test_and_alpha():
    lesson = Lesson(evaluation=EvaluationSettings(method="file"), priors=PriorSettings(alpha=3))
    later = lesson.with_own(uploaded("mine.csv", THREE).data)
    assert (later.evaluation.method, later.priors.alpha) == ("folds", None)


@pytest.mark.parametrize(
    ("first", "here", "offered"), [(1, None, False), (2, 2, False), (0, None, False), (2, 3, True)]
)
def test_priors_offers_the_first_pages_alpha(first, here, offered):
    lesson = replace(Lesson.opening(), options=Options(first), priors=PriorSettings(here))
    page = Shown.of("priors", lesson)
    assert (f"Use the first page's α = {first}" in page.text) == offered
    if offered:
        assert page.click("first-alpha", ["follow"]).app.slider[0].value == first


def presented(route, lesson=None):
    return Shown.of(route, replace(lesson or Lesson.opening(), presenting=True))


def test_another_exercise_opens_unsolved_and_undo_brings_the_last_back_as_it_was():
    page = presented("practice")
    presenting.press(page.session, "h")
    assert page.run().app.text
    next(button for button in page.app.button if button.label == "Another").click()
    assert not page.run().app.text
    page.session.undo()
    assert page.session.lesson.practice == PracticeSettings() and page.run().app.text


@pytest.mark.parametrize("keys", [["h", "h"], ["h", *["arrowright"] * 9]])
def test_once_an_answer_was_hidden_every_other_page_opens_hidden(keys):
    page = presented("")
    for key in keys:
        presenting.press(page.session, key)
    assert "85.7%" in page.run().text
    for route in [route for route in PAGES if route]:
        page.session.arrive(route)
        assert page.session.steps_shown == 0
    page.session.arrive("")
    assert "85.7%" in page.run().text


def test_an_edit_or_a_slider_leaves_an_answer_revealed_and_another_problem_does_not():
    revealed = {"": ALL_STEPS, "boundaries": 2}
    session = Session(replace(Lesson.opening(), presenting=True, revealed=revealed), "en")
    session.change(Options, alpha=1)
    apply(session, ["write", 0, 1, "3"])
    session.take_language("zh")
    for correlation in (0, 0.8):  # away from the example, and back to it
        gestures._slide(session, "correlation", correlation)
    assert session.lesson.revealed == revealed
    session.change(BoundarySettings, scene=list(PRESETS.values())[-1].scene)
    assert session.lesson.revealed == {"": ALL_STEPS}
    session.set(session.lesson.with_sample("iris"))
    assert session.steps_shown == 0


@pytest.mark.parametrize(
    ("route", "stages"), [("priors", ["3/8", "75"]), ("independence", ["5/10", "85.7"])]
)
def test_priors_and_independence_hide_their_answers(route, stages):
    page = presented(route, Lesson.opening().changed(GraphSettings, {"section": "copy"}))

    def said():
        shown = page.run().text + " ".join(heading.value for heading in page.app.header)
        return [words for words in stages if words in shown], "%" in shown

    assert said() == (stages, True)
    presenting.press(page.session, "h")
    assert said() == ([], False)
    presenting.press(page.session, "arrowright")
    assert said()[0] == stages[:1]
    for _step in range(4):
        presenting.press(page.session, "arrowright")
    assert said() == (stages, True)


@pytest.mark.parametrize("route", PAGES)
def test_drawing_a_page_changes_nothing(route):
    revealed = dict.fromkeys(PAGES, 500)
    session = Session(replace(Lesson.opening(), presenting=True, revealed=revealed), "en")
    before = session.lesson
    Shown(f"{PAGES[route].package}.page", session=session).run()
    assert session.lesson is before


def test_the_slider_that_the_tour_asks_for_is_there_while_the_answer_is_hidden():
    session = Session(replace(Lesson.opening(), presenting=True, revealed={}), "en")
    running.take_tour(session, 5)
    page = Shown(f"{PAGES['boundaries'].package}.page", session=session)
    assert "correlation" in session.lesson.tour.given.task["en"] and "%" not in page.text
    assert "correlation" in [slider["name"] for slider in page.sent("sliders")[0]]


def test_a_step_does_not_ask_its_students_which_column_is_the_class():
    lesson = uploaded("mine.csv", b"sky,wind\nsun,weak\nsun,strong\nrain,weak\nrain,weak\n")
    assert lesson.data.open_candidates
    shown = as_step("", lesson, is_question=False).lesson.data
    assert (shown.open_candidates, shown.target) == ([], lesson.data.target)
