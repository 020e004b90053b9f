"""One user's visit. No other module knows a key of Streamlit's session state but its widgets'."""

import os
from collections import deque
from collections.abc import Callable
from dataclasses import dataclass, field, replace
from functools import cache
from pathlib import Path
from typing import Any, TypeVar

import streamlit as st

from explorer import locales
from explorer.cli import FILE_VARIABLE
from explorer.errors import InputError
from explorer.lesson import Lesson
from explorer.locales import Message
from explorer.models.naive_bayes import NaiveBayes, fitted
from explorer.storage import lessons
from explorer.storage.lessons import Stored
from explorer.tables import samples
from explorer.tables.dataset import Dataset
from explorer.tables.reading import file_bytes
from explorer.ui.views import Answers, Bench, Focus

T = TypeVar("T")

UNDO_STEPS = 50
UNDO_TABLES = 3  # whole tables kept for undo; edits of one table share most of its columns
REMEMBERED = 12


@dataclass
class Session:
    lesson: Lesson
    language: str
    focus: Focus = field(default_factory=Focus)
    bench: Bench = field(default_factory=Bench)
    history: deque[Lesson] = field(default_factory=lambda: deque(maxlen=UNDO_STEPS))
    before_edit: Dataset | None = None
    problem: Message | None = None
    edits_done: int = 0  # the number of the last edit taken from the grid
    answers: Answers = field(default_factory=Answers)
    tour_step: int = 0
    set_aside: tuple[Lesson, deque[Lesson], str] | None = None  # the user's own, during the tour
    shared: str | None = None  # the token of an upload that may enter a link
    saved: Dataset | None = None  # as the last lesson file had it
    packed: tuple[Lesson, bool, str, bool] | None = None  # see sharing.py
    route: str = ""
    visits: int = 0  # page switches so far
    uploads: int = 0
    destination: str | None = None  # the route to go to next
    widget_values: dict[str, object] = field(default_factory=dict)
    _results: dict[tuple[object, ...], Any] = field(default_factory=dict)

    @property
    def chosen_class(self) -> int:
        return min(self.bench.chosen_class, len(self.lesson.scene.clouds) - 1)

    def arrive(self, route: str) -> None:
        if route != self.route:
            self.route, self.visits = route, self.visits + 1
            self.widget_values.clear()

    def set(self, lesson: Lesson) -> None:
        """Replace the lesson. A change to its data can be undone."""
        old, self.lesson, self.problem = self.lesson, lesson, None
        if lesson.data is old.data:
            if (lesson.query, lesson.options) != (old.query, old.options):
                self.before_edit = None
            return
        self.history.append(old)
        while len({past.data.source for past in self.history}) > UNDO_TABLES:
            self.history.popleft()
        self._moved_from(old.data)

    def update(self, **parts: Any) -> None:
        self.set(replace(self.lesson, **parts))

    def load(self, stored: Stored) -> None:
        lesson = stored.lesson()
        self.set(lesson)
        self.lesson, self.saved = lesson, lesson.data  # with the parts that a new table resets
        self.destination = stored.page
        self.language = stored.language if stored.language in locales.LANGUAGES else self.language
        self.bench.panel = "probe" if lesson.lab.probe else "why"

    def open_file(self, name: str, content: bytes) -> None:
        if lessons.is_lesson_file(content):
            self.load(lessons.from_file(content))
        else:
            self.set(self.lesson.with_file(name, content))

    def tour(self, number: int) -> None:
        self.set_aside = self.set_aside or (self.lesson, self.history, self.route)
        step, presenting = tour_steps()[number], self.lesson.presenting
        self.history, self.tour_step = deque(maxlen=UNDO_STEPS), number
        state = {"version": 1, "page": step["route"], "presenting": presenting, **step["state"]}
        self.load(lessons.validated(state))
        self.history.clear()

    def leave_tour(self, finished: bool = False) -> None:
        if self.set_aside:
            (self.lesson, self.history, self.destination), self.set_aside = self.set_aside, None
            self.focus, self.before_edit = Focus(), None
            self.tour_step = 0 if finished else self.tour_step

    def undo(self) -> None:
        if not self.history:
            return
        past, now = self.history.pop(), self.lesson
        restored = replace(now, data=past.data, query={**past.query, **now.query})
        if past.data.source != now.data.source:
            restored = past
        self.lesson, self.problem = restored, None
        self._moved_from(now.data)

    def _moved_from(self, old: Dataset) -> None:
        new = self.lesson.data
        comparable = (old.source, old.target, old.kinds) == (new.source, new.target, new.kinds)
        self.before_edit = old if comparable else None
        if old.source != new.source:
            self.focus = Focus()
            self._results.clear()
            self.lesson = replace(self.lesson, belief=replace(self.lesson.belief, rows=None))
            if self.lesson.lab.own_data:
                lab = replace(self.lesson.lab, probe=None, window=None)
                self.lesson = replace(self.lesson, lab=lab)

    def attempt(self, change: Callable[[], None]) -> None:
        """Make a change or, if the input is bad, keep everything and say why."""
        try:
            change()
        except InputError as error:
            self.problem = error.message

    def remember(self, compute: Callable[..., T], *arguments: object) -> T:
        """compute(*arguments), kept for this user alone and for the last few calls only."""
        key = (compute, *arguments)
        result: T = self._results.pop(key) if key in self._results else compute(*arguments)
        self._results[key] = result
        for oldest in list(self._results)[:-REMEMBERED]:
            self._results.pop(oldest, None)
        return result

    def model(self, data: Dataset | None = None) -> NaiveBayes:
        options = self.lesson.options
        counted = self.remember(
            fitted, data or self.lesson.data, replace(options, alpha=0, smooth_prior=False)
        )
        return counted.smoothed(options.alpha, options.smooth_prior)


@cache
def tour_steps() -> list[dict[str, Any]]:
    return list(samples.entries("tour")["step"])


def current() -> Session:
    """This user's session. Translations on this thread follow its language from here on."""
    if "session" not in st.session_state:
        st.session_state["session"] = _opened()
    session: Session = st.session_state["session"]
    locales.language.set(session.language)
    return session


def _opened() -> Session:
    wishes = [st.query_params.get("lang", ""), st.context.locale or "", "en"]
    language = next(w[:2].lower() for w in wishes if w[:2].lower() in locales.LANGUAGES)
    session = Session(Lesson.opening(), language)
    if packed := st.query_params.get("s"):
        session.attempt(lambda: session.load(lessons.from_link(packed)))
        session.shared = session.lesson.data.source.token
    elif path := os.environ.get(FILE_VARIABLE):
        session.attempt(lambda: session.open_file(Path(path).name, file_bytes(Path(path))))
        session.language = language if "lang" in st.query_params else session.language
    session.history.clear()
    if (step := st.query_params.get("tour")) in [str(n + 1) for n in range(len(tour_steps()))]:
        session.tour(int(step) - 1)
    return session
