"""The factor of a category column: p(xʲ|y) by counting."""

from dataclasses import dataclass
from fractions import Fraction

import numpy as np

from explorer.errors import InputError
from explorer.locales import Message
from explorer.models.core.answer import Term
from explorer.models.core.classes import no_value_note
from explorer.models.core.classifier import Query
from explorer.models.core.ratio import Ratio, log_shares, ratios
from explorer.tables import cells, limits
from explorer.tables.cells import Floats
from explorer.tables.column import MISSING, Column, Ints
from explorer.tables.table import Table


@dataclass(frozen=True, eq=False)
class CategoricalFactor:
    """How often each value of one column occurs in each class."""

    name: str
    labels: tuple[str, ...]
    values: tuple[str, ...]
    counts: Ints  # classes in rows, values in columns
    positions: dict[str | float, int]  # by category key
    merge_case: bool | None

    @staticmethod
    def fit(name: str, column: Column, labels: tuple[str, ...], y: Ints) -> "CategoricalFactor":
        x = column.categories
        if len(x.values) > limits.VALUES:
            raise InputError(
                Message(
                    "Column “{name}” has over {most:,} different values. "
                    "Read it as a number, or ignore it.",
                    name=name,
                    most=limits.VALUES,
                )
            )
        counts = cross_count([y, x.codes], [len(labels), len(x.values)])
        seen = np.flatnonzero(counts.sum(axis=0))  # not those met only in rows without a class
        values = tuple(x.values[v] for v in seen)
        positions = {column.key(value): v for v, value in enumerate(values)}
        return CategoricalFactor(
            name, labels, values, counts[:, seen], positions, column.merge_case
        )

    @property
    def columns(self) -> tuple[str, ...]:
        return (self.name,)

    def position(self, text: str) -> int:
        """Where a value stands, however it is spelt; MISSING if it was never seen."""
        return self.positions.get(cells.category_key(text, self.merge_case), MISSING)

    def likelihoods(self, value: int, alpha: Fraction) -> tuple[Ratio, ...]:
        """p(value|y) for each class."""
        return ratios(self.counts, value, alpha)

    def empty_class(self, alpha: Fraction) -> str | None:
        """A class whose every likelihood would be 0/0."""
        empty = np.flatnonzero(self.counts.sum(axis=1) == 0)
        return self.labels[empty[0]] if len(empty) and not alpha else None

    def term(self, query: Query, alpha: Fraction, notes: list[Message]) -> Term | None:
        text = query.get(self.name, "")
        if text in cells.GAPS:
            return None
        if (value := self.position(text)) == MISSING:
            notes.append(
                Message(
                    "“{value}” never occurs in “{name}”, so that factor is skipped.",
                    value=text,
                    name=self.name,
                )
            )
            return None
        if label := self.empty_class(alpha):
            notes.append(no_value_note(self.name, label))
            return None
        return Term.counted({self.name: self.values[value]}, self.likelihoods(value, alpha))

    def codes(self, column: Column) -> tuple[Ints, Ints]:
        """Codes into a column's spellings, and each spelling's position among our values."""
        codes, texts = column.spellings
        return codes, np.array([self.position(text) for text in texts.tolist()])

    def add_logs(self, table: Table, alpha: Fraction, log_joint: Floats) -> None:
        if self.name not in table.columns or self.empty_class(alpha):
            return
        codes, positions = self.codes(table[self.name])
        # The last column, log 1, is where MISSING points.
        logs = np.pad(log_shares(self.counts, alpha), [(0, 0), (0, 1)])[:, positions]
        codes = codes.astype(np.intp)
        for k, row in enumerate(logs):
            log_joint[k] += row[codes]

    def information(self) -> float:
        """What the column tells of the class, in nats."""
        return mutual_information(self.counts)

    def telling_values(self) -> Ints:
        """Positions of the values, those that tell most about the class first."""
        return np.argsort(-information_by_cell(self.counts).sum(axis=0), kind="stable")


def cross_count(codes: list[Ints], sizes: list[int]) -> Ints:
    """How often each combination of codes occurs, an axis for each. MISSING is not counted."""
    # MISSING gets a slot of its own, cut off at the end: that is quicker than masking rows.
    cell = codes[0].astype(np.intp) + 1
    for more, size in zip(codes[1:], sizes[1:], strict=True):
        cell *= size + 1
        cell += more + 1
    shape = [size + 1 for size in sizes]
    counts = np.bincount(cell, minlength=int(np.prod(shape))).reshape(shape)
    return counts[(slice(1, None),) * len(sizes)]


def mutual_information(counts: Ints) -> float:
    """Between the rows and columns of a table, less what chance alone gives (Miller–Madow)."""
    if not (n := counts.sum()):
        return 0.0
    rows, columns = counts.any(axis=1).sum(), counts.any(axis=0).sum()
    chance = (rows - 1) * (columns - 1) / (2 * n)
    return max(0.0, float(information_by_cell(counts).sum() - chance))


def information_by_cell(counts: Ints) -> Floats:
    joint = counts / max(counts.sum(), 1)
    product = np.outer(joint.sum(axis=1), joint.sum(axis=0))
    lift = np.divide(joint, product, out=np.ones(joint.shape), where=joint > 0)
    information: Floats = joint * np.log(lift)
    return information
