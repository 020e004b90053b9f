"""A directed graph over features. Each factor is p(column | its parents, y), by counting."""

import math
from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass, replace
from fractions import Fraction
from itertools import combinations, product

import numpy as np

from explorer.errors import InputError
from explorer.locales import Message
from explorer.models.classifiers.naive_bayes import NaiveBayes
from explorer.models.core.answer import Answer, Term, multiply
from explorer.models.core.classifier import Classifier
from explorer.models.core.ratio import Ratio, ratios
from explorer.models.factors.categorical import CategoricalFactor, cross_count
from explorer.tables.cells import tidy_one
from explorer.tables.column import Ints
from explorer.tables.table import Table

Edge = tuple[str, str]  # parent, child

MOST_CELLS = 3_000_000
MOST_SUMMANDS = 3000


def all_edges(names: Sequence[str]) -> tuple[Edge, ...]:
    """The chain rule conditions each feature on those after it, so no edges make a cycle."""
    return tuple((parent, child) for child, parent in combinations(names, 2))


@dataclass(frozen=True, eq=False)
class Variable:
    """A feature: its own tally, and each row's position among the tally's values."""

    factor: CategoricalFactor
    x: Ints

    @staticmethod
    def of(factor: CategoricalFactor, table: Table) -> "Variable":
        codes, positions = factor.codes(table[factor.name])
        return Variable(factor, positions[codes])

    @property
    def size(self) -> int:
        return len(self.factor.values)


@dataclass(frozen=True, eq=False)
class Conditional:
    name: str
    parents: tuple[str, ...]
    counts: Ints  # by class, each parent, then the column itself

    def likelihoods(self, values: Mapping[str, int], alpha: Fraction) -> tuple[Ratio, ...]:
        given = self.counts
        for parent in self.parents:
            given = given[:, values[parent]]
        return ratios(given, values[self.name], alpha)


@dataclass(frozen=True, eq=False)
class Network:
    naive: Classifier  # lends its prior and its α
    variables: Mapping[str, Variable]
    factors: tuple[Conditional, ...]

    @staticmethod
    def fit(
        naive: Classifier, variables: Mapping[str, Variable], y: Ints, edges: Collection[Edge]
    ) -> "Network":
        kept, factors = [edge for edge in all_edges(list(variables)) if edge in edges], []
        for name in variables:
            parents = tuple(parent for parent, child in kept if child == name)
            family = [variables[member] for member in (*parents, name)]
            sizes = [len(naive.classes), *(member.size for member in family)]
            if math.prod(size + 1 for size in sizes) > MOST_CELLS:
                raise InputError(
                    Message(
                        "The table of “{name}” would be too large. Remove some edges.", name=name
                    )
                )
            counts = cross_count([y, *(member.x for member in family)], sizes)
            factors.append(Conditional(name, parents, counts))
        return Network(naive, variables, tuple(factors))

    @property
    def parameters(self) -> int:
        """Free ones: each distribution's last probability follows from the others."""
        rows = ((f.counts.size // f.counts.shape[-1], f.counts.shape[-1]) for f in self.factors)
        return len(self.naive.classes) - 1 + sum(count * (size - 1) for count, size in rows)

    @property
    def empty_share(self) -> float:
        cells = sum(f.counts.size for f in self.factors)
        return 1 - sum(int(np.count_nonzero(f.counts)) for f in self.factors) / cells

    def explain(self, query: Mapping[str, object]) -> tuple[Answer, list[str]]:
        """The answer, and the classes whose product is undefined, which leave no posterior."""
        notes: list[Message] = []
        known = {}
        for name, variable in self.variables.items():
            text = tidy_one(query.get(variable.factor.name))  # a copy has its original's value
            if variable.factor.term({variable.factor.name: text}, self._alpha_of(name), notes):
                known[name] = variable.factor.position(text)
        needed = set(known)
        for factor in self.factors:  # parents come later, so one pass finds every ancestor
            needed |= set(factor.parents) if factor.name in needed else set()
        factors = [f for f in self.factors if f.name in needed]
        direct = [f for f in factors if {f.name, *f.parents} <= set(known)]
        terms = [self.naive.prior_term, *(self._term(f, known) for f in direct)]
        if summed := [f for f in factors if f not in direct]:
            terms.append(self._summed_out(summed, known))
        answer = multiply(self.naive.classes, terms, notes)
        by_class = zip(*(term.ratios or () for term in terms), strict=True)
        products = dict(zip(self.naive.classes, map(_times, by_class), strict=True))
        undefined = [label for label in products if products[label] is None]
        return (replace(answer, posterior={}, best=()) if undefined else answer), undefined

    def _alpha_of(self, name: str) -> Fraction:
        """A lone column is skipped where Naive Bayes skips it; a linked one shows its 0/0."""
        linked = any(name in f.parents or (f.parents and f.name == name) for f in self.factors)
        return Fraction(1) if linked else self.naive.alpha

    def _given(self, names: Sequence[str], known: Mapping[str, int]) -> dict[str, str]:
        return {n: self.variables[n].factor.values[known[n]] for n in names if n in known}

    def _term(self, factor: Conditional, known: Mapping[str, int]) -> Term:
        term = Term.counted(
            self._given([factor.name], known), factor.likelihoods(known, self.naive.alpha)
        )
        return replace(term, parents=self._given(factor.parents, known))

    def _summed_out(self, factors: list[Conditional], known: Mapping[str, int]) -> Term:
        hidden = [f.name for f in factors if f.name not in known]
        sizes = [self.variables[name].size for name in hidden]
        if math.prod(sizes) * len(self.naive.classes) > MOST_SUMMANDS:
            raise InputError(
                Message("Too many parents are unknown to sum over. Give some a value.")
            )
        summands = []
        for values in product(*map(range, sizes)):
            every = {**known, **dict(zip(hidden, values, strict=True))}
            found = (f.likelihoods(every, self.naive.alpha) for f in factors)
            summands.append([_times(of_class) for of_class in zip(*found, strict=True)])
        totals = [None if None in parts else sum(parts) for parts in zip(*summands, strict=True)]
        exact = tuple(
            Ratio(0, 0) if t is None else Ratio(t.numerator, t.denominator) for t in totals
        )
        parents = [parent for f in factors for parent in f.parents]
        given = self._given([f.name for f in factors], known)
        conditions = self._given([p for p in parents if p not in given], known)
        return replace(Term.counted(given, exact), parents=conditions, summed=tuple(hidden))


def _times(factors: Sequence[Ratio]) -> Fraction | None:
    """None for undefined: a 0/0 that no true zero makes irrelevant."""
    defined = math.prod((r.value for r in factors if r.denominator), start=Fraction(1))
    return None if defined and not all(r.denominator for r in factors) else defined


def variables_of(model: NaiveBayes, table: Table, names: Collection[str]) -> dict[str, Variable]:
    return {n: Variable.of(factor, table) for n, factor in model.counted.items() if n in names}


def with_copies(variables: Mapping[str, Variable], name: str, copies: int) -> dict[str, Variable]:
    """Copies come first, so that the chain rule lets the original be their parent."""
    titles = (name + "′" * primes for primes in range(1, copies + len(variables) + 1))
    new = [title for title in titles if title not in variables][:copies]
    return {**dict.fromkeys(reversed(new), variables[name]), **variables}


def answers_with_copies(
    naive: Classifier,
    variables: Mapping[str, Variable],
    y: Ints,
    query: Mapping[str, str],
    name: str,
    copies: int,
) -> list[Answer]:
    """Naively, and with an edge from the original to each copy."""
    more = with_copies(variables, name, copies)
    repair = [(name, copy) for copy in more if copy not in variables]
    return [Network.fit(naive, more, y, edges).explain(query)[0] for edges in ([], repair)]


def binary_parameters(features: int) -> tuple[int, int]:
    """For two classes and so many yes-or-no features: with no assumption, and naively."""
    return 2 ** (features + 1) - 1, 2 * features + 1
