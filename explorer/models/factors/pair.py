"""A pair's factor finds p(xⁱ, xʲ|y) by counting the joint values of two columns."""

from dataclasses import dataclass, replace
from fractions import Fraction

import numpy as np

from explorer.locales import Message
from explorer.models.algebra.counting import Counts
from explorer.models.algebra.ratio import log_shares, ratios
from explorer.models.core.answer import Term
from explorer.models.core.factor import Factor, MarkedRows, Query, RowsBehind
from explorer.models.factors.categorical import CategoricalFactor, left_out_logs
from explorer.tables.cells import Floats
from explorer.tables.column import MISSING, Bools, Ints
from explorer.tables.table import Table


@dataclass(frozen=True, eq=False)
class PairFactor(Factor):
    first: CategoricalFactor
    second: CategoricalFactor
    counts: Counts  # by class and joint value. The second column's value changes fastest

    @staticmethod
    def of(first: CategoricalFactor, second: CategoricalFactor, counts: Counts) -> "PairFactor":
        """Take the counts by class, the first column's value and the second's."""
        by_joint_value = counts.reshape(len(counts), -1).copy()
        return PairFactor((first.name, second.name), first, second, by_joint_value)

    @property
    def key(self) -> str:
        return " & ".join(self.columns)

    def joint_positions(self, first: Ints, second: Ints) -> Ints:
        """Combine the two columns' positions. The result is MISSING where either one is."""
        joint = first * len(self.second.values) + second
        return np.where((first == MISSING) | (second == MISSING), MISSING, joint)

    def positions_in(self, table: Table) -> Ints:
        return self.joint_positions(self.first.positions_in(table), self.second.positions_in(table))

    def _position(self, query: Query) -> int:
        first, second = (
            np.array(member.position(query.get(member.name, ""))) for member in self._members
        )
        return int(self.joint_positions(first, second))

    @property
    def _members(self) -> tuple[CategoricalFactor, CategoricalFactor]:
        return self.first, self.second

    def term(self, query: Query, alpha: Fraction, notes: list[Message]) -> Term | None:
        position = self._position(query)
        if position == MISSING:
            return None
        values = zip(self._members, divmod(position, len(self.second.values)), strict=True)
        given = {member.name: member.values[v] for member, v in values}
        term = Term.counted(given, ratios(self.counts, position, alpha))
        return replace(term, key=self.key)

    def add_logs(self, table: Table, alpha: Fraction, log_joint: Floats) -> None:
        positions = self.positions_in(table)
        # The last column, log 1, is where MISSING points.
        by_value = np.pad(log_shares(self.counts, alpha), [(0, 0), (0, 1)])
        for k, logs in enumerate(by_value):
            log_joint[k] += logs.take(positions)

    def logs_leaving_out(self, table: Table, y: Ints, removed: Floats, alpha: Fraction) -> Floats:
        return left_out_logs(self.counts, self.positions_in(table), y, removed, alpha)

    def rows_behind(self, term: Term, label: str, in_class: Bools, table: Table) -> RowsBehind:
        positions = self.positions_in(table)
        present = in_class & (positions != MISSING)
        matching = in_class & (positions == self._position(term.given))
        below = Message(
            "denominator: rows of class {label} ({count:,})", label=label, count=int(present.sum())
        )
        above = Message(
            "numerator: those with {conditions} ({count:,})",
            conditions=", ".join(f"{name} = {value}" for name, value in term.given.items()),
            count=int(matching.sum()),
        )
        return RowsBehind(MarkedRows(present, below), MarkedRows(matching, above))
