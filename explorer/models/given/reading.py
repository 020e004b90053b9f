"""Read typed cells into a model, and say what is wrong with any of them."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field

from explorer.errors import InputError
from explorer.locales import Message
from explorer.models.algebra.ratio import Ratio
from explorer.models.classifiers.naive_bayes import NaiveBayes
from explorer.models.core.classes import Prior
from explorer.models.core.factor import Factor
from explorer.models.core.probability import Distribution, about, likelihood, number, probability
from explorer.models.factors.given import GivenTableFactor, given_gaussian, variance_or_deviation
from explorer.models.given.typed import TypedFeature, TypedModel
from explorer.tables.cells import spell, tidy_one

NAME = -1  # in place of a row or a class: the cell that holds a name
Cell = tuple[int, int]  # a row and a class


@dataclass
class Review:
    """The faults, notes and implied values of one table of typed cells."""

    faults: list[Message] = field(default_factory=list)
    notes: list[Message] = field(default_factory=list)
    wrong: set[Cell] = field(default_factory=set)
    filled: dict[Cell, str] = field(default_factory=dict)  # empty cells, and what they stand for
    is_unbalanced: bool = False  # whether some probabilities do not sum to 1

    def mark(self, fault: Message, *cells: Cell) -> None:
        self.wrong.update(cells)
        if fault not in self.faults:
            self.faults.append(fault)

    def column(self, name: str, texts: Sequence[str], cells: Sequence[Cell]) -> Distribution:
        """Read and review one distribution. A single cell is the observed value's likelihood."""
        is_lone = len(texts) == 1
        read = Distribution.read(texts, likelihood if is_lone else probability)
        faults = read.wrong if is_lone else read.faults_by_cell(name)
        for i, fault in faults.items():
            self.mark(fault, cells[i])
        self.filled |= {cells[i]: read.hint(i) for i in read.empty}
        self.is_unbalanced |= not is_lone and bool(read.imbalance)
        if note := read.note:
            self.notes.append(about(name, note))
        return read


@dataclass(frozen=True)
class TypedReading:
    prior: Review
    features: list[Review]
    model: NaiveBayes | None  # None until the cells that the query needs are right
    query: dict[str, str]
    lacks: Message | None  # why there is no model

    @property
    def is_unbalanced(self) -> bool:
        return any(review.is_unbalanced for review in [self.prior, *self.features])


def read(typed: TypedModel) -> TypedReading:
    """Review every table, and build the model if the cells that the query needs are valid."""
    labels = typed.labels
    prior = Review()
    _check_names(typed.classes, prior, lambda k: (k, NAME))
    shares = prior.column("p(y)", typed.prior, [(k, 0) for k in range(len(labels))])
    lacks = (
        [] if shares.is_whole else [Message("Type each class's prior, p(y), to see the answer.")]
    )

    reviews = [Review() for _feature in typed.features]
    factors: list[Factor] = []
    kinds: dict[str, str] = {}
    query: dict[str, str] = {}
    names = [tidy_one(feature.name) for feature in typed.features]
    for j, (name, feature, review) in enumerate(zip(names, typed.features, reviews, strict=True)):
        is_table = feature.form == "table"
        factor = (_table if is_table else _gaussian)(name, feature, labels, review)
        if not name or name in names[:j]:
            review.mark(Message("Give each feature a name of its own."), (NAME, NAME))
            lacks.append(review.faults[-1])
            continue
        if factor:
            factors.append(factor)
            kinds[name] = "category" if is_table else "number"
        try:
            query |= _asked(name, feature, factor)
        except InputError as error:
            lacks.append(error.message)
    if lacks:
        return TypedReading(prior, reviews, None, query, lacks[0])
    model = NaiveBayes("y", kinds, Prior.without_rows(labels, shares.known), tuple(factors), ())
    return TypedReading(prior, reviews, model, query, None)


def _check_names(names: Sequence[str], review: Review, cell: Callable[[int], Cell]) -> None:
    for i, name in enumerate(names):
        if not name or name in names[:i]:
            review.mark(Message("Give each row a name of its own."), cell(i))


def _table(
    name: str, feature: TypedFeature, labels: tuple[str, ...], review: Review
) -> Factor | None:
    """Make a factor of the values whose probability is known in every class."""
    values = [tidy_one(value) for value in feature.values]
    _check_names(values, review, lambda v: (v, NAME))
    columns = []
    for k, label in enumerate(labels):
        texts = [row[k] for row in feature.rows]
        cells = [(v, k) for v in range(len(values))]
        columns.append(review.column(f"y={label}", texts, cells).ratios)
    table: dict[str, tuple[Ratio, ...]] = {}
    for v, ratios in enumerate(zip(*columns, strict=True)):
        if all(ratios) and (v, NAME) not in review.wrong:
            table[values[v]] = ratios
    return GivenTableFactor.of(name, labels, table) if table else None


def _gaussian(
    name: str, feature: TypedFeature, labels: tuple[str, ...], review: Review
) -> Factor | None:
    means: list[float] = []
    dispersions: list[float] = []
    readers: list[Callable[[str], float]] = [
        lambda text: float(number(text)),
        variance_or_deviation,
    ]
    for row, found in enumerate([means, dispersions]):
        for k, text in enumerate(feature.rows[row]):
            try:
                found += [readers[row](text)] if text else []
            except InputError as error:
                review.mark(error.message, (row, k))
    if not len(means) == len(dispersions) == len(labels):
        return None
    power = 2 if feature.form == "deviation" else 1
    return given_gaussian(name, means, [value**power for value in dispersions])


def _asked(name: str, feature: TypedFeature, factor: Factor | None) -> dict[str, str]:
    """Return the feature's part of the query, which is empty if nothing is typed for it yet."""
    row = feature.asked_row
    is_asked = row is not None if feature.form == "table" else bool(feature.asked)
    if not is_asked or not any(map(any, feature.rows)):
        return {}
    if row is None:
        if factor:
            return {name: spell(float(number(feature.asked)))}
    elif factor and factor.frequency_table:
        value = tidy_one(feature.values[row])
        is_first = [tidy_one(other) for other in feature.values].index(value) == row
        if is_first and value in factor.frequency_table.values:
            return {name: value}
    raise InputError(
        Message(
            "The query needs cells of “{name}” that are empty or marked. "
            "Fill them in, or leave that feature unknown.",
            name=name,
        )
    )
