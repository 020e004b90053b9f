"""A cut factor discretises a number column at cuts learnt from the class, and counts it."""

import math
from dataclasses import dataclass, replace
from fractions import Fraction
from itertools import pairwise

import numpy as np

from explorer.errors import InputError
from explorer.locales import Message
from explorer.models.algebra.counting import Counts
from explorer.models.core.answer import Term
from explorer.models.core.factor import Query, Training
from explorer.models.factors.binned import BinnedFactor
from explorer.models.factors.entropy_cuts import learn_cuts
from explorer.models.factors.gaussian import GaussianFactor
from explorer.models.factors.variance import query_number, stray_notes
from explorer.tables.cells import Floats, spell
from explorer.tables.column import MISSING, Ints

BARS = 24


@dataclass(frozen=True, eq=False)
class Histogram:
    """A column's histogram in each class, with the Gaussians fitted to the same rows."""

    edges: Floats
    counts: Counts  # classes in rows, bars in columns
    gaussian: GaussianFactor

    @staticmethod
    def fit(name: str, training: Training, x: Floats) -> "Histogram | None":
        """Count the values `x` into bars. Return None if no Gaussian can be fitted."""
        try:
            gaussian = GaussianFactor.fit(name, replace(training, notes=[]))
        except InputError:
            return None
        if gaussian is None:
            return None
        edges = _bar_edges(x)
        numbers = training.table[name].numbers
        bars = np.where(np.isnan(numbers), MISSING, np.searchsorted(edges[1:-1], numbers, "right"))
        return Histogram(edges, training.count(bars, len(edges) - 1), gaussian)

    @property
    def densities(self) -> Floats:
        """The bars' heights, scaled to an area of 1 in each class."""
        shares = self.counts / self.counts.sum(axis=1, keepdims=True)
        return np.asarray(shares / np.diff(self.edges), float)

    def bell_curves(self) -> tuple[Floats, Floats]:
        """Return points across the bars, including each mean, and the Gaussian densities there."""
        x = np.union1d(np.linspace(self.edges[0], self.edges[-1], 80), self.gaussian.means)
        return x, np.exp(self.gaussian.log_density(x))


@dataclass(frozen=True, eq=False)
class CutFactor(BinnedFactor):
    """A binned factor whose edges are learnt cuts. A value on a cut is in the lower interval."""

    histogram: Histogram | None

    @staticmethod
    def learn(name: str, training: Training) -> "CutFactor | None":
        column = training.table[name]
        training.notes.extend(stray_notes(name, column))
        used = (training.y != MISSING) & ~np.isnan(column.numbers)
        x = column.numbers[used]
        if not len(x):
            return None
        weights = None if training.weights is None else training.weights[used]
        cuts = learn_cuts(x, training.y[used], weights)
        if not len(cuts):
            training.notes.append(no_cut_note(name))
        values = _intervals(cuts)
        counts = training.count(_bin(cuts, column.numbers), len(values))
        positions: dict[str | float, int] = {value: v for v, value in enumerate(values)}
        histogram = Histogram.fit(name, training, x)
        labels = training.labels
        return CutFactor((name,), labels, values, counts, positions, False, cuts, histogram)

    def is_skipped(self, alpha: Fraction) -> bool:
        return not len(self.edges) or super().is_skipped(alpha)

    @property
    def frequency_table(self) -> "CutFactor | None":
        return self if len(self.edges) else None

    @property
    def learnt_cuts(self) -> "CutFactor":
        return self

    def bin_of(self, x: Floats) -> Ints:
        return _bin(self.edges, x)

    def number_in(self, v: int) -> float:
        """Return a number in interval v: its upper cut or, in the last, one above every cut."""
        if v < len(self.edges):
            return float(self.edges[v])
        last = float(self.edges[-1])
        return max(math.floor(last) + 1, math.nextafter(last, math.inf))

    def term(self, query: Query, alpha: Fraction, notes: list[Message]) -> Term | None:
        if len(self.edges):
            return super().term(query, alpha, notes)
        query_number(query, self.name)  # a word is still refused
        return None


def no_cut_note(name: str) -> Message:
    return Message(
        "No cut point in “{name}” separates the classes, so that feature is skipped.", name=name
    )


def _bar_edges(x: Floats) -> Floats:
    """Space the bars evenly. Rounded values get a whole number of steps to each bar."""
    low, high = x.min(), x.max()
    step = np.diff(np.unique(np.append(x[:2000], [low, high]))).min()
    steps = round(min((high - low) / step, 1e15)) + 1
    steps_to_a_bar = -(-steps // BARS)
    width = max(step * steps_to_a_bar, (high - low) / BARS)
    edges: Floats = low - step / 2 + width * np.arange(-(-steps // steps_to_a_bar) + 1)
    return edges


def _intervals(cuts: Floats) -> tuple[str, ...]:
    ends = ["−∞", *map(spell, cuts), "∞"]
    return tuple(f"({low}, {high}]".replace("∞]", "∞)") for low, high in pairwise(ends))


def _bin(cuts: Floats, x: Floats) -> Ints:
    return np.where(np.isnan(x), MISSING, np.searchsorted(cuts, x, side="left"))
