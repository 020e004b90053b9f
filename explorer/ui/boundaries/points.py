"""Where the plane's points come from: a scene, or two columns of the current table."""

from dataclasses import replace
from functools import partial

import streamlit as st

from explorer.errors import InputError
from explorer.figures import remarks
from explorer.figures.actions import act
from explorer.locales import Message, _
from explorer.models.gda import whole_number_categories
from explorer.models.insight import most_telling
from explorer.models.plane import Plane
from explorer.models.scene import Scene
from explorer.tables.column import Column
from explorer.tables.dataset import Dataset, Source
from explorer.tables.table import Table
from explorer.tables.writing import to_csv
from explorer.ui.boundaries.controls import set_lab
from explorer.ui.components import html, save_button
from explorer.ui.session import Session
from explorer.ui.sources import table_source, uploader
from explorer.ui.widgets import bind


def source(session: Session) -> None:
    def use_own(own: bool) -> None:
        session.update(lab=replace(session.lesson.lab, own_data=own, probe=None, window=None))

    own, names = session.lesson.lab.own_data, {False: _("Generated"), True: _("From a table")}
    binding = bind(session, "own-data", own, use_own)
    st.radio(_("Points from"), list(names), format_func=names.__getitem__, **binding)
    if own:
        table_source(session)
        return
    uploader(session, then=partial(use_own, True))
    st.button(_("Send to the first page"), on_click=partial(_send, session), width="stretch")
    points = session.remember(Plane.generated, session.lesson.scene).table
    save_button(_("Save CSV"), "save", "points.csv", partial(to_csv, points), width="stretch")


def _send(session: Session) -> None:
    points = Plane.generated(session.lesson.scene).table
    if len(points):
        table = Table({n: Column(c.texts) for n, c in points.columns.items()}, points.index)
        session.set(session.lesson.with_own(Dataset.guessed(table, Source(file_name="points.csv"))))
        session.destination = ""


def plane_or_advice(session: Session) -> Plane | None:
    lesson = session.lesson
    if not lesson.lab.own_data:
        return session.remember(Plane.generated, lesson.scene)
    columns = [name for name, kind in lesson.data.kinds.items() if kind == "number"]
    if len(columns) < 2:
        _too_few(session, len(columns))
        return None
    try:
        return session.remember(Plane.of, lesson.data, _axes(session, columns))
    except InputError as error:
        html(session, "advice", remarks.notice(_(error.message)))
        return None


def _axes(session: Session, columns: list[str]) -> tuple[str, str]:
    axes = [name for name in session.lesson.lab.axes if name in columns]
    if len(axes) < 2:
        axes = [name for name in most_telling(session.model()) + columns if name in columns]
    across, up = list(dict.fromkeys(axes))[:2]

    def picked(position: int, name: str) -> None:
        other = (up, across)[position]
        other = (across, up)[position] if name == other else other  # the two trade places
        chosen = (other, name) if position else (name, other)
        session.update(lab=replace(session.lesson.lab, axes=chosen, probe=None, window=None))

    with st.container(horizontal=True, key="axes"):
        for j, (label, name) in enumerate([(_("Across (x¹)"), across), (_("Up (x²)"), up)]):
            binding = bind(session, f"axis-{j}", name, partial(picked, j))
            st.selectbox(label, columns, width=260, **binding)
    return across, up


def _too_few(session: Session, count: int) -> None:
    data = session.lesson.data
    offered = whole_number_categories(data.table, data.kinds)[:2]

    def cure(action: list[str | None]) -> None:
        if action == ["iris"]:
            session.set(session.lesson.with_sample("iris"))
        elif action == ["numbers"]:
            session.update(
                data=data.with_role(offered[0], "number").with_role(offered[-1], "number")
            )
        else:
            set_lab(session, "own_data", False)

    advice = remarks.notice(
        _("A plane needs two number columns, and this table has {count}.", count=count),
        act(".cure", "iris")[_("Try the iris sample")],
        count + len(offered) >= 2
        and act(".cure", "numbers")[_("Read {names} as numbers", names=", ".join(offered))],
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
    if any(abs(cloud.correlation) > 0.97 for cloud in scene.clouds):
        said.append(Message("A class lies nearly on a line: one feature almost fixes the other."))
    return said
