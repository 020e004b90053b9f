"""A Bayesian network is a product of tables, p(node | its parents), with no special node."""

import warnings
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from fractions import Fraction
from functools import cached_property
from os import PathLike
from pathlib import Path
from typing import Any

import pandas as pd

from explorer.errors import InputError
from explorer.locales import Message
from explorer.models.algebra.elimination import cheap_order, costs, summed_over
from explorer.models.algebra.potential import Potential, stay_exact
from explorer.models.algebra.ratio import exact_alpha
from explorer.models.core.answer import Number
from explorer.models.core.probability import by_text
from explorer.models.networks import families, limits, separation, validation
from explorer.models.networks.bif.reader import read_bif
from explorer.models.networks.bif.writer import bif_text, portability_note
from explorer.models.networks.graphs import Edge, with_ancestors
from explorer.tables.cells import tidy_one
from explorer.tables.files.reading import file_bytes
from explorer.tables.table import Table

Evidence = Mapping[str, int]  # the position of each observed node's value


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
    ) -> "BayesianNetwork":
        """Count a table for each column. Its values are categories, even if they are numbers."""
        table, smoothing = Table.of(table), exact_alpha(alpha)
        graph = validation.parents_of(list(table.columns), parents)
        variables = families.variables_of(table, graph)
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

    def query(
        self, node: object, *, given: "Mapping[Any, object] | pd.Series[Any] | None" = None
    ) -> dict[str, Number]:
        """Return p(node | given), by variable elimination. A value of None is not observed."""
        name = validation.node_among(node, self.values)
        evidence = validation.evidence_in({} if given is None else given, self.values)
        others = {other: v for other, v in evidence.items() if other != name}
        needed = self.needed_for([name, *others])
        order = self.cheap_order(needed, others, kept=name)
        joint = summed_over(self.factors(needed, others, order), order)
        if name in evidence:
            only = [Fraction(v == evidence[name]) for v in range(len(self.values[name]))]
            joint *= Potential.exact([name], only)
        posterior = joint.normalised()
        if posterior is None:
            raise InputError(impossible(self.written(evidence)))
        return dict(zip(self.values[name], posterior.numbers.tolist(), strict=True))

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

    def cheap_order(self, names: list[str], evidence: Evidence, kept: str = "") -> list[str]:
        hidden = [name for name in names if name not in evidence and name != kept]
        return cheap_order(self.scopes(names, evidence), hidden)

    def factors(
        self,
        names: list[str],
        evidence: Evidence,
        order: list[str],
        passes: int = 1,
    ) -> list[Potential]:
        """Return some nodes' tables at the evidence.

        They are exact if `passes` eliminations in that order fit the budget, and else logarithms.
        """
        cells = costs(self.scopes(names, evidence), order)
        limits.check_product(max(cells, default=0))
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


def impossible(evidence: str) -> Message:
    return Message(
        "This evidence is impossible: the tables give {evidence} a probability of 0. "
        "Remove an observation.",
        evidence=evidence,
    )
