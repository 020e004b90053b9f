"""Everything that a user has set up, as one value. The screen is a function of it."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, fields, replace
from functools import partial
from typing import Any, TypeVar, cast
from uuid import uuid4

from explorer.lesson.boundaries import BoundarySettings
from explorer.lesson.checkup import CheckupSettings
from explorer.lesson.course import Courses, Tour
from explorer.lesson.evaluation import EvaluationSettings
from explorer.lesson.first_page import FirstPageSettings
from explorer.lesson.given import GivenSettings
from explorer.lesson.graph import GraphSettings
from explorer.lesson.markov import MarkovSettings
from explorer.lesson.network import NetworkSettings
from explorer.lesson.practice import PracticeSettings
from explorer.lesson.priors import PriorSettings
from explorer.lesson.sheets import SheetWork
from explorer.lesson.work_item import WorkItem
from explorer.models.classifiers.naive_bayes import declared_by_file
from explorer.models.core.losses import Losses
from explorer.models.core.options import MOST_DECLARED, Options
from explorer.models.given.losses import TypedLosses
from explorer.tables import samples
from explorer.tables.counts import with_weight
from explorer.tables.dataset import Dataset, Source
from explorer.tables.new_rows import FileToPredict

Settings = TypeVar("Settings")
MOST_ASIDE = 50


@dataclass(frozen=True)
class TableLosses:
    """Losses that wait for their class column to be on show again."""

    sample: str | None  # None for the lesson's own table
    target: str
    losses: TypedLosses


@dataclass(frozen=True)
class Lesson:
    data: Dataset = field(default_factory=partial(samples.load, "lesson"))
    table_name: str = ""  # in My work, once the user has chosen one
    options: Options = field(default_factory=Options)
    query: Mapping[str, str] = field(default_factory=dict)
    losses: TypedLosses | None = None  # for the table's classes
    losses_aside: tuple[TableLosses, ...] = ()  # for other class columns and samples
    first_page: FirstPageSettings = field(default_factory=FirstPageSettings)
    given: GivenSettings = field(default_factory=GivenSettings)
    checkup: CheckupSettings = field(default_factory=CheckupSettings)
    boundaries: BoundarySettings = field(default_factory=BoundarySettings)
    graph: GraphSettings = field(default_factory=GraphSettings)
    network: NetworkSettings = field(default_factory=NetworkSettings)
    priors: PriorSettings = field(default_factory=PriorSettings)
    markov: MarkovSettings = field(default_factory=MarkovSettings)
    evaluation: EvaluationSettings = field(default_factory=EvaluationSettings)
    practice: PracticeSettings = field(default_factory=PracticeSettings)
    # The settings of any page that has no field above, by their class. See `settings`.
    other_pages: Mapping[type, object] = field(default_factory=dict)
    work: tuple[WorkItem, ...] = ()  # the models that the user has made; see work.py
    to_predict: FileToPredict | None = None  # which no link or lesson file holds
    other_sheets: Mapping[str, SheetWork] = field(default_factory=dict)  # nor this
    presenting: bool = False
    revealed: Mapping[str, int] | None = None  # steps on show, by route; see reveal.py
    tour: Tour | None = None
    courses: Courses = field(default_factory=Courses)
    shares_table: bool = False  # whether an uploaded table may enter a link
    # Every lesson that comes from this one by changes has its origin. A link or a file has another.
    origin: str = field(default_factory=lambda: uuid4().hex, compare=False)

    @staticmethod
    def opening(sample: str = "lesson") -> "Lesson":
        return Lesson().with_sample(sample)

    def with_table(self, data: Dataset, options: Options, query: Mapping[str, str]) -> "Lesson":
        """Take another table. No setting that is about the last one outlives it."""
        is_sample = self.data.source.sample and not self.data.loaded
        aside = (self._with_losses_put_aside() if is_sample else self).losses_aside
        return replace(
            self,
            data=data,
            table_name="",
            options=options,
            query=query,
            losses=None,
            losses_aside=tuple(waiting for waiting in aside if waiting.sample),
            shares_table=False,
            to_predict=None,
            other_sheets={},
            first_page=FirstPageSettings(),
            given=GivenSettings(),
            checkup=CheckupSettings(),
            boundaries=self.boundaries.for_another_table(),
            graph=self.graph.for_another_table(),
            network=self.network.for_another_table(),
            priors=self.priors.for_another_table(),
            markov=self.markov.for_another_table(),
            evaluation=self.evaluation.for_another_table(),
        )

    def with_sample(self, key: str) -> "Lesson":
        sample = samples.catalogue()[key]
        data = replace(samples.load(key), source=Source(sample=key))
        taken = self.with_table(data, Options(**sample.options), sample.query)
        return taken._with_losses_taken_back()

    def with_table_of(self, other: "Lesson") -> "Lesson":
        """Go back to the table of another lesson, with every setting that is about that table."""
        taken = self.with_table(other.data, other.options, other.query)
        waiting = [aside for aside in other.losses_aside if not aside.sample]
        return replace(
            taken,
            table_name=other.table_name,
            losses=other.losses,
            losses_aside=(*taken.losses_aside, *waiting)[-MOST_ASIDE:],
            shares_table=other.shares_table,
            to_predict=other.to_predict,
            other_sheets=other.other_sheets,
            first_page=other.first_page,
            checkup=other.checkup,
            boundaries=replace(taken.boundaries, axes=other.boundaries.axes),
            graph=other.graph,
            priors=other.priors,
            markov=replace(taken.markov, column=other.markov.column, group=other.markov.group),
            evaluation=other.evaluation,
        )

    def _with_losses_put_aside(self) -> "Lesson":
        sample, target = self.data.source.sample, self.data.target
        aside = [old for old in self.losses_aside if (old.sample, old.target) != (sample, target)]
        if self.losses:
            aside.append(TableLosses(sample, target, self.losses))
        return replace(self, losses=None, losses_aside=tuple(aside[-MOST_ASIDE:]))

    def _with_losses_taken_back(self) -> "Lesson":
        for aside in self.losses_aside:
            if (aside.sample, aside.target) == (self.data.source.sample, self.data.target):
                others = tuple(other for other in self.losses_aside if other is not aside)
                return replace(self, losses=aside.losses, losses_aside=others)
        return self

    def with_own(self, data: Dataset) -> "Lesson":
        """Take the user's table, and ask about its first row. Rare values need smoothing on."""
        options = Options(alpha=1, declared=declared_by_file(data)[:MOST_DECLARED])
        return self.with_table(data, options, data.row(0))

    def with_role(self, name: str, role: str) -> "Lesson":
        if role == "weight":
            return self.with_changed(with_weight(self.data, name))
        return self.with_changed(self.data.with_role(name, role))

    def with_changed(self, data: Dataset) -> "Lesson":
        """Take this table in another state. A column that becomes a feature joins the query."""
        before = set(self.data.features)
        joining = [n for n in data.features if n not in before and not self.query.get(n)]
        values = {name: data.value_beside(self.query, name) for name in joining}
        lesson = replace(self.asking({n: text for n, text in values.items() if text}), data=data)
        if data.target == self.data.target:
            return lesson
        aside = self._with_losses_put_aside().losses_aside
        lesson = replace(lesson, losses=None, losses_aside=aside)._with_losses_taken_back()
        # Of many columns only some are on show, and the last class is to be among them.
        shown = {"ranking": (self.data.target,), "ranked_for": data.target}
        return lesson.changed(FirstPageSettings, shown)

    def with_blank(self) -> "Lesson":
        return self.with_table(Dataset.blank(), Options(), {})

    def without_table(self) -> "Lesson":
        """Take out of every page all that came from the table: cells, column names and values."""
        attempts = [old for old in self.practice.attempts if not old.is_on_own_data]
        practice = replace(self.practice, attempts=tuple(attempts))
        sample = self.with_sample("lesson")
        is_from_table = self.given.follows_table or self.given.is_private
        given = GivenSettings() if is_from_table else self.given
        network = NetworkSettings() if sample.network.is_private else sample.network
        return replace(sample, practice=practice, given=given, network=network)

    @property
    def holds_private_copy(self) -> bool:
        """Say whether a model on show was typed over one that was counted from an upload."""
        return self.given.is_private or self.network.is_private

    def losses_for(self, labels: Sequence[str]) -> Losses | None:
        """Return the table's losses, if there are any and no cell of theirs is at fault."""
        return self.losses.read(labels) if self.losses else None

    def asking(self, values: Mapping[str, str]) -> "Lesson":
        return replace(self, query={**self.query, **values})

    def settings(self, kind: type[Settings]) -> Settings:
        """Return the part of the lesson whose class is `kind`."""
        name = _FIELD_OF.get(kind)
        found: Any = getattr(self, name) if name else self.other_pages.get(kind) or kind()
        return cast(Settings, found)

    def with_settings(self, settings: object) -> "Lesson":
        """Replace the part of the lesson that has the same class."""
        kind = type(settings)
        if name := _FIELD_OF.get(kind):
            return self.changed(Lesson, {name: settings})
        others = {old: part for old, part in self.other_pages.items() if old is not kind}
        return replace(
            self, other_pages=others if settings == kind() else others | {kind: settings}
        )

    def changed(self, part: Any, changes: Mapping[str, Any]) -> "Lesson":
        """Change some fields of the part whose class is `part`, or of the lesson itself."""
        if part is Lesson:
            return replace(self, **changes)
        return self.with_settings(replace(self.settings(part), **changes))


_FIELD_OF: dict[object, str] = {part.type: part.name for part in fields(Lesson)}
