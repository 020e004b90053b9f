"""A category column's factor finds p(xʲ|y) by counting."""

from collections.abc import Iterable
from dataclasses import dataclass, replace
from fractions import Fraction

import numpy as np

from explorer.errors import InputError
from explorer.locales import Message
from explorer.models.algebra.counting import Counts, information_by_cell, mutual_information
from explorer.models.algebra.ratio import Ratio, amount, log_shares, ratios
from explorer.models.core.answer import Term
from explorer.models.core.classes import merge_notes, no_value_note
from explorer.models.core.discriminant import Discriminant
from explorer.models.core.factor import (
    Factor,
    MarkedRows,
    Query,
    RowsBehind,
    Sizes,
    Tallies,
    Training,
)
from explorer.models.core.mistakes import Mistake
from explorer.models.core.steps import WorkedStep, counted, smoothing_mistakes
from explorer.tables import cells, limits
from explorer.tables.cells import Floats
from explorer.tables.column import MISSING, Bools, Column, Ints
from explorer.tables.table import Table, abbreviated_list

LISTED_VALUES = 500  # more are typed, not chosen from a list
TALLIED_VALUES = 12  # of more, a question gives only the one that it asks about


@dataclass(frozen=True, eq=False)
class CategoricalFactor(Factor):
    """The factor holds how often each value of one column occurs in each class."""

    labels: tuple[str, ...]
    values: tuple[str, ...]
    counts: Counts  # classes in rows, values in columns
    positions: dict[str | float, int]  # by category key
    merge_case: bool | None

    @staticmethod
    def fit(name: str, training: Training) -> "CategoricalFactor | None":
        column = training.table[name]
        labels = training.labels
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
        training.notes.extend(merge_notes(name, x))
        counts = training.count(x.codes, len(x.values))
        seen = np.flatnonzero(counts.sum(axis=0))  # not those met only in rows without a class
        values = tuple(x.values[v] for v in seen)
        positions = {column.key(value): v for v, value in enumerate(values)}
        factor = CategoricalFactor(
            (name,), labels, values, counts[:, seen], positions, column.merges
        )
        return factor.with_values(training.declared.get(name, ()))

    def with_values(self, declared: Iterable[str]) -> "CategoricalFactor":
        """Add declared values that occur in no row. Each has a count of 0, and is smoothed."""
        values, positions = list(self.values), dict(self.positions)
        for value in declared:
            key = cells.category_key(value, self.merge_case)
            if value not in cells.GAPS and key not in positions:
                positions[key] = len(values)
                values.append(value)
        if len(values) == len(self.values):
            return self
        counts = np.pad(self.counts, [(0, 0), (0, len(values) - len(self.values))])
        return replace(self, values=tuple(values), counts=counts, positions=positions)

    @property
    def declared(self) -> list[str]:
        """The declared values that occur in no row."""
        return [self.values[v] for v in np.flatnonzero(~self.counts.any(axis=0))]

    @property
    def frequency_table(self) -> "CategoricalFactor | None":
        return self

    def position(self, text: str) -> int:
        """Return a value's position, however it is spelt, or MISSING if it was never seen."""
        return self.positions.get(cells.category_key(text, self.merge_case), MISSING)

    def likelihoods(self, value: int, alpha: Fraction) -> tuple[Ratio, ...]:
        """Return p(value|y) for each class."""
        return ratios(self.counts, value, alpha)

    def logs(self, alpha: Fraction) -> Floats:
        """Return log p(value|y), with classes in rows."""
        return log_shares(self.counts, alpha)

    def empty_class(self, alpha: Fraction) -> str | None:
        """Return a class whose every likelihood would be 0/0, or None."""
        empty = np.flatnonzero(self.counts.sum(axis=1) == 0)
        return self.labels[empty[0]] if len(empty) and not alpha else None

    def is_skipped(self, alpha: Fraction) -> bool:
        return self.empty_class(alpha) is not None

    def term(self, query: Query, alpha: Fraction, notes: list[Message]) -> Term | None:
        text = query.get(self.name, "")
        if text in cells.GAPS:
            return None
        value = self.position(text)
        if value == MISSING:
            notes.append(unseen_note(self.name, text))
            return None
        if label := self.empty_class(alpha):
            notes.append(no_value_note(self.name, label))
            return None
        return Term.counted({self.name: self.values[value]}, self.likelihoods(value, alpha))

    def codes(self, column: Column) -> tuple[Ints, Ints]:
        """Return each row's code for its spelling, and each spelling's position in `values`."""
        codes, texts = column.spellings
        return codes, np.array([self.position(text) for text in texts.tolist()])

    def positions_in(self, table: Table) -> Ints:
        """Return each row's position in `values`, or MISSING."""
        if self.name not in table.columns:
            return np.full(len(table), MISSING)
        codes, positions = self.codes(table[self.name])
        return positions[codes]

    def add_logs(self, table: Table, alpha: Fraction, log_joint: Floats) -> None:
        if self.name not in table.columns or self.empty_class(alpha):
            return
        codes, positions = self.codes(table[self.name])
        # The last column, log 1, is where MISSING points.
        by_value = np.pad(self.logs(alpha), [(0, 0), (0, 1)])
        logs = by_value[:, positions]
        codes = codes.astype(np.intp)
        for k, row in enumerate(logs):
            log_joint[k] += row.take(codes)

    def logs_leaving_out(self, table: Table, y: Ints, removed: Floats, alpha: Fraction) -> Floats:
        return left_out_logs(self.counts, self.positions_in(table), y, removed, alpha)

    def discriminant(self, a: int, b: int, alpha: Fraction) -> Discriminant:
        if self.empty_class(alpha):
            return Discriminant()
        logs = self.logs(alpha).tolist()
        weights = zip(self.values, logs[a], logs[b], strict=True)
        return Discriminant(values={(self.name, value): p - q for value, p, q in weights})

    def information(self) -> float:
        return mutual_information(self.counts)

    def telling_values(self) -> Ints:
        """Return the values' positions, in descending order of mutual information."""
        return np.argsort(-information_by_cell(self.counts).sum(axis=0), kind="stable")

    def parameters(self, alpha: Fraction) -> dict[str, tuple[Ratio, ...]]:
        return {value: self.likelihoods(v, alpha) for v, value in enumerate(self.values)}

    def steps(self, name: str, term: Term, k: int, label: str, sizes: Sizes) -> list[WorkedStep]:
        assert term.ratios is not None
        ratio = term.ratios[k]
        with_value = sum(other.count for other in term.ratios)
        mistakes: dict[Mistake, Ratio] = {
            "all rows": replace(ratio, total=sum(sizes)),
            "reversed": Ratio(ratio.count, with_value, ratio.alpha, len(self.labels)),
            "counted gap": replace(ratio, total=sizes[k]),
            "alpha per class": replace(ratio, choices=len(self.labels)),
            "seen values": replace(ratio, choices=int(np.count_nonzero(self.counts[k]))),
            **smoothing_mistakes(ratio),
        }
        plain = Message(
            "Count this class's rows with this value, and divide by its rows that have any value."
        )
        smoothed = Message(
            "Add α to the count, and α for each of the column's values to the class's total."
        )
        return [counted(name, smoothed if ratio.alpha else plain, ratio, mistakes)]

    def conventions(self, alpha: Fraction) -> list[Message]:
        if not alpha or not (self.declared or len(self.values) > TALLIED_VALUES):
            return []
        return [self._listing()]

    def _listing(self) -> Message:
        return Message(
            "“{name}” has {count:,} values: {values}.",
            name=self.name,
            count=len(self.values),
            values=abbreviated_list(self.values, TALLIED_VALUES),
        )

    def tallies(self, term: Term, alpha: Fraction) -> Tallies:
        columns = dict(zip(self.values, self.counts.T, strict=True))
        if len(columns) > TALLIED_VALUES:
            asked = term.given[self.name]
            others = self.counts.sum(axis=1) - columns[asked]
            columns = {asked: columns[asked], Message("any other value"): others}
        return {value: list(map(amount, counts)) for value, counts in columns.items()}

    def rows_behind(self, term: Term, label: str, in_class: Bools, table: Table) -> RowsBehind:
        x = self.positions_in(table)
        value = term.given[self.name]
        present = in_class & (x != MISSING)
        matching = in_class & (x == self.position(value))
        below = Message(
            "denominator: rows of class {label} ({count:,})", label=label, count=int(present.sum())
        )
        above = Message(
            "numerator: those with {name} = {value} ({count:,})",
            name=self.name,
            value=value,
            count=int(matching.sum()),
        )
        return RowsBehind(MarkedRows(present, below), MarkedRows(matching, above))

    def choices(self, asked: str) -> tuple[str, tuple[str, ...] | None]:
        if len(self.values) > LISTED_VALUES:
            return asked, None
        v = self.position(asked)
        chosen = asked if v == MISSING else self.values[v]
        return chosen, self.values

    def unusable(self, table: Table) -> list[Message]:
        values = table[self.name].categories.values
        unseen = [value for value in values if self.position(value) == MISSING]
        note = Message(
            "Values of “{name}” that were never seen are skipped: {values}.",
            name=self.name,
            values=abbreviated_list(unseen),
        )
        return [note] if unseen else []


def left_out_logs(counts: Counts, x: Ints, y: Ints, removed: Floats, alpha: Fraction) -> Floats:
    """Return log p(x|y) by class and row, with each row taken out of its own class's counts."""
    if not counts.size:  # a column with no value
        return np.zeros((len(counts), len(x)))
    logs = log_shares(counts, alpha)[:, x]
    above = np.maximum(counts[y, x] - removed, 0) + float(alpha)
    below = np.maximum(counts.sum(axis=1)[y] - removed, 0) + float(alpha) * counts.shape[1]
    logs[y, np.arange(len(y))] = np.log(above / below)
    logs[:, x == MISSING] = 0
    return logs


def unseen_note(name: str, value: str) -> Message:
    return Message(
        "“{value}” never occurs in “{name}”, so that factor is skipped.", value=value, name=name
    )
