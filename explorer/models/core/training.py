"""Prepare a table for fitting: choose the class column, the kinds and the weights."""

from collections.abc import Mapping

import numpy as np

from explorer.errors import InputError
from explorer.locales import Message
from explorer.models.core.classes import read_classes
from explorer.models.core.factor import Training
from explorer.tables.column import MISSING
from explorer.tables.resolving import resolve
from explorer.tables.table import Table
from explorer.tables.weights import (
    read_weights,
    to_guess_from,
    weight_column,
    weighted,
    weights_in,
    with_declared_weight,
)


def training_on(
    table: Table, target: str | None, kinds: Mapping[str, str] | None, weight: str | None = None
) -> Training:
    """Prepare a table. Its weight column is named by `weight`, has that kind, or is declared."""
    given = {table.name_of(name): kind for name, kind in (kinds or {}).items()}
    if weight is not None:
        given[table.name_of(weight)] = "weight"
    given = with_declared_weight(table, None if target is None else table.name_of(target), given)
    weight = weight_column(given)
    declared = {name: column.possible for name, column in table.columns.items()}
    notes: list[Message] = []
    if weight is None:
        target, chosen = resolve(table, target, given)
        labels, y = read_classes(table, target, notes)
        return Training(table, target, chosen, labels, y, declared=declared, notes=notes)
    weights = read_weights(table, weight)
    target, chosen = _resolve_weighted(table, target, given, weight)
    _check_weights_present(table, target, weight)
    table = weighted(table, weights)
    labels, y = read_classes(table, target, notes, weights)
    return Training(table, target, chosen, labels, y, weights, declared=declared, notes=notes)


def _resolve_weighted(
    table: Table, target: str | None, given: dict[str, str], weight: str
) -> tuple[str, dict[str, str]]:
    """Guess the class and the kinds as if each row were repeated by its weight."""
    if target is not None and table.name_of(target) == weight:
        raise InputError(
            Message("“{name}” cannot be both the class and the weight. Choose one.", name=weight)
        )
    is_settled = target is not None and {table.name_of(target), *given} >= set(table.columns)
    if is_settled:
        return resolve(table, target, given)
    others = {name: kind for name, kind in given.items() if name != weight}
    target, chosen = resolve(to_guess_from(table, weight), target, others)
    return target, {name: chosen.get(name, "weight") for name in table.columns if name != target}


def _check_weights_present(table: Table, target: str, weight: str) -> None:
    lacking = np.isnan(weights_in(table[weight])) & (table[target].categories.codes != MISSING)
    if lacking.any():
        raise InputError(
            Message(
                "Row {row:,} has no weight in “{name}”. Write how many rows it stands for.",
                row=int(lacking.argmax()) + 1,
                name=weight,
            )
        )
