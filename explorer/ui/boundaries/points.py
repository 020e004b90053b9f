"""What the plane shows: a scene, columns of the current table, or a given model."""

from functools import partial

import streamlit as st

from explorer.errors import InputError
from explorer.figures import remarks
from explorer.figures.actions import Action, act
from explorer.figures.plane import axis_names
from explorer.lesson import Lesson
from explorer.lesson.boundaries import BoundarySettings, PlaneSource
from explorer.lesson.plane import model_on
from explorer.locales import Message, _
from explorer.models.classifiers.gda import whole_number_categories
from explorer.models.core.options import Options
from explorer.models.plane.classifiers import FittedModel
from explorer.models.plane.plane import Plane
from explorer.models.plane.scene import Scene
from explorer.tables.dataset import Dataset, Source
from explorer.tables.files.writing import to_csv
from explorer.tables.pasting import pasted
from explorer.ui.boundaries.controls import resample
from explorer.ui.controls.examples import table_picker
from explorer.ui.controls.sources import refusal, refused_beside, target_picker
from explorer.ui.controls.variance import divisor_picker
from explorer.ui.controls.widgets import menu, radio, search_menu, seed
from explorer.ui.runtime.binding import bind
from explorer.ui.runtime.components import html, notice
from explorer.ui.runtime.downloads import save_button
from explorer.ui.session import Session

FILE = "points.csv"
ROWS_BOX = "rows"
LONGEST_ROWS = 50_000  # characters; more belongs in a file


def source(session: Session) -> None:
    settings = session.lesson.boundaries
    names = {"scene": _("Generated"), "table": _("From a table"), "given": _("Given μ and Σ")}
    radio(_("Source"), names, bind(session, "source", settings.source, partial(_use, session)))
    if settings.source == "table":
        table_picker(session)
        target_picker(session)
        _rows_box(session)
    elif settings.source == "scene":
        seed(bind(session, "seed", settings.scene.seed, partial(resample, session)))


def _use(session: Session, source: PlaneSource) -> None:
    session.change(Lesson, boundaries=session.lesson.boundaries.with_source(source))


def _rows_box(session: Session) -> None:
    """Take an exercise's few points, which are measurements even if they are small and whole."""

    @refused_beside(session, ROWS_BOX)
    def take() -> None:
        text = st.session_state["typed-rows"]
        if len(text.strip().splitlines()) < 2:
            raise InputError(Message("Put each point on a line of its own, as in 3, 4, A."))
        data = pasted(Dataset.blank(), 0, 0, text)
        data = data.edited(target=list(data.table.columns)[-1])
        data = data.with_roles(whole_number_categories(data.table, data.kinds), "number")
        options = Options(variance=session.lesson.options.variance)
        session.set(session.lesson.with_table(data, options, data.row(0)))

    with st.popover(_("Type or paste rows"), width="stretch"), st.form("rows", border=False):
        label = _("A point on each line: its numbers, then its class")
        st.text_area(
            label,
            placeholder="3, 4, A\n2, 6, A\n1, -2, B",
            key="typed-rows",
            max_chars=LONGEST_ROWS,
        )
        st.form_submit_button(_("Draw the points"), on_click=partial(session.try_change, take))
    refusal(session, ROWS_BOX)


def sample_buttons(session: Session) -> None:
    """Offer the generated points as a table."""
    with st.container(horizontal=True):
        st.button(_("Send to the first page"), on_click=partial(_send, session))
        save_button(_("Save CSV"), "save", FILE, lambda: to_csv(generated(session).table()))


def _send(session: Session) -> None:
    if len(table := generated(session).table()):
        session.set(session.lesson.with_own(Dataset.guessed(table, Source(file_name=FILE))))
        session.destination = ""


def generated(session: Session) -> Plane:
    return session.remember(Plane.generated, session.lesson.boundaries.scene)


def fit(session: Session, plane: Plane, key: str) -> FittedModel:
    return model_on(session.lesson, plane, key, session.remember)


def plane_or_advice(session: Session) -> Plane | None:
    lesson = session.lesson
    if lesson.boundaries.given:
        return session.remember(Plane.given, lesson.boundaries.typed)
    if not lesson.boundaries.own_data:
        return generated(session)
    axes: tuple[str, ...] = ()
    try:
        axes = lesson.boundaries.axes_in(lesson.data, session.model)
        if len(axes) < 2:
            _too_few(session)
        if axes:
            return session.remember(Plane.of, lesson.data, axes)
    except InputError as error:
        notice(session, "advice", error.message)
        if axes:
            column_pickers(session, axes)
    return None


def column_pickers(session: Session, axes: tuple[str, ...]) -> None:
    """Choose the table's columns to plot, and how their variances are estimated."""
    with st.container(horizontal=True, key="axes"):
        _axis_pickers(session, axes)
        _divisor_picker(session)


def _axis_pickers(session: Session, axes: tuple[str, ...]) -> None:
    def picked(position: int, name: str) -> None:
        chosen = list(axes)
        if name == chosen[1 - position]:
            chosen.reverse()  # the two trade places
        chosen[position] = name
        session.change(Lesson, boundaries=session.lesson.boundaries.unplaced())
        session.change(BoundarySettings, axes=tuple(chosen))

    for j, label in enumerate([_("Horizontal axis"), _("Vertical axis")] if len(axes) == 2 else []):
        binding = bind(session, f"axis-{j}", axes[j], partial(picked, j))
        search_menu(label, session.lesson.data.number_columns, binding)


def _divisor_picker(session: Session) -> None:
    with st.container(width=220):
        divisor_picker(session, "divisor", menu)


def _too_few(session: Session) -> None:
    data = session.lesson.data
    count = len(data.number_columns)
    offered = whole_number_categories(data.table, data.kinds)[:2]

    def fix(action: Action) -> None:
        match action:
            case ["iris"]:
                session.set(session.lesson.with_sample("iris"))
            case ["numbers"]:
                session.change(Lesson, data=data.with_roles(offered, "number"))
            case ["generated"]:
                session.change(BoundarySettings, own_data=False)

    as_numbers = act(".fix", "numbers")[_("Read {names} as numbers", names=", ".join(offered))]
    fixes = [
        not count and act(".fix", "iris")[_("Try the iris sample")],
        bool(offered) and as_numbers,
        not count and act(".fix", "generated")[_("Use generated points")],
    ]
    if any(fixes):
        text = _("A plane needs two number columns, and this table has {count}.", count=count)
        html(session, "too-few", remarks.notice(text, fixes, tone="change"), fix)


def notes(plane: Plane, options: Options) -> list[Message]:
    if plane.scene:
        return _scene_notes(plane, plane.scene)
    if plane.typed:
        return []
    if plane.is_line:
        said = [Message("This model sees only “{name}”.", name=axis_names(plane)[0])]
    else:
        first, second = axis_names(plane)
        said = [
            Message("These models see only “{first}” and “{second}”.", first=first, second=second)
        ]
    if options.prior != "counted":
        said.append(Message("The prior is your choice, not each class's share of the rows."))
    if plane.weights is not None:
        said.append(Message("Each point counts as many times as its weight."))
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
