"""The factor of a graph's node finds p(node | its parents, y) by counting."""

import math
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from fractions import Fraction

import numpy as np

from explorer.errors import InputError
from explorer.locales import Message
from explorer.models.algebra.counting import Counts, cross_count
from explorer.models.algebra.potential import Potential
from explorer.models.algebra.ratio import Ratio, amount, log_shares, ratios
from explorer.models.core.answer import Term
from explorer.models.core.factor import Factor, MarkedRows, Query, RowsBehind
from explorer.models.factors.categorical import CategoricalFactor
from explorer.tables.cells import Floats
from explorer.tables.column import MISSING, Bools, Ints
from explorer.tables.table import Table, abbreviated_list

MOST_CELLS = 3_000_000
CLASS = ""  # the class, among a potential's variables. No column has this name


@dataclass(frozen=True, eq=False)
class Variable:
    """A variable holds a feature's frequency table, and each row's position among its values."""

    factor: CategoricalFactor
    x: Ints
    weights: Floats | None = None  # of the rows, and so the same for every variable of a table

    @property
    def size(self) -> int:
        return len(self.factor.values)


@dataclass(frozen=True, eq=False)
class ConditionalFactor(Factor):
    """The counts of one node's values, for each class and each value of its parents."""

    parents: tuple[str, ...]
    family: Mapping[str, CategoricalFactor]  # each parent, then the node: how its values are read
    counts: Counts  # by class, each parent, then the node

    @staticmethod
    def fit(
        name: str, parents: Sequence[str], variables: Mapping[str, Variable], y: Ints
    ) -> "ConditionalFactor":
        members = {member: variables[member] for member in (*parents, name)}
        classes = len(variables[name].factor.labels)
        sizes = [classes, *(variable.size for variable in members.values())]
        if math.prod(size + 1 for size in sizes) > MOST_CELLS:
            raise InputError(
                Message("The table of “{name}” would be too large. Remove some edges.", name=name)
            )
        codes = [y, *(variable.x for variable in members.values())]
        counts = cross_count(codes, sizes, variables[name].weights)
        family = {member: variable.factor for member, variable in members.items()}
        return ConditionalFactor((name,), tuple(parents), family, counts)

    @property
    def node(self) -> CategoricalFactor:
        return self.family[self.name]

    @property
    def frequency_table(self) -> CategoricalFactor:
        return self.node

    @property
    def free_parameters(self) -> int:
        """The number of probabilities, less one for each distribution, which sums to 1."""
        *conditions, values = self.counts.shape
        return int(math.prod(conditions) * (values - 1))

    def likelihoods(self, positions: Mapping[str, int], alpha: Fraction) -> tuple[Ratio, ...]:
        """Return p(node | parents, y) for each class, given every member's position."""
        given = self.counts
        for parent in self.parents:
            given = given[:, positions[parent]]
        return ratios(given, positions[self.name], alpha)

    def term(self, query: Query, alpha: Fraction, notes: list[Message]) -> Term | None:
        """Return None unless the whole family is known. The network sums over an unknown parent."""
        positions = {n: member.position(query.get(n, "")) for n, member in self.family.items()}
        if MISSING in positions.values():
            return None
        conditions = {n: member.values[positions[n]] for n, member in self.family.items()}
        given = {self.name: conditions.pop(self.name)}
        term = Term.counted(given, self.likelihoods(positions, alpha))
        return replace(term, parents=conditions)

    def add_logs(self, table: Table, alpha: Fraction, log_joint: Floats) -> None:
        """Add each row's log probability: NaN for a 0/0, or if only a parent is unknown."""
        x = np.array([member.positions_in(table) for member in self.family.values()])
        known = x != MISSING
        whole = known.all(axis=0)
        log_joint[:, whole] += log_shares(self.counts, alpha)[:, *x[:, whole]]
        log_joint[:, known[-1] & ~whole] = np.nan

    def potential(
        self, positions: Mapping[str, int], alpha: Fraction, undefined: int, exact: bool
    ) -> Potential:
        """Return the table at the known members' values, with each 0/0 set to `undefined`."""
        variables = (CLASS, *self.family)
        sums = np.broadcast_to(self.counts.sum(axis=-1, keepdims=True), self.counts.shape)
        counts, totals = (Potential(variables, n).given(positions) for n in (self.counts, sums))
        size = len(self.node.values)
        if exact:
            cells = zip(counts.cells.flat, totals.cells.flat, strict=True)
            found = (Ratio(amount(count), amount(total), alpha, size) for count, total in cells)
            values = [ratio.value if ratio.denominator else Fraction(undefined) for ratio in found]
            return Potential.exact(counts.variables, np.array(values).reshape(counts.cells.shape))
        with np.errstate(divide="ignore", invalid="ignore"):
            shares = (counts.cells + float(alpha)) / (totals.cells + float(alpha) * size)
            return Potential(counts.variables, np.log(np.nan_to_num(shares, nan=undefined)))

    def rows_behind(self, term: Term, label: str, in_class: Bools, table: Table) -> RowsBehind:
        if term.summed:
            said = Message(
                "This is a sum of products, over the values of what is unknown: {names}.",
                names=abbreviated_list(term.summed),
            )
            return RowsBehind(MarkedRows(np.zeros(len(table), bool), said))
        return rows_given_parents(self.family, term, label, in_class, table)

    def information(self) -> float:
        return self.node.information()

    def choices(self, asked: str) -> tuple[str, tuple[str, ...] | None]:
        return self.node.choices(asked)

    def unusable(self, table: Table) -> list[Message]:
        return self.node.unusable(table)


def rows_given_parents(
    family: Mapping[str, CategoricalFactor], term: Term, label: str, in_class: Bools, table: Table
) -> RowsBehind:
    """Find the rows behind p(node | parents, y)."""
    for name, value in term.parents.items():
        in_class = in_class & (family[name].positions_in(table) == family[name].position(value))
    rows = family[term.column or ""].rows_behind(term, label, in_class, table)
    if not term.parents:
        return rows
    below = Message(
        "denominator: rows of class {label} with {conditions} ({count:,})",
        label=label,
        conditions=", ".join(f"{name} = {value}" for name, value in term.parents.items()),
        count=int(rows.below.rows.sum()),
    )
    return replace(rows, below=MarkedRows(rows.below.rows, below))
