"""Validate the arguments of a Bayesian network, and convert their names to tidy text."""

import math
import re
from collections.abc import Collection, Iterable, Mapping, Sequence
from decimal import Decimal
from fractions import Fraction
from itertools import product
from typing import Any, cast

import numpy as np
import pandas as pd
from pandas.api.types import is_list_like

from explorer.errors import InputError
from explorer.locales import Message
from explorer.models.algebra.potential import Potential
from explorer.models.algebra.ratio import over_common_denominator
from explorer.models.core.probability import (
    NOTICEABLE,
    SLACK,
    about,
    by_text,
    distribution,
    unrounded,
)
from explorer.models.networks import limits
from explorer.models.networks.separation import check_acyclic
from explorer.tables.cells import GAPS, category_key, spell, tidy_one
from explorer.tables.table import abbreviated_list

Rows = dict[tuple[str, ...], dict[str, object]]  # by the parents' values, and then the node's
Values = Mapping[str, Sequence[str]]  # by node

_DECIMAL = re.compile(r"[0-9](?:\.[0-9]{0,30})?(?:[eE]-[0-9]{1,2})?")


def listed(given: object) -> list[object]:
    """Return the argument as a list. A single name becomes a list of one."""
    if given is None:
        return []
    return list(cast(Iterable[object], given)) if is_list_like(given) else [given]


def node_among(given: object, names: Collection[str]) -> str:
    name = tidy_one(given)
    if name not in names:
        raise InputError(
            Message(
                "There is no node “{name}”. Choose from: {names}.",
                name=name,
                names=abbreviated_list(names),
            )
        )
    return name


def parents_of(names: list[str], parents: Mapping[Any, Any] | None) -> dict[str, list[str]]:
    """List every node's parents."""
    limits.check_nodes(len(names))
    graph: dict[str, list[str]] = {name: [] for name in names}
    for child, given in by_text("parents", {} if parents is None else parents).items():
        named = parents_among(child, given, graph)
        graph[node_among(child, graph)] = named
    check_acyclic(graph)
    return graph


def parents_among(child: str, given: object, names: Collection[str]) -> list[str]:
    """List one node's parents."""
    named = [node_among(parent, names) for parent in listed(given)]
    if len(set(named)) < len(named) or len(named) > limits.MOST_PARENTS:
        raise InputError(
            Message(
                "Name each parent of “{name}” once, and no more than {most} of them.",
                name=child,
                most=limits.MOST_PARENTS,
            )
        )
    return named


def rows_of(name: str, table: Mapping[Any, Any]) -> Rows:
    """Key a table's rows by tuples of text. One parent needs no tuple, and a root no key."""
    is_nested = isinstance(table, Mapping) and any(map(is_list_like, table.values()))
    if not is_nested:
        return {(): by_text(name, table)}
    rows = {tuple(map(tidy_one, listed(key))): by_text(name, row) for key, row in table.items()}
    if len(rows) < len(table):
        raise InputError(Message("{name} has an empty or a repeated name.", name=name))
    return rows


def values_in(name: str, rows: Rows) -> tuple[str, ...]:
    values = tuple(dict.fromkeys(value for row in rows.values() for value in row))
    if not values:
        raise InputError(Message("“{name}” has no values. Give it some.", name=name))
    return values


def table_of(name: str, parents: list[str], rows: Rows, values: Values) -> Potential:
    family = [*parents, name]
    shape = [len(values[member]) for member in family]
    limits.check_table(name, math.prod(shape))
    conditions = list(product(*(values[parent] for parent in parents)))
    wanted = set(conditions)
    if stray := [key for key in rows if key not in wanted]:
        raise InputError(stray_row(name, parents, stray[0], values))
    cells: list[Fraction] = []
    for condition in conditions:
        if condition not in rows:
            title = row_title(name, parents, condition)
            raise InputError(about(title, Message("This row is missing. Give it too.")))
        row = [rows[condition].get(value) for value in values[name]]
        shares = row_fast_path(row)
        if shares is None:
            ratios = distribution(row_title(name, parents, condition), row)
            shares = [ratio.value for ratio in ratios]
        cells += shares
    return Potential.exact(family, np.fromiter(cells, object).reshape(shape))


def row_fast_path(cells: Sequence[object], gap: Fraction = NOTICEABLE) -> list[Fraction] | None:
    """Read a row of plain decimals as `Distribution` would, but several times faster.

    Return None for any other row, and for one that misses a sum of 1 by more than `gap`.
    """
    texts = [spell(cell) for cell in cells if isinstance(cell, str | float)]
    if len(cells) == 1 or len(texts) < len(cells) or not all(map(_DECIMAL.fullmatch, texts)):
        return None
    shares = [unrounded(Fraction(*Decimal(text).as_integer_ratio())) for text in texts]
    counts, one = over_common_denominator(shares)
    total = sum(counts)
    if total == one:
        return shares
    miss = Fraction(abs(total - one), one)
    if miss > gap or max(counts) > one:
        return None
    return shares if miss <= SLACK else [Fraction(count, total) for count in counts]


def stray_row(name: str, parents: Sequence[str], key: Sequence[str], values: Values) -> Message:
    """Say that a row's key is no choice of the parents' values."""
    choices = (f"{parent} ({abbreviated_list(values[parent])})" for parent in parents)
    return Message(
        "“{name}” has a row for ({row}). Each row needs one value for each of its "
        "parents, in this order: {parents}.",
        name=name,
        row=abbreviated_list(key),
        parents=abbreviated_list(choices) or "—",
    )


def rounded_note(names: Sequence[str]) -> Message:
    return Message(
        "Some rows of {names} are taken as rounded, and scaled to sum to 1.",
        names=abbreviated_list(names),
    )


def row_title(name: str, parents: Sequence[str], condition: Sequence[str]) -> str:
    given = ", ".join(map(" = ".join, zip(parents, condition, strict=True)))
    return f"p({name} | {given})" if given else f"p({name})"


def evidence_in(given: "Mapping[Any, object] | pd.Series[Any]", values: Values) -> dict[str, int]:
    evidence = {}
    for name, value in by_text("given", given).items():
        choices, text = values[node_among(name, values)], tidy_one(value)
        if text in choices:
            evidence[name] = choices.index(text)
        elif text not in GAPS:
            evidence[name] = _position(name, text, choices)
    return evidence


def _position(name: str, text: str, values: Sequence[str]) -> int:
    """Find a value that is spelt another way, as 1.0 for 1."""
    keys = [category_key(value) for value in values]
    if keys.count(category_key(text)) != 1:
        raise InputError(
            Message(
                "“{name}” has no value “{value}”. Choose from: {values}.",
                name=name,
                value=text,
                values=abbreviated_list(values),
            )
        )
    return keys.index(category_key(text))
