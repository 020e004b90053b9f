"""The user's own tables and earlier work, which the list of tables offers above the samples."""

from collections import Counter
from dataclasses import dataclass, field, replace

from explorer.lesson import Lesson
from explorer.lesson.work import has_own_table
from explorer.locales import _
from explorer.storage.lessons import is_near
from explorer.tables import samples
from explorer.tables.table import abbreviated_list
from explorer.ui.session import Session


@dataclass(frozen=True)
class Label:
    """What a piece of work is known by, in any language."""

    file: str | None
    sample: str | None
    columns: str
    own_table: bool

    @staticmethod
    def of(lesson: Lesson) -> "Label":
        source = lesson.data.source
        columns = abbreviated_list((name[:12] for name in lesson.data.table.columns), 3)
        return Label(source.file_name, source.sample, columns, has_own_table(lesson))

    def title(self, language: str) -> str:
        sample = samples.catalogue().get(self.sample or "")
        if not self.own_table:
            return _("My earlier work")
        if sample:
            return _("{sample}, edited", sample=sample.title[language])
        return self.file or _("My table: {columns}", columns=self.columns)


@dataclass
class RecentWork:
    """What the browser keeps beyond this visit's own history."""

    labels: dict[str, Label] = field(default_factory=dict)  # by the browser's key
    wanted: str | None = None  # the key of one that has been asked for


def of_this_visit(session: Session) -> dict[str, Lesson]:
    """Return the last state of each table that the user has made or brought, by its token."""
    history, now = session.history, session.lesson
    earlier = [moment.lesson for moment in [*history.future, *history.past]]
    if now.tour:
        earlier.insert(0, now.tour.own)  # which a reload has taken out of the history
    lessons = [*(lesson for lesson in earlier if not _is_steps_own(lesson)), now]
    latest = {lesson.data.source.token: lesson for lesson in lessons}
    return {token: lesson for token, lesson in reversed(latest.items()) if has_own_table(lesson)}


def _is_steps_own(lesson: Lesson) -> bool:
    """Say whether a table came with a step. Each reading of a course gives it another token."""
    if not lesson.tour:
        return False
    shown, given = lesson.data.source, lesson.tour.given.lesson.data.source
    is_read_again = not shown.reading and shown.file_name and shown.file_name == given.file_name
    return shown.token == given.token or bool(is_read_again)


def _is_shown_as_a_step(session: Session, lesson: Lesson) -> bool:
    """Say whether this is the table from which the step on the screen was made, unchanged."""
    now = session.lesson
    if lesson is now or not (now.tour and _is_steps_own(now)):
        return False
    own, given = lesson.data, now.tour.given.lesson.data
    is_namesake = own.source.file_name and own.source.file_name == given.source.file_name
    return bool(is_namesake and session.remember(is_near, own, given, 0))


def titles(session: Session) -> dict[str, str]:
    """Name each entry, the newest first. Entries of one name are told apart by a number."""
    labels = {
        token: Label.of(lesson)
        for token, lesson in of_this_visit(session).items()
        if not _is_shown_as_a_step(session, lesson)
    }
    labels |= session.view(RecentWork).labels
    seen: Counter[str] = Counter()
    named = {}
    for key, label in reversed(labels.items()):
        title = label.title(session.language)
        seen[title] += 1
        named[key] = title if seen[title] == 1 else f"{title} ({seen[title]})"
    return dict(reversed(named.items()))


def take(session: Session, key: str) -> None:
    if lesson := of_this_visit(session).get(key):
        session.set(session.lesson.with_table_of(lesson))
    else:
        session.view(RecentWork).wanted = key


def take_sample(session: Session, key: str) -> None:
    """Open a sample afresh, but for its losses and the file that it was last to predict."""
    earlier = (moment.lesson for moment in reversed(session.history.past))
    uses = (old for old in earlier if old.data.source.sample == key and not has_own_table(old))
    file = next((old.to_predict for old in uses), None)
    session.set(replace(session.lesson.with_sample(key), to_predict=file))
