"""My work is one list of tables and models, from which nothing drops unseen."""

from dataclasses import replace

import pytest

from explorer.lesson import Lesson, work
from explorer.lesson.given import GivenSettings
from explorer.lesson.work_kinds import KINDS
from explorer.models.given.gaussians import TypedGaussians
from explorer.models.given.typed import TypedModel
from explorer.models.markov.typed import TypedChain
from explorer.models.networks import templates
from explorer.models.plane.samples import gaussian_samples
from explorer.storage import lessons
from explorer.storage.lesson_files import to_file
from explorer.ui.controls import recent_work
from explorer.ui.controls.sources import opened_file
from explorer.ui.course import running
from explorer.ui.session import Session
from explorer.ui.shell.links import link_to
from tests.reloading import after_a_reload
from tests.shown import entry_called, work_titles


def with_model(lesson, kind, n):
    """Type a model of some kind, which the number n tells from the others."""
    name, plane, markov = f"m{n}", lesson.boundaries, lesson.markov
    match kind:
        case "probabilities":
            typed = TypedModel.blank().with_class_named(0, name)
            return replace(lesson, given=GivenSettings.starting("blank").with_edit(typed))
        case "scene":
            return replace(
                lesson, boundaries=replace(plane, scene=replace(plane.scene, size=10 + n))
            )
        case "gaussians":
            typed = TypedGaussians().with_text((0, "name", 0), name)
            return replace(lesson, boundaries=plane.with_gaussians(typed))
        case "network":
            typed = templates.blank((name, "no")).typed
            return replace(lesson, network=lesson.network.with_edit(typed))
        case "sequence":
            return replace(lesson, markov=replace(markov, text=f"{name} b b"))
    typed = TypedChain.blank(kind == "hmm").with_state_named(0, name)
    return replace(lesson, markov=markov.with_chain(typed))


def with_example(lesson, kind):
    field = KINDS[kind].field
    return replace(lesson, **{field: KINDS[kind].cleared(getattr(lesson, field))})


def held(session, kind):
    return KINDS[kind].model(getattr(session.lesson, KINDS[kind].field))


def with_models(kind, count):
    session, models = Session(Lesson.opening(), "en"), []
    for n in range(count):
        session.set(with_example(session.lesson, kind))
        session.set(with_model(session.lesson, kind, n))
        models.append(held(session, kind))
    return session, models


@pytest.mark.parametrize("kind", KINDS)
def test_every_model_is_kept_the_newest_first_and_opens_after_a_reload(kind):
    session, models = with_models(kind, 25)
    session = after_a_reload(session)
    opened = []
    for entry in recent_work.entries(session):
        recent_work.open_entry(session, entry)
        opened.append(held(session, kind))
    assert opened == models[::-1]
    assert (session.destination, len(session.lesson.work)) == (KINDS[kind].route, 25)


@pytest.mark.parametrize("kind", KINDS)
def test_an_edit_changes_the_model_on_show_and_adds_none(kind):
    session, _models = with_models(kind, 2)
    recent_work.rename(session, recent_work.entries(session)[0], "Week 3")
    session.set(with_model(session.lesson, kind, 7))
    assert len(work_titles(session)) == 2 and work_titles(session)[0] == "Week 3"
    assert work.model_of(session.lesson.work[0]) == held(session, kind)


@pytest.mark.parametrize("kind", KINDS)
def test_deleting_the_model_on_show_leaves_the_others_and_can_be_undone(kind):
    session, [first, second] = with_models(kind, 2)
    recent_work.delete(session, recent_work.entries(session)[0])
    assert held(session, kind) is None
    assert [work.model_of(item) for item in session.lesson.work] == [first]
    session.undo()
    assert held(session, kind) == second and len(session.lesson.work) == 2


def test_editing_a_sample_of_gaussians_keeps_the_earlier_model():
    session, [first] = with_models("gaussians", 1)
    parabola = gaussian_samples()["parabola"].typed
    for typed in (parabola, parabola.with_text((0, "mean", 0), "8")):
        session.change(Lesson, boundaries=session.lesson.boundaries.with_gaussians(typed))
    assert [work.model_of(item) for item in session.lesson.work] == [typed, first]


def test_a_lesson_file_adds_its_models_to_mine_once():
    theirs, _models = with_models("chain", 2)
    file = to_file(theirs.lesson, "markov", "en").encode()
    session, _models = with_models("network", 1)
    for _time in range(2):
        session.load(opened_file(session.lesson, "theirs.lesson.json", file))
    assert sorted(item.kind for item in session.lesson.work) == ["chain", "chain", "network"]


def test_a_link_holds_only_the_model_on_show():
    session, _models = with_models("chain", 2)
    session.arrive("markov")
    state = lessons.unpacked(link_to(session).query.split("s=")[1])
    assert b"m1" in state and b"m0" not in state


def test_a_table_keeps_its_name_out_of_sight_and_can_be_deleted():
    session = Session(Lesson.opening(), "en")
    for name in ("a.csv", "b.csv"):
        session.load(opened_file(session.lesson, name, b"x,y\nu,p\nv,q\n"))
        recent_work.note_table(session)
    recent_work.rename(session, entry_called(session, "a.csv"), "Monday")
    recent_work.delete(session, entry_called(session, "b.csv"))
    assert work_titles(session) == ["Monday"] and session.lesson.data.source.sample
    recent_work.open_entry(session, entry_called(session, "Monday"))
    assert work_titles(after_a_reload(session)) == ["Monday"]


def test_a_model_that_is_deleted_during_the_tour_stays_deleted():
    session, _models = with_models("probabilities", 2)
    running.take_tour(session, 0)
    recent_work.delete(session, recent_work.entries(session)[0])
    running.leave(session, 0)
    assert [item.settings.edited.labels[0] for item in session.lesson.work] == ["m0"]


def test_a_full_list_refuses_another_model_and_keeps_the_rest(monkeypatch):
    monkeypatch.setattr(work, "MOST_ITEMS", 2)
    session, _models = with_models("chain", 2)
    session.try_change(lambda: session.set(with_model(session.lesson, "network", 0)))
    assert "at most 2 models" in session.problem and len(session.lesson.work) == 2
