"""The user's own tables and earlier work, which the list of tables offers above the samples."""

from collections import Counter
from dataclasses import dataclass, field, replace

from explorer.lesson import Lesson
from explorer.lesson.work import has_own_table
from explorer.locales import _
from explorer.tables import samples
from explorer.tables.table import some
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
        columns = some((name[:12] for name in lesson.data.table.columns), 3)
        return Label(source.file_name, source.sample, columns, has_own_table(lesson))

    def title(self, language: str) -> str:
        sample = samples.catalogue().get(self.sample or "")
        if not self.own_table:
            return _("My earlier work")
        if sample:
            return _("{sample}, edited", sample=sample.title[language])
        return self.file or _("My table: {columns}", columns=self.columns)


@dataclass
class Shelf:
    """What the browser keeps beyond this visit's own history."""

    labels: dict[str, Label] = field(default_factory=dict)  # by the browser's key
    wanted: str | None = None  # the key of one that has been asked for


def of_this_visit(session: Session) -> dict[str, Lesson]:
    """Return the last state of each table that the user has made or brought, by its token."""
    history = session.history
    moments = [*history.future, *history.past]
    latest = {moment.lesson.data.source.token: moment.lesson for moment in moments}
    latest[session.lesson.data.source.token] = session.lesson
    return {token: lesson for token, lesson in reversed(latest.items()) if has_own_table(lesson)}


def titles(session: Session) -> dict[str, str]:
    """Name each entry, the newest first. Entries of one name are told apart by a number."""
    labels = {token: Label.of(lesson) for token, lesson in of_this_visit(session).items()}
    labels |= session.view(Shelf).labels
    seen: Counter[str] = Counter()
    named = {}
    for key, label in reversed(labels.items()):
        title = label.title(session.language)
        seen[title] += 1
        named[key] = title if seen[title] == 1 else f"{title} ({seen[title]})"
    return dict(reversed(named.items()))


def take(session: Session, key: str) -> None:
    if lesson := of_this_visit(session).get(key):
        take_table_of(session, lesson)
    else:
        session.view(Shelf).wanted = key


def take_table_of(session: Session, lesson: Lesson) -> None:
    taken = session.lesson.with_table(lesson.data, lesson.options, lesson.query)
    session.set(replace(taken, checkup=lesson.checkup))
