"""AODE's fast path: the networks in which one feature is the parent of all the others.

That parent is always observed, so an unknown feature is a leaf, and sums out to 1. Variable
elimination (`algebra.elimination`) thus reduces to a product of entries in one table of pairs.
"""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from fractions import Fraction
from functools import cached_property, partial

import numpy as np

from explorer.models.algebra.ratio import Ratio, amount, minding_undefined, ratios
from explorer.models.core.answer import Term
from explorer.models.networks.pairs import PairCounts
from explorer.tables.cells import Floats
from explorer.tables.column import MISSING, Bools, Ints
from explorer.tables.table import Table

BLOCK = 60_000  # cells scored at a time, few enough to stay in the processor's cache


@dataclass(frozen=True, eq=False)
class AodeFastPath:
    """The products p(y, xⁱ) × Π p(xʲ | y, xⁱ), one for each choice of the parent xⁱ."""

    pairs: PairCounts
    alpha: Fraction
    holds_prior: bool  # if not, it starts from p(xⁱ|y), and the caller has the prior

    def terms(self, parent: str, known: Mapping[str, str]) -> list[Term]:
        """Return the exact terms of one parent's product, the parent's first."""
        condition = {parent: known[parent]}
        first = replace(self._term(parent, known[parent], {}), with_class=self.holds_prior)
        others = (name for name in known if name != parent)
        return [first, *(self._term(name, known[name], condition) for name in others)]

    def _term(self, name: str, value: str, parents: dict[str, str]) -> Term:
        position = self.pairs.slots.nodes[name].position(value)
        term = Term.counted({name: value}, self.likelihoods(name, position, parents))
        return replace(term, parents=parents)

    def likelihoods(
        self, name: str, position: int, parents: Mapping[str, str]
    ) -> tuple[Ratio, ...]:
        """Return p(value | y, parent) for each class or, with no parent, the first factor."""
        nodes, starts = self.pairs.slots.nodes, self._first_slots
        node = nodes[name]
        if parents:
            [(parent, value)] = parents.items()
            values = slice(starts[name], starts[name] + len(node.values))
            counts = self.pairs.counts[:, starts[parent] + nodes[parent].position(value), values]
            return ratios(counts, position, self.alpha)
        if not self.holds_prior:
            return node.likelihoods(position, self.alpha)
        rows, counts = amount(node.counts.sum()), node.counts[:, position]
        return tuple(Ratio(amount(count), rows, self.alpha, node.counts.size) for count in counts)

    @cached_property
    def _first_slots(self) -> dict[str, int]:
        slots = self.pairs.slots
        return dict(zip(slots.nodes, (slots.starts - MISSING).tolist(), strict=True))

    def logs_of(self, known: Mapping[str, str]) -> Floats:
        """Return the logarithm of each parent's product, with classes in columns."""
        nodes = self.pairs.slots.nodes
        at = np.array([self._first_slots[n] + nodes[n].position(v) for n, v in known.items()])
        logs = self._logs(at)[:, :, at]

        def score(undefined: float) -> Floats:
            return np.asarray(np.where(np.isnan(logs), undefined, logs).sum(axis=2).T, float)

        return minding_undefined(score)

    def mean_logs(self, table: Table) -> tuple[Floats, Bools]:
        """Return the log of each row's mean product, and mark the rows with a known feature."""
        slots = self.pairs.slots
        x = slots.of_rows(table)
        parents = (x != slots.starts[:, None]).sum(axis=0)
        logs = self._logs(np.arange(slots.sizes.sum()))
        score = partial(_summed, logs, x)
        sums = minding_undefined(score) if np.isnan(logs).any() else score(0)
        return sums - np.log(np.maximum(parents, 1)), parents > 0

    def _logs(self, at: Ints) -> Floats:
        """Tabulate log p(slot | y, parent) for the parents' slots `at`, by class, parent and slot.

        A parent's own slot holds its first factor. A missing child adds 0, and a missing parent
        makes the product 0.
        """
        slots, alpha = self.pairs.slots, float(self.alpha)
        counts = self.pairs.counts[:, at]
        column = np.repeat(np.arange(len(slots.sizes)), slots.sizes)
        totals = slots.by_column(counts, 2) + alpha * (slots.sizes - 1)
        value_counts = self.pairs.counts.diagonal(axis1=1, axis2=2)
        rows = slots.by_column(value_counts, 1) + alpha * (slots.sizes - 1)
        if self.holds_prior:
            rows = rows.sum(axis=0, keepdims=True)
        totals[:, np.arange(len(at)), column[at]] = rows[:, column[at]]
        with np.errstate(divide="ignore", invalid="ignore"):
            logs: Floats = np.log((counts + alpha) / totals[:, :, column])
        logs[:, :, slots.starts] = 0
        logs[:, np.isin(at, slots.starts)] = -np.inf
        return logs


def _summed(logs: Floats, x: Ints, undefined: float) -> Floats:
    """Return the logarithm of the sum of each row's products, with classes in rows."""
    classes, size, _ = logs.shape
    by_class = np.where(np.isnan(logs), undefined, logs).reshape(classes, -1)
    sums = np.empty((classes, x.shape[1]))
    block = BLOCK // len(x) + 1
    for first in range(0, x.shape[1], block):
        part = x[:, first : first + block].astype(np.intp)
        products = np.empty((len(part), classes, part.shape[1]))
        for i, parent in enumerate(part):
            cells = part + parent * size
            for k, class_logs in enumerate(by_class):
                class_logs.take(cells).sum(axis=0, out=products[i, k])
        top = products.max(axis=0)
        top[np.isinf(top)] = 0
        with np.errstate(divide="ignore"):
            sums[:, first : first + block] = np.log(np.exp(products - top).sum(axis=0)) + top
    return sums
