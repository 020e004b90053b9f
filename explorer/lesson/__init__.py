"""Everything that a user has set up, as one value that pages read and replace."""

from collections.abc import Mapping
from contextlib import suppress
from dataclasses import dataclass, field, replace

from explorer.errors import InputError
from explorer.lesson.boundaries import BoundarySettings
from explorer.lesson.graph import GraphSettings
from explorer.lesson.markov import MarkovSettings
from explorer.lesson.practice import PracticeSettings
from explorer.lesson.priors import PriorSettings
from explorer.models.classifiers.naive_bayes import fitted
from explorer.models.core.options import Options
from explorer.models.plane.presets import PRESETS
from explorer.models.plane.scene import Scene
from explorer.tables import samples
from explorer.tables.dataset import Dataset, Source
from explorer.tables.files.reading import read
from explorer.tables.files.records import FileFormat


@dataclass(frozen=True)
class Lesson:
    data: Dataset
    options: Options = field(default_factory=Options)
    query: Mapping[str, str] = field(default_factory=dict)
    scene: Scene = PRESETS["correlated"].scene
    graph: GraphSettings = field(default_factory=GraphSettings)
    belief: PriorSettings = field(default_factory=PriorSettings)
    chain: MarkovSettings = field(default_factory=MarkovSettings)
    practice: PracticeSettings = field(default_factory=PracticeSettings)
    presenting: bool = False
    reveal: int | None = None  # steps of the answer on show, while presenting
    fold_seed: int = 0
    lab: BoundarySettings = field(default_factory=BoundarySettings)

    @staticmethod
    def opening(sample: str = "lesson") -> "Lesson":
        return Lesson(samples.load(sample)).with_sample(sample)

    def with_sample(self, key: str) -> "Lesson":
        sample = samples.catalogue()[key]
        data = replace(samples.load(key), source=Source(sample=key))
        return replace(self, data=data, options=Options(**sample.options), query=sample.query)

    def with_own(self, data: Dataset) -> "Lesson":
        """Real data has rare values, so smoothing starts on. Its first row is the first query."""
        return replace(self, data=data, options=Options(alpha=1), query=data.row(0))

    def with_blank(self) -> "Lesson":
        return replace(self, data=Dataset.blank(), options=Options(), query={})

    def asking(self, values: Mapping[str, str]) -> "Lesson":
        return replace(self, query={**self.query, **values})


def read_dataset(name: str, content: bytes, form: FileFormat) -> Dataset:
    """With its columns parsed, which they stay when sent to another process."""
    reading = read(content, form)
    data = Dataset.guessed(reading.table, Source(None, name, reading))
    with suppress(InputError):  # the page says why it cannot be fitted
        fitted(data, Options())
    return data
