"""One user's visit: their lesson, its history, and what has been computed from it."""

from collections.abc import Callable
from dataclasses import dataclass, field, replace
from typing import Any, ParamSpec, TypeVar

from explorer import locales
from explorer.errors import InputError
from explorer.lesson import Lesson, course_navigation, reveal, work
from explorer.lesson.course import Course
from explorer.lesson.history import History, Moment
from explorer.lesson.link_state import needed_by
from explorer.lesson.pages import PAGES
from explorer.locales import Message
from explorer.models.classifiers import choice
from explorer.models.classifiers.naive_bayes import NaiveBayes, fitted
from explorer.models.core.chosen_prior import with_prior
from explorer.models.core.classifier import Classifier
from explorer.storage.lessons import Opened
from explorer.storage.translated_samples import in_language, named_like
from explorer.tables.dataset import Dataset
from explorer.ui.runtime.gesture_endpoint import GestureEndpoint

T = TypeVar("T")
Fields = ParamSpec("Fields")
REMEMBERED = 12


class TableView:
    """Marks view state that ends when another table is taken."""


class PageView:
    """Marks view state that ends when a page is drawn afresh: another, or for another lesson."""


@dataclass(frozen=True)
class Deletion:
    message: Message
    number: int  # tells one from the next, though their words may be the same


@dataclass
class Session:
    lesson: Lesson
    language: str
    history: History = field(default_factory=History)
    problem: Message | None = None  # why the last change was refused
    deletion: Deletion | None = None  # if that is what the last change was
    route: str = ""
    destination: str | None = None  # the route to go to next
    endpoint: GestureEndpoint = field(default_factory=GestureEndpoint)
    _deletions: int = 0
    _action: object = None  # what the changes being made belong to
    _views: dict[type, Any] = field(default_factory=dict)
    _results: dict[tuple[object, ...], Any] = field(default_factory=dict)

    def __post_init__(self) -> None:
        self.lesson = work.recorded(self.lesson)

    def activate_language(self) -> None:
        """Make translations on this thread follow the user's language from here on."""
        locales.language.set(self.language)

    def take_language(self, language: str) -> None:
        """Change the language, and with it a sample's column names. This is no step of Undo."""
        with self.endpoint.lock:
            self.language = language
            if (named := in_language(self.lesson, language)) is not self.lesson:
                self._show(named)

    def arrive(self, route: str) -> None:
        if route != self.route:
            self.route = route
            self._drop_views(PageView)

    @property
    def steps_shown(self) -> int | None:
        """The steps of this page's answer that the presenter has revealed. None means all."""
        return reveal.steps_shown(self.route, self.lesson)

    def set(self, lesson: Lesson) -> None:
        """Replace the lesson, in a way that can be undone."""
        with self.endpoint.lock:
            now, lesson = self.lesson, work.recorded(lesson)
            # Presenting and revealing have keys of their own, so Undo passes over them.
            if replace(now, presenting=lesson.presenting, revealed=lesson.revealed) != lesson:
                self.history.record(Moment(now, self.route), self._action or object())
            if lesson.revealed and lesson.revealed is now.revealed:
                lesson = reveal.presented_like(now, lesson, otherwise=None)
            self._show(lesson)

    def change(
        self, part: Callable[Fields, object], /, *_: Fields.args, **fields: Fields.kwargs
    ) -> None:
        """Change some fields of one part of the lesson, as in `change(Options, alpha=1)`.

        mypy checks them against that part's constructor.
        """
        with self.endpoint.lock:
            self.set(self.lesson.changed(part, fields))

    def try_change(self, change: Callable[[], object], action: object = None) -> None:
        """Make a change or, if the input is bad, keep everything and say why.

        It is one step of Undo, and so are attempts in a row that name the same action.
        """
        self.activate_language()
        with self.endpoint.lock:
            outer = self._action
            self._action = action or outer or object()
            try:
                change()
            except InputError as error:
                self.problem = error.message
            finally:
                self._action = outer

    def delete(self, message: Message, change: Callable[[], object]) -> None:
        """Make a change that deletes something, and tell the user of it, with a way to undo it."""
        with self.endpoint.lock:
            before = self.lesson
            change()
            if self.lesson != before:
                self._deletions += 1
                self.deletion = Deletion(message, self._deletions)

    def load(self, opened: Opened) -> None:
        self.swap(opened.lesson)
        self.destination = opened.page
        if opened.language in locales.LANGUAGES:
            self.language = opened.language

    def swap(self, lesson: Lesson) -> None:
        """Show another lesson. The user keeps their models, their courses and their step."""
        courses = course_navigation.courses_in(self.lesson)
        lesson = work.merged(lesson, self.lesson.work)
        self.set(replace(lesson, tour=self.lesson.tour, courses=courses))

    def move(self, lesson: Lesson) -> None:
        """Enter a step of a course, or leave the course, and go to that lesson's page."""
        with self.endpoint.lock:
            self.destination = _route_after(self.lesson, lesson)
            self.set(in_language(lesson, self.language))

    def open_course(self, course: Course, number: int = 0) -> None:
        """Go to a step of a teacher's course."""
        sitting = course_navigation.sitting_for(self.lesson, course, number)
        self.move(course_navigation.in_course(self.lesson, self.route, sitting))

    def undo(self) -> None:
        with self.endpoint.lock:
            if self.history.past:
                self._put_back(self.history.undo(self.lesson))

    def redo(self) -> None:
        with self.endpoint.lock:
            if self.history.future:
                self._put_back(self.history.redo(self.lesson))

    def view(self, kind: type[T]) -> T:
        """Return the state that a page keeps outside the lesson, such as a drag in progress."""
        if kind not in self._views:
            self._views[kind] = kind()
        view: T = self._views[kind]
        return view

    def remember(self, compute: Callable[..., T], *arguments: object) -> T:
        """Return compute(*arguments), kept for this user alone and for the last few calls only."""
        key = (compute, *arguments)
        result: T = self._results.pop(key) if key in self._results else compute(*arguments)
        self._results[key] = result
        for oldest in list(self._results)[:-REMEMBERED]:
            del self._results[oldest]
        return result

    def counts(self, data: Dataset | None = None) -> NaiveBayes:
        """Return the lesson's Naive Bayes as counted. Neither α nor another prior refits it."""
        unsmoothed = choice.as_counted(replace(self.lesson.options, model="nb"))
        return self.remember(fitted, data or self.lesson.data, unsmoothed)

    def model(self, data: Dataset | None = None) -> NaiveBayes:
        options = self.lesson.options
        return with_prior(self.counts(data).smoothed(options.alpha, options.smooth_prior), options)

    def chosen_counts(self, data: Dataset | None = None) -> Classifier:
        """Return the model that the options choose, usually Naive Bayes, before smoothing."""
        options = self.lesson.options
        if options.model == "nb":
            return self.counts(data)
        return self.remember(choice.counted, data or self.lesson.data, choice.as_counted(options))

    def chosen_model(self, data: Dataset | None = None) -> Classifier:
        options = self.lesson.options
        return with_prior(choice.smoothed(self.chosen_counts(data), options), options)

    def _put_back(self, moment: Moment) -> None:
        """Show a lesson from the history, on another page if this one hides the change."""
        now = self.lesson
        lesson = reveal.presented_like(now, moment.lesson, otherwise=moment.lesson.revealed)
        lesson = named_like(lesson, now, self.language)
        if lesson.tour != now.tour:
            self.destination = _route_after(now, lesson)
        elif needed_by(self.route, lesson) == needed_by(self.route, now):
            self.destination = _route_showing(now, lesson, moment.route)
        self._show(course_navigation.handed_in_like(lesson, now))
        self._drop_views(PageView)

    def _show(self, lesson: Lesson) -> None:
        if lesson.data.source != self.lesson.data.source:
            self._drop_views(TableView)
            self._results.clear()
        if (lesson.data.source, lesson.origin) != (self.lesson.data.source, self.lesson.origin):
            self._drop_views(PageView)
        self.lesson = lesson
        self.problem = self.deletion = None

    def _drop_views(self, marker: type) -> None:
        self._views = {k: view for k, view in self._views.items() if not issubclass(k, marker)}


def _route_showing(now: Lesson, lesson: Lesson, made_on: str) -> str:
    """Find a page that shows a change. Typing may have reached us after its page was left."""
    routes = [made_on, *PAGES]
    showing = (route for route in routes if needed_by(route, lesson) != needed_by(route, now))
    return next(showing, made_on)


def _route_after(now: Lesson, lesson: Lesson) -> str | None:
    """Say which page belongs to a lesson that has another place in the tour, or none."""
    if lesson.tour:
        return lesson.tour.route
    return now.tour.own_route if now.tour else None
