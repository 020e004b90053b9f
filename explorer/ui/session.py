"""One user's visit: their lesson, its past, and what has been computed from it."""

from collections import deque
from collections.abc import Callable
from dataclasses import dataclass, field, replace
from typing import Any, Literal, TypeVar

from explorer import locales
from explorer.errors import InputError
from explorer.lesson import Lesson
from explorer.locales import Message
from explorer.models.classifiers.naive_bayes import NaiveBayes, fitted
from explorer.storage.lessons import Opened
from explorer.tables.dataset import Dataset
from explorer.ui.runtime.wire import Wire
from explorer.ui.views import Answers, Bench, Focus, Sharing

T = TypeVar("T")
Part = Literal["options", "lab", "graph", "belief", "chain", "practice"]
UNDO_STEPS = 50
UNDO_TABLES = 3  # whole tables kept for undo; edits of one table share most of its columns
REMEMBERED = 12


@dataclass(frozen=True)
class SetAside:
    """The user's own work, during the tour."""

    lesson: Lesson
    history: deque[Lesson]
    route: str


@dataclass
class Session:
    lesson: Lesson
    language: str
    history: deque[Lesson] = field(default_factory=lambda: deque(maxlen=UNDO_STEPS))
    before_edit: Dataset | None = None
    problem: Message | None = None  # why the last change was refused

    focus: Focus = field(default_factory=Focus)
    bench: Bench = field(default_factory=Bench)
    answers: Answers = field(default_factory=Answers)
    sharing: Sharing = field(default_factory=Sharing)
    tour_step: int = 0
    set_aside: SetAside | None = None
    step_as_given: Lesson | None = None

    route: str = ""
    destination: str | None = None  # the route to go to next
    visits: int = 0  # page switches so far
    uploads: int = 0
    edits_done: int = 0  # the number of the last edit taken from the grid
    wire: Wire = field(default_factory=Wire)
    widget_values: dict[str, object] = field(default_factory=dict)
    _results: dict[tuple[object, ...], Any] = field(default_factory=dict)

    def speak(self) -> None:
        """Translations on this thread follow the user's language from here on."""
        locales.language.set(self.language)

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

    def change(self, part: Part, **fields: Any) -> None:
        self.update(**{part: replace(getattr(self.lesson, part), **fields)})

    def load(self, opened: Opened) -> None:
        lesson = opened.lesson
        self.set(lesson)
        self.lesson = lesson  # with the parts that a new table resets
        self.sharing.saved, self.destination = lesson.data, opened.page
        self.language = opened.language if opened.language in locales.LANGUAGES else self.language
        self.bench.panel = "probe" if lesson.lab.probe else "why"
        self.focus.aspect = "copy" if lesson.graph.copies else "pairs"

    def present(self, presenting: bool) -> None:
        """During the tour the link holds the lesson that is set aside, so that one follows."""
        self.update(presenting=presenting, reveal=None)
        if own := self.set_aside:
            self.set_aside = replace(own, lesson=replace(own.lesson, presenting=presenting))

    def undo(self) -> None:
        if not self.history:
            return
        past, now = self.history.pop(), self.lesson
        if past.data.source == now.data.source:
            past = replace(now, data=past.data, query={**past.query, **now.query})
        self.lesson, self.problem = past, None
        self._moved_from(now.data)

    def _moved_from(self, old: Dataset) -> None:
        new = self.lesson.data
        comparable = (old.source, old.target, old.kinds) == (new.source, new.target, new.kinds)
        self.before_edit = old if comparable else None
        if old.source != new.source:
            self.focus = Focus()
            self._results.clear()
            self.change("belief", rows=None)
            if self.lesson.lab.own_data:
                self.change("lab", probe=None, window=None)

    def attempt(self, change: Callable[[], None]) -> None:
        """Make a change or, if the input is bad, keep everything and say why."""
        self.speak()
        try:
            change()
        except InputError as error:
            self.problem = error.message

    def remember(self, compute: Callable[..., T], *arguments: object) -> T:
        """compute(*arguments), kept for this user alone and for the last few calls only."""
        key = (compute, *arguments)
        result: T | None = self._results.pop(key, None)
        result = self._results[key] = compute(*arguments) if result is None else result
        for oldest in list(self._results)[:-REMEMBERED]:
            self._results.pop(oldest, None)
        return result

    def model(self, data: Dataset | None = None) -> NaiveBayes:
        options = self.lesson.options
        unsmoothed = replace(options, alpha=0, smooth_prior=False)
        counted = self.remember(fitted, data or self.lesson.data, unsmoothed)
        return counted.smoothed(options.alpha, options.smooth_prior)
