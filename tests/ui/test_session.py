import json
import threading
from dataclasses import replace

import pytest

from explorer.lesson import Lesson
from explorer.lesson.boundaries import BoundarySettings
from explorer.lesson.first_page import FirstPageSettings
from explorer.lesson.markov import MarkovSettings
from explorer.lesson.practice import Attempt, PracticeSettings
from explorer.models.core.options import Options
from explorer.models.plane.presets import PRESETS
from explorer.tables import edits
from explorer.ui.controls.sources import opened_file
from explorer.ui.course import running
from explorer.ui.session import Session
from tests.shown import Shown, work_titles


def test_a_change_waits_for_a_post_that_is_being_answered():
    session = Session(Lesson.opening(), "en")
    rerun = threading.Thread(target=lambda: session.change(Options, alpha=2))
    with session.endpoint.lock:
        rerun.start()
        rerun.join(0.05)
        session.change(Options, smooth_prior=True)
        assert session.lesson.options == Options(0, True)
    rerun.join()
    assert session.lesson.options == Options(2, True)


def sliding(page, *moves):
    for number, (name, value) in enumerate(moves):
        gesture = {"verb": "slide", "target": name, "stroke": str(number), "at": [value, 0]}
        page.session.endpoint.listener(json.dumps(gesture).encode())
    return page.session.lesson.boundaries.scene


@pytest.mark.parametrize(
    ("preset", "moves"),
    [
        ("spreads", [("spread", 4), ("spread", 0.5)]),
        ("crossed", [("correlation", 0), ("correlation", 0.9)]),
        ("crossed", [("correlation", 0), ("spread", 4), ("correlation", 0.9), ("spread", 1.3)]),
        ("priors", [("classes", 4), ("classes", 2)]),
        ("priors", [("share", 0.02), ("share", 0.9)]),
    ],
)
def test_sliding_away_and_back_restores_the_scene(preset, moves):
    scene = PRESETS[preset].scene
    page = Shown.of("boundaries", Lesson(boundaries=BoundarySettings(scene)))
    assert sliding(page, *moves[:1]) != scene
    assert sliding(page, *moves[1:]) == scene


@pytest.mark.parametrize(
    "gesture",
    [
        b"not JSON",
        pytest.param(b"[" * 50_000, id="nested"),
        b'{"verb": "slide", "target": "nothing", "stroke": "1", "at": [1, 0]}',
        b'{"verb": "probe", "target": null, "stroke": "1", "at": [NaN, 0]}',
        b'{"verb": "pan", "target": null, "stroke": "1", "at": [0, 0], "window": [1, 1, 0, 1]}',
    ],
)
def test_a_malformed_gesture_is_refused(gesture):
    session = Shown.of("boundaries", Lesson.opening()).session
    with pytest.raises(ValueError, match=r"validation error|no such slider"):
        session.endpoint.listener(gesture)
    assert not session.history.past


def test_a_new_sample_after_moving_a_point_has_as_many_points():
    moved = PRESETS["few"].scene.without_point(0).with_point(0, (4, 3))
    assert len(moved.resampled(5).points()[1]) == 10


def test_a_drag_is_one_step_of_undo_and_can_be_redone():
    session = Shown.of("boundaries", Lesson.opening()).session
    for x in (1, 2, 3):
        gesture = {"verb": "mean", "target": 0, "stroke": "one", "at": [x, 0]}
        session.endpoint.listener(json.dumps(gesture).encode())
    session.undo()
    assert (session.lesson.boundaries, len(session.history.past)) == (BoundarySettings(), 0)
    session.redo()
    assert session.lesson.boundaries.scene.clouds[0].mean == (3, 0)


def test_undo_goes_to_the_page_of_a_change_only_if_this_one_would_not_show_it():
    session = Session(Lesson.opening(), "en", route="markov")
    session.change(MarkovSettings, steps=9)
    session.change(Options, alpha=1)
    session.arrive("evaluate")
    session.undo()
    assert (session.lesson.options.alpha, session.destination) == (0, None)
    session.undo()
    assert (session.lesson.markov.steps, session.destination) == (2, "markov")


def test_undo_goes_to_the_page_that_shows_a_change_that_arrived_after_it_was_left():
    session = Session(Lesson.opening(), "en")
    session.change(MarkovSettings, text="a b a")
    session.undo()
    assert session.destination == "markov"


def test_undo_brings_back_the_alpha_that_apply_replaced():
    page = Shown.of(
        "", replace(Lesson.opening(), first_page=FirstPageSettings(checked="3/4", section="check"))
    )
    page.app.button(key="apply-0").click()
    assert page.run().session.lesson.options.alpha == 1
    page.session.undo()
    assert page.session.lesson.options.alpha == 0


def test_a_typed_table_is_still_listed_after_four_samples():
    blank = Lesson.opening().with_blank()
    typed = edits.write(blank.data, 0, 0, [["u", "v", "p"]])
    page = Shown.of("", replace(blank, data=typed))
    for sample in ("Iris", "Penguins", "XOR", "Play tennis"):
        page.choose("Examples", sample)
    assert page.open_work("x1, x2, y").session.lesson.data is typed


def test_an_upload_and_answers_in_the_tour_are_there_after_it():
    session = Session(Lesson.opening("iris"), "en")
    running.go(session, 11)
    session.load(opened_file(session.lesson, "mine.csv", b"a,y\nu,p\nv,q\n"))
    session.change(PracticeSettings, attempts=(Attempt("counts 0", {"p(y=0)": "6/11"}),))
    running.leave(session, 0)
    assert session.lesson.data.source.sample == "iris"
    assert work_titles(session) == ["mine.csv"]
    assert session.lesson.practice.attempt_at("counts 0").typed == {"p(y=0)": "6/11"}
