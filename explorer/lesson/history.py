"""The lessons that Undo and Redo put back."""

from collections import deque
from dataclasses import dataclass, field

from explorer.lesson import Lesson
from explorer.tables.dataset import Dataset

STEPS = 200
LARGE = 100_000  # cells
LARGE_TABLES, LARGE_EDITS = 3, 50  # kept at most; an edit shares the columns that it leaves alone


@dataclass(frozen=True)
class Moment:
    lesson: Lesson
    route: str  # of the page on which the change was made


@dataclass
class History:
    past: deque[Moment] = field(default_factory=lambda: deque(maxlen=STEPS))
    future: list[Moment] = field(default_factory=list)
    _action: object = None

    def record(self, before: Moment, action: object) -> None:
        """Note what a change replaced. The changes of one action, such as a drag, are one step."""
        self.future.clear()
        if action != self._action:
            self.past.append(before)
            self._bound_memory()
        self._action = action

    def undo(self, now: Lesson) -> Moment:
        moment = self.past.pop()
        self.future.append(Moment(now, moment.route))
        self._action = None
        return moment

    def redo(self, now: Lesson) -> Moment:
        moment = self.future.pop()
        self.past.append(Moment(now, moment.route))
        self._action = None
        return moment

    def table_before_edit(self, now: Lesson) -> Dataset | None:
        """Return the table before its last edit, unless the question has changed since."""
        for moment in reversed(self.past):
            old = moment.lesson
            if old.data is not now.data:
                return old.data if _comparable(old.data, now.data) else None
            if (old.query, old.options) != (now.query, now.options):
                return None
        return None

    def _bound_memory(self) -> None:
        while True:
            tables = {moment.lesson.data for moment in self.past}
            large = [data for data in tables if data.table.size > LARGE]
            if len(large) <= LARGE_EDITS and len({d.source for d in large}) <= LARGE_TABLES:
                return
            self.past.popleft()


def _comparable(old: Dataset, new: Dataset) -> bool:
    return (old.source, old.target, old.kinds) == (new.source, new.target, new.kinds)
