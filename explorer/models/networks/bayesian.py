"""A Bayesian network is a product of tables, p(node | its parents), with no special node."""

import math
import warnings
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from fractions import Fraction
from functools import cached_property
from itertools import product
from os import PathLike
from pathlib import Path
from typing import Any

import pandas as pd

from explorer.errors import InputError
from explorer.locales import Message
from explorer.models.algebra import elimination, junction_tree_fast_path
from explorer.models.algebra.ordering import cheap_order, cheap_plan, costs
from explorer.models.algebra.potential import Potential, multiplied, stay_exact
from explorer.models.algebra.ratio import exact_alpha
from explorer.models.core.answer import Number
from explorer.models.core.probability import by_text
from explorer.models.networks import (
    families,
    limits,
    parameters,
    separation,
    soft_evidence,
    validation,
)
from explorer.models.networks.bif.reader import read_bif
from explorer.models.networks.bif.writer import bif_text, portability_note
from explorer.models.networks.graphs import Edge, with_ancestors
from explorer.tables.cells import tidy_one
from explorer.tables.files.reading import file_bytes
from explorer.tables.table import Table

Evidence = Mapping[str, int]  # the position of each observed node's value

JUNCTION_PASSES = 3  # over the cliques' cells: up the tree, down it, and for the marginals


@dataclass(frozen=True, eq=False)
class BayesianNetwork:
    values: Mapping[str, tuple[str, ...]]  # by node
    tables: Mapping[str, Potential] = field(repr=False)  # over a node's parents, and then itself

    @staticmethod
    def given(
        tables: Mapping[Any, Mapping[Any, Any]], *, parents: Mapping[Any, Any] | None = None
    ) -> "BayesianNetwork":
        """Take each node's table, as {its parents' values: {its value: probability}}."""
        listed = by_text("tables", tables)
        graph = validation.parents_of(list(listed), parents)
        rows = {name: validation.rows_of(name, table) for name, table in listed.items()}
        values = {name: validation.values_in(name, table) for name, table in rows.items()}
        read = {name: validation.table_of(name, graph[name], rows[name], values) for name in rows}
        return BayesianNetwork(values, read)

    @staticmethod
    def fit(
        table: pd.DataFrame | Table,
        *,
        parents: Mapping[Any, Any] | None = None,
        alpha: float | Fraction = 0,
        weight: object = None,
    ) -> "BayesianNetwork":
        """Count a table for each column. Its values are categories, even if they are numbers.

        The column `weight` is no node. It holds each row's count, or its joint probability.
        """
        table, weights, unit = families.split_weights(Table.of(table), weight)
        smoothing = exact_alpha(alpha) / unit
        graph = validation.parents_of(list(table.columns), parents)
        variables = families.variables_of(table, graph, weights=weights)
        tables = {}
        for name in graph:
            counts = families.counts_of(name, graph[name], variables)
            if not smoothing and not counts.sum(axis=-1).all():
                warnings.warn(families.unseen_note(name), stacklevel=2)
            tables[name] = families.estimated((*graph[name], name), counts, smoothing)
        return BayesianNetwork(
            {name: variable.factor.values for name, variable in variables.items()}, tables
        )

    @staticmethod
    def read(path: str | PathLike[str]) -> "BayesianNetwork":
        """Read a BIF file. An error names the line at fault."""
        found = read_bif(file_bytes(Path(path)))
        if found.rounded:
            warnings.warn(validation.rounded_note(found.rounded), stacklevel=2)
        return BayesianNetwork(found.typed.values, found.tables)

    def write(self, path: str | PathLike[str]) -> None:
        """Write a BIF file, in UTF-8. Warn of names that other programs may refuse."""
        text = bif_text(self.values, self.tables)
        if note := portability_note(self.values):
            warnings.warn(note, stacklevel=2)
        Path(path).write_text(text, encoding="utf-8")

    @cached_property
    def parents(self) -> dict[str, list[str]]:
        return {name: list(table.variables[:-1]) for name, table in self.tables.items()}

    @property
    def parameter_count(self) -> int:
        """The number of free parameters in the tables."""
        return sum(parameters.by_node(self.values, self.parents).values())

    @property
    def joint_parameter_count(self) -> int:
        """The number of free parameters in one table over all the nodes."""
        return parameters.of_full_joint(self.values)

    def query(
        self, node: object, *, given: "Mapping[Any, object] | pd.Series[Any] | None" = None
    ) -> dict[Any, Number]:
        """Return p(node | given), by variable elimination. A value of None is not observed.

        For a list of nodes the keys are tuples. One node may be given {value: p}: soft evidence.
        """
        is_one = tidy_one(node) in self.values or not pd.api.types.is_list_like(node)
        names = self._distinct([node] if is_one else validation.listed(node))
        evidence, soft = soft_evidence.split(given, self.values)
        joint = self.joint([*names, soft.node] if soft else names, evidence)
        if joint.is_zero:
            raise InputError(impossible(self.written(evidence)))
        if soft:
            if (v := soft.impossible_value(joint)) is not None:
                raise InputError(impossible(self.written({**evidence, soft.node: v})))
            joint = soft.revised(joint).onto(names)
        posterior = Potential(tuple(names), joint.along(tuple(names))).normalised()
        assert posterior
        keys = self.values[names[0]] if is_one else product(*map(self.values.__getitem__, names))
        return dict(zip(keys, posterior.numbers.ravel().tolist(), strict=True))

    def probability(self, values: "Mapping[Any, object] | pd.Series[Any]") -> Number:
        """Return the probability that some nodes have these values."""
        evidence = soft_evidence.only_observed(values, self.values)
        total: Number = self.joint([], evidence).numbers.item()
        return total

    def marginals(
        self, *, given: "Mapping[Any, object] | pd.Series[Any] | None" = None
    ) -> dict[str, dict[str, Number]]:
        """Return p(node | given) for every node at once, by a junction tree."""
        evidence, soft = soft_evidence.split(given, self.values)

        def found_with(more: Evidence) -> dict[str, list[Number]]:
            found = self.distributions({**evidence, **more})
            if found is None:
                raise InputError(impossible(self.written({**evidence, **more})))
            return found

        found = soft.mixed(found_with) if soft else found_with({})
        assert found is not None
        return {name: dict(zip(self.values[name], found[name], strict=True)) for name in found}

    def most_probable(
        self, *, given: "Mapping[Any, object] | pd.Series[Any] | None" = None
    ) -> tuple[dict[str, str], Number]:
        """Return the likeliest values of all unobserved nodes, and p(those values, given)."""
        evidence, names = soft_evidence.only_observed(given, self.values), list(self.values)
        order = self.cheap_order(names, evidence)
        factors = self.factors(names, evidence, order, held=sum)
        best = elimination.traced_back(list(elimination.eliminations(factors, order, True)))
        joint = multiplied(table.given(best) for table in factors)
        if joint.is_zero:
            raise InputError(impossible(self.written(evidence)))
        values = {name: self.values[name][best[name]] for name in names if name in best}
        return values, joint.numbers.item()

    def _distinct(self, nodes: list[object]) -> list[str]:
        names = [validation.node_among(node, self.values) for node in nodes]
        if not names or len(set(names)) < len(names):
            raise InputError(Message("Ask for at least one node, and name each only once."))
        return names

    def joint(self, names: Sequence[str], evidence: Evidence) -> Potential:
        """Return p(these nodes, evidence). One of them that is observed has 0 at other values."""
        limits.check_answer(self.combinations(names))
        others = {name: v for name, v in evidence.items() if name not in names}
        needed = self.needed_for([*names, *others])
        order = self.cheap_order(needed, others, kept=names)
        joint = elimination.summed_over(self.factors(needed, others, order, kept=names), order)
        for name in evidence.keys() - others.keys():
            joint *= Potential.exact([name], self._certain(name, evidence[name]))
        return joint

    def distributions(
        self, evidence: Evidence, passes: int = JUNCTION_PASSES, memory: int = limits.MEMORY
    ) -> dict[str, list[Number]] | None:
        """Return every node's marginal, or None if the evidence is impossible."""
        names, tables = list(self.values), list(self.tables.values())
        hidden = [name for name in names if name not in evidence]
        plan = cheap_plan(self.scopes(names, evidence), hidden)
        order, cells = list(plan), sum(plan.values())
        limits.check_memory(cells, memory)
        exact = stay_exact(tables, passes * cells)
        try:
            found = junction_tree_fast_path.marginals(tables, evidence, order, exact)
        except FloatingPointError:
            logs = elimination.marginals([self._logs[n].given(evidence) for n in names], order)
            found = None if logs is None else {name: _floats(logs[name]) for name in logs}
        if found is None:
            return None
        found |= {name: self._certain(name, v) for name, v in evidence.items()}
        return {name: found[name] for name in names}

    def combinations(self, names: Iterable[str]) -> int:
        """Count the combinations of some nodes' values."""
        return math.prod(len(self.values[name]) for name in set(names))

    def _certain(self, name: str, seen: int) -> list[Number]:
        return [Fraction(v == seen) for v in range(len(self.values[name]))]

    def independent(self, node: object, *, of: object, given: Iterable[object] = ()) -> bool:
        """Return whether two nodes are d-separated: independent by the graph alone."""
        a, b = (validation.node_among(name, self.values) for name in (node, of))
        known = {validation.node_among(name, self.values) for name in validation.listed(given)}
        if a == b or known & {a, b}:
            raise InputError(
                Message(
                    "“{name}” is named twice. Ask about two nodes, given others.",
                    name=tidy_one(b if b in known else a),
                )
            )
        return separation.are_separated(self.parents, a, b, known)

    @cached_property
    def edges(self) -> list[Edge]:
        return [(parent, name) for name, parents in self.parents.items() for parent in parents]

    def needed_for(self, names: Iterable[str]) -> list[str]:
        """List these nodes and their ancestors. Every other node sums out to 1."""
        needed = with_ancestors(names, self.edges)
        return [name for name in self.values if name in needed]

    def scopes(self, names: Iterable[str], evidence: Evidence) -> list[dict[str, int]]:
        """Return the sizes of the unobserved variables in each of these nodes' tables."""
        sizes = (self.tables[name].sizes.items() for name in names)
        return [{name: size for name, size in scope if name not in evidence} for scope in sizes]

    def cheap_order(
        self, names: list[str], evidence: Evidence, kept: Sequence[str] = ()
    ) -> list[str]:
        hidden = [name for name in names if name not in evidence and name not in kept]
        return cheap_order(self.scopes(names, evidence), hidden)

    def factors(
        self,
        names: list[str],
        evidence: Evidence,
        order: list[str],
        passes: int = 1,
        kept: Sequence[str] = (),
        held: Callable[[list[int]], int] = max,
    ) -> list[Potential]:
        """Return some nodes' tables at the evidence.

        They are exact if `passes` eliminations in that order fit the budget, and else logarithms.
        `held` finds the cells that are in memory at once: `sum` if the caller keeps every step.
        """
        cells = [*costs(self.scopes(names, evidence), order), self.combinations(kept)]
        limits.check_memory(held(cells))
        tables = [self.tables[name].given(evidence) for name in names]
        if stay_exact(tables, passes * sum(cells)):
            return tables
        return [self._logs[name].given(evidence) for name in names]

    @cached_property
    def _logs(self) -> dict[str, Potential]:
        return {name: table.in_logs() for name, table in self.tables.items()}

    def written(self, evidence: Evidence) -> str:
        """Format evidence as "A = a, B = b"."""
        return ", ".join(f"{name} = {self.values[name][v]}" for name, v in evidence.items())


def _floats(logs: Potential) -> list[float]:
    """Convert logarithms to floats, of which only an impossible value's is 0."""
    return [0.0 if log == -math.inf else max(math.exp(log), 1e-300) for log in logs.cells.tolist()]


def impossible(evidence: str) -> Message:
    return Message(
        "This evidence is impossible: the tables give {evidence} a probability of 0. "
        "Remove an observation.",
        evidence=evidence,
    )
