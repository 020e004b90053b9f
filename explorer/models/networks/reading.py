"""Validate a typed network, and build a model of the nodes that are ready to answer."""

from dataclasses import dataclass
from fractions import Fraction
from functools import lru_cache

import numpy as np

from explorer.locales import Message
from explorer.models.algebra.potential import Potential
from explorer.models.algebra.ratio import Ratio
from explorer.models.core.probability import Distribution
from explorer.models.networks.bayesian import BayesianNetwork
from explorer.models.networks.beliefs import Beliefs
from explorer.models.networks.families import unseen_note
from explorer.models.networks.graphs import with_ancestors
from explorer.models.networks.typed import Row, TypedNetwork
from explorer.models.networks.validation import rounded_note, row_title

UNSEEN = "0/0"  # what counting writes where no row has the parents' values


@dataclass(frozen=True, eq=False)
class NetworkReading:
    typed: TypedNetwork
    rows: dict[str, list[Distribution]]  # by node
    unfinished: list[str]  # the nodes with a cell that is empty or wrong
    beliefs: Beliefs  # of the nodes that neither are unfinished nor descend from one that is

    @property
    def network(self) -> BayesianNetwork:
        return self.beliefs.network

    @property
    def in_fractions(self) -> bool:
        """Whether the tables are typed as fractions, so that the working should be."""
        return any("/" in cell for node in self.typed.nodes for row in node.rows for cell in row)

    @property
    def notes(self) -> list[Message]:
        nodes = zip(self.typed.names, self.typed.nodes, strict=True)
        notes = [unseen_note(name) for name, node in nodes if any(map(_is_unseen, node.rows))]
        if rounded := [name for name, rows in self.rows.items() if any(row.note for row in rows)]:
            notes.append(rounded_note(rounded))
        return notes

    def titled(self, i: int) -> list[tuple[str, Distribution]]:
        """List a node's rows, each with its title."""
        typed, name = self.typed, self.typed.names[i]
        titles = (row_title(name, typed.parents[name], given) for given in typed.given_values(i))
        return list(zip(titles, self.rows[name], strict=True))


def read(typed: TypedNetwork) -> NetworkReading:
    read_row = lru_cache(maxsize=None)(_read_row)  # counted rows repeat
    nodes = dict(zip(typed.names, typed.nodes, strict=True))
    rows = {name: [read_row(row) for row in node.rows] for name, node in nodes.items()}
    unfinished = [name for name in rows if not all(row.is_sound for row in rows[name])]
    upwards = [(child, parent) for child in nodes for parent in typed.parents[child]]
    waiting = with_ancestors(unfinished, upwards)
    tables = {name: _table(typed, name, rows[name]) for name in nodes if name not in waiting}
    network = BayesianNetwork({name: typed.values[name] for name in tables}, tables)
    return NetworkReading(typed, rows, unfinished, Beliefs(network))


def _is_unseen(row: Row) -> bool:
    return UNSEEN in row and set(row) <= {UNSEEN, ""}


def _read_row(row: Row) -> Distribution:
    if _is_unseen(row) or row == ("",):
        share = Fraction(1, len(row))
        empty = tuple(v for v, cell in enumerate(row) if not cell)
        return Distribution((Ratio.given(share, str(share)),) * len(row), {}, empty)
    return Distribution.read(row)


def _table(typed: TypedNetwork, name: str, rows: list[Distribution]) -> Potential:
    family = [*typed.parents[name], name]
    cells = np.array([[ratio.value for ratio in row.known] for row in rows], object)
    return Potential.exact(family, cells.reshape([len(typed.values[member]) for member in family]))
