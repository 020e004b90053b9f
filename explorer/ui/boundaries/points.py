"""Where the plane's points come from: a scene, or two columns of the current table."""

from functools import partial

import streamlit as st

from explorer.errors import InputError
from explorer.figures import remarks
from explorer.figures.actions import Action, act
from explorer.lesson import Lesson
from explorer.lesson.boundaries import BoundarySettings
from explorer.locales import Message, _
from explorer.models.classifiers.gda import whole_number_categories
from explorer.models.plane.plane import FittedModel, Plane
from explorer.models.plane.scene import Scene
from explorer.tables.dataset import Dataset, Source
from explorer.tables.files.writing import to_csv
from explorer.ui.boundaries.controls import resample
from explorer.ui.controls.sources import table_source, uploader
from explorer.ui.controls.widgets import radio, seed
from explorer.ui.runtime.binding import bind
from explorer.ui.runtime.components import html, notice
from explorer.ui.runtime.downloads import save_button
from explorer.ui.session import Session

FILE = "points.csv"


def source(session: Session) -> None:
    def use_own(own: bool) -> None:
        session.change(BoundarySettings, own_data=own, probe=None, window=None)

    own, scene = session.lesson.boundaries.own_data, session.lesson.boundaries.scene
    names = {False: _("Generated"), True: _("From a table")}
    radio(_("Points from"), names, bind(session, "own-data", own, use_own))
    if own:
        table_source(session)
        return
    uploader(session, then=partial(use_own, True))
    st.button(_("Send to the first page"), on_click=partial(_send, session), width="stretch")
    save_button(
        _("Save CSV"), "save", FILE, lambda: to_csv(generated(session).table()), width="stretch"
    )
    seed(bind(session, "seed", scene.seed, partial(resample, session)))


def _send(session: Session) -> None:
    if len(table := generated(session).table()):
        session.set(session.lesson.with_own(Dataset.guessed(table, Source(file_name=FILE))))
        session.destination = ""


def generated(session: Session) -> Plane:
    return session.remember(Plane.generated, session.lesson.boundaries.scene)


def fit(session: Session, plane: Plane, key: str) -> FittedModel:
    return session.remember(Plane.fit, plane, key, session.lesson.options.variance)


def plane_or_advice(session: Session) -> Plane | None:
    lesson = session.lesson
    if not lesson.boundaries.own_data:
        return generated(session)
    try:
        if axes := lesson.boundaries.axes_in(lesson.data, session.model):
            _axis_pickers(session, *axes)
            return session.remember(Plane.of, lesson.data, axes)
        _too_few(session)
    except InputError as error:
        notice(session, "advice", error.message)
    return None


def _axis_pickers(session: Session, across: str, up: str) -> None:
    def picked(position: int, name: str) -> None:
        chosen = [across, up]
        if name == chosen[1 - position]:
            chosen.reverse()  # the two trade places
        chosen[position] = name
        session.change(BoundarySettings, axes=tuple(chosen), probe=None, window=None)

    with st.container(horizontal=True, key="axes"):
        for j, (label, name) in enumerate([(_("Across (x¹)"), across), (_("Up (x²)"), up)]):
            binding = bind(session, f"axis-{j}", name, partial(picked, j))
            st.selectbox(label, session.lesson.data.number_columns, width=260, **binding)


def _too_few(session: Session) -> None:
    data = session.lesson.data
    count = len(data.number_columns)
    offered = whole_number_categories(data.table, data.kinds)[:2]

    def cure(action: Action) -> None:
        match action:
            case ["iris"]:
                session.set(session.lesson.with_sample("iris"))
            case ["numbers"]:
                session.change(Lesson, data=data.with_roles(offered, "number"))
            case ["generated"]:
                session.change(BoundarySettings, own_data=False)

    as_numbers = act(".cure", "numbers")[_("Read {names} as numbers", names=", ".join(offered))]
    advice = remarks.notice(
        _("A plane needs two number columns, and this table has {count}.", count=count),
        act(".cure", "iris")[_("Try the iris sample")],
        count + len(offered) >= 2 and as_numbers,
        act(".cure", "generated")[_("Use generated points")],
        tone="change",
    )
    html(session, "advice", advice, cure)


def notes(plane: Plane) -> list[Message]:
    if plane.scene:
        return _scene_notes(plane, plane.scene)
    first, second = plane.axes
    said = [Message("These models see only “{first}” and “{second}”.", first=first, second=second)]
    if len(plane.drawn) < len(plane.y):
        said.append(
            Message(
                "They are fitted to all {count:,} rows; a sample of {drawn:,} is drawn.",
                count=len(plane.y),
                drawn=len(plane.drawn),
            )
        )
    return said


def _scene_notes(plane: Plane, scene: Scene) -> list[Message]:
    said = [
        Message("Class {label} has no points, so no model knows of it.", label=label)
        for k, label in enumerate(plane.labels)
        if k not in plane.y
    ]
    if len({cloud.mean for cloud in scene.clouds}) < len(scene.clouds):
        said.append(Message("Two means coincide, so a straight line between them is mere chance."))
    if any(abs(cloud.correlation) > 0.97 and not cloud.bend for cloud in scene.clouds):
        said.append(Message("A class lies nearly on a line: one feature almost fixes the other."))
    return said
