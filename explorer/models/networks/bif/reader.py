"""Check that a BIF file's blocks make a Bayesian network, and put each table's rows in order."""

import math
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass
from fractions import Fraction
from itertools import product
from typing import TypeVar

import numpy as np

from explorer.errors import InputError
from explorer.locales import Message
from explorer.models.algebra.potential import Potential
from explorer.models.core.probability import NOTICEABLE, ROUNDING, Distribution, about
from explorer.models.networks import limits, validation
from explorer.models.networks.bif.syntax import (
    Blocks,
    Entry,
    Probability,
    Variable,
    at_line,
    parsed,
)
from explorer.models.networks.separation import CycleError, check_acyclic
from explorer.models.networks.typed import MOST_NODES, Row, TypedNetwork, TypedNode
from explorer.models.networks.validation import Values
from explorer.tables.table import abbreviated_list

Block = TypeVar("Block", Variable, Probability)


@dataclass(frozen=True, eq=False)
class BifNetwork:
    typed: TypedNetwork  # with each number as the file has it
    tables: dict[str, Potential]
    rounded: list[str]  # the nodes with a row that was scaled noticeably


def read_bif(content: bytes) -> BifNetwork:
    """Read a file, or raise an InputError that names the line at fault."""
    return _network(parsed(content))


def read_for_page(content: bytes) -> TypedNetwork:
    """Read a file within the page's smaller limits."""
    blocks = parsed(content)
    if len(blocks.variables) > MOST_NODES:
        raise InputError(
            Message(
                "It has {count:,} nodes, and the page shows up to {most}. "
                "In Python, BayesianNetwork.read takes up to {most_in_python}.",
                count=len(blocks.variables),
                most=MOST_NODES,
                most_in_python=limits.MOST_NODES,
            )
        )
    return _network(blocks).typed.checked()


def _network(blocks: Blocks) -> BifNetwork:
    if not blocks.variables:
        raise at_line(1, Message("The file declares no variable. Check that it is whole."))
    limits.check_nodes(len(blocks.variables))
    variables, probabilities = _by_name(blocks.variables), _by_name(blocks.probabilities)
    values = {name: variable.values for name, variable in variables.items()}
    _check_graph(variables, probabilities)
    _check_size(probabilities, values)
    position = {name: i for i, name in enumerate(values)}
    nodes, tables, rounded = [], {}, []
    for name in values:
        block = probabilities[name]
        rows = _rows(block, values)
        tables[name], is_rounded = _table(block, rows, values)
        if is_rounded:
            rounded.append(name)
        parents = tuple(position[parent] for parent in block.parents)
        nodes.append(TypedNode(name, values[name], parents, tuple(row.numbers for row in rows)))
    return BifNetwork(TypedNetwork(tuple(nodes)), tables, rounded)


@contextmanager
def _on_line(line: int) -> Iterator[None]:
    try:
        yield
    except InputError as error:
        raise at_line(line, error.message) from None


def _repeated(what: str, line: int, earlier: int) -> InputError:
    fault = Message(
        "“{name}” was already given on line {earlier}. Remove one of the two.",
        name=what,
        earlier=earlier,
    )
    return at_line(line, fault)


def _by_name(blocks: list[Block]) -> dict[str, Block]:
    named: dict[str, Block] = {}
    for block in blocks:
        if block.name in named:
            raise _repeated(block.name, block.line, named[block.name].line)
        named[block.name] = block
    return named


def _check_graph(variables: dict[str, Variable], probabilities: dict[str, Probability]) -> None:
    for name, block in probabilities.items():
        with _on_line(block.line):
            validation.node_among(name, variables)
            validation.parents_among(name, list(block.parents), variables)
    for name, variable in variables.items():
        if name not in probabilities:
            fault = Message("“{name}” has no probability block. Add one.", name=name)
            raise at_line(variable.line, fault)
    try:
        check_acyclic({name: list(block.parents) for name, block in probabilities.items()})
    except CycleError as error:
        last = max(probabilities[child].line for _, child in error.cycle)
        raise at_line(last, error.message) from None


def _check_size(probabilities: dict[str, Probability], values: Values) -> None:
    """Check the limits before any table is made, since one `default` can stand for many rows."""
    total = 0
    for name, block in probabilities.items():
        cells = math.prod(len(values[member]) for member in (*block.parents, name))
        total += cells
        with _on_line(block.line):
            limits.check_table(name, cells)
            limits.check_cells_in_all(total)


def _conditions(block: Probability, values: Values) -> Iterator[tuple[str, ...]]:
    return product(*(values[parent] for parent in block.parents))


def _rows(block: Probability, values: Values) -> list[Entry]:
    """List an entry for each choice of the parents' values, with the last changing fastest."""
    given: dict[str | tuple[str, ...], Entry] = {}
    choices = {parent: set(values[parent]) for parent in block.parents}
    for entry in block.entries:
        if entry.key == "table":
            rows = _split_table(entry, block, values)
        else:
            _check_condition(entry, block, choices, values)
            _check_count(entry, block, len(values[block.name]))
            rows = [entry]
        for row in rows:
            if row.key in given:
                raise _repeated(_title(block, row), row.line, given[row.key].line)
            given[row.key] = row
    ordered = []
    for condition in _conditions(block, values):
        found = given.get(condition) or given.get("default")
        if not found:
            title = validation.row_title(block.name, block.parents, condition)
            raise at_line(block.line, about(title, Message("This row is missing. Give it too.")))
        ordered.append(found)
    return ordered


def _split_table(entry: Entry, block: Probability, values: Values) -> list[Entry]:
    """Split a `table`, in which the node's own value changes slowest, into rows."""
    conditions = list(_conditions(block, values))
    count = len(conditions)
    _check_count(entry, block, count * len(values[block.name]))
    return [Entry(entry.line, key, entry.numbers[r::count]) for r, key in enumerate(conditions)]


def _check_condition(
    entry: Entry, block: Probability, choices: Mapping[str, set[str]], values: Values
) -> None:
    if isinstance(entry.key, str):
        return
    if len(entry.key) != len(block.parents):
        fault = validation.stray_row(block.name, block.parents, entry.key, values)
        raise at_line(entry.line, fault)
    for parent, value in zip(block.parents, entry.key, strict=True):
        if value not in choices[parent]:
            fault = Message(
                "“{name}” has no value “{value}”. Choose from: {values}.",
                name=parent,
                value=value,
                values=abbreviated_list(values[parent]),
            )
            raise at_line(entry.line, fault)


def _check_count(entry: Entry, block: Probability, wanted: int) -> None:
    if len(entry.numbers) != wanted:
        fault = Message(
            "The number of probabilities for “{name}” must be {wanted:,} here, not {count:,}.",
            name=block.name,
            wanted=wanted,
            count=len(entry.numbers),
        )
        raise at_line(entry.line, fault)


def _title(block: Probability, row: Entry) -> str:
    if isinstance(row.key, str):
        return row.key
    return validation.row_title(block.name, block.parents, row.key)


def _table(block: Probability, rows: list[Entry], values: Values) -> tuple[Potential, bool]:
    """Return a node's table, and whether a row of it was scaled noticeably."""
    read: dict[Row, list[Fraction]] = {}  # rows repeat
    is_rounded = False
    for row in rows:
        if row.numbers in read:
            continue
        # Once one row is known to be rounded, the others need not be told apart.
        shares = validation.row_fast_path(row.numbers, ROUNDING if is_rounded else NOTICEABLE)
        if shares is None:
            distribution = Distribution.read(row.numbers)
            if obstacle := distribution.obstacle:
                raise at_line(row.line, about(_title(block, row), obstacle))
            is_rounded |= bool(distribution.note)
            shares = [ratio.value for ratio in distribution.known]
        read[row.numbers] = shares
    family = [*block.parents, block.name]
    cells = np.fromiter((share for row in rows for share in read[row.numbers]), object)
    shape = [len(values[member]) for member in family]
    return Potential.exact(family, cells.reshape(shape)), is_rounded
