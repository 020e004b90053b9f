"""A dataset as it is stored: a sample and what differs from it, or all of its rows."""

from collections.abc import Collection
from dataclasses import dataclass, field, replace
from typing import Literal, cast

import pandas as pd

from explorer.errors import InputError
from explorer.locales import Message
from explorer.tables import limits, samples
from explorer.tables.column import Column
from explorer.tables.dataset import Dataset, Source
from explorer.tables.table import Table, distinct_names

Role = Literal["category", "number", "bins", "text", "ignore", "class"]


@dataclass(frozen=True)
class StoredTable:
    sample: str | None = None
    name: str | None = None  # of the file that it came from
    columns: tuple[str, ...] | None = None  # None means the sample's
    dropped: tuple[int, ...] = ()  # positions in the sample
    cells: tuple[tuple[int, int, str], ...] = ()  # row, column and text, among the rows kept
    rows: tuple[tuple[str, ...], ...] = ()  # after those of the sample
    roles: dict[str, Role] = field(default_factory=dict)
    merge_case: dict[str, bool] = field(default_factory=dict)


def _texts(table: Table, name: str) -> list[str]:
    return table[name].texts.tolist() if name in table.columns else [""] * len(table)


def _kept(base: Dataset | None, dropped: Collection[int], name: str) -> list[str]:
    """What is left of a sample's column."""
    texts = _texts(base.table, name) if base else []
    return [text for row, text in enumerate(texts) if row not in dropped]


def _roles(data: Dataset | None) -> dict[str, Role]:
    return {name: cast(Role, data.role(name)) for name in data.table.columns} if data else {}


def stored(data: Dataset) -> StoredTable:
    sample, table, names = data.source.sample, data.table, list(data.table.columns)
    base = samples.load(sample) if sample else None
    dropped = set(range(len(base.table))) - set(table.index.tolist()) if base else set()
    columns = [_texts(table, name) for name in names]
    changed = [
        (i, j, columns[j][i])
        for j, name in enumerate(names)
        for i, text in enumerate(_kept(base, dropped, name))
        if text != columns[j][i]
    ]
    first_added, usual = len(base.table) - len(dropped) if base else 0, _roles(base)
    return StoredTable(
        sample=sample,
        name=data.source.file_name,
        columns=None if names == list(usual) else tuple(names),
        dropped=tuple(sorted(dropped)),
        cells=tuple(sorted(changed)),
        rows=tuple(zip(*(column[first_added:] for column in columns), strict=True)),
        roles={name: role for name, role in _roles(data).items() if role != usual.get(name)},
        merge_case={n: c.merge_case for n, c in table.columns.items() if c.merge_case is not None},
    )


def restored(saved: StoredTable) -> Dataset:
    if saved.sample and saved.sample not in samples.catalogue():
        raise damaged("table.sample")
    source = Source(saved.sample, saved.name)
    base = replace(samples.load(saved.sample), source=source) if saved.sample else None
    if base and saved == StoredTable(saved.sample):
        return base
    data = Dataset.guessed(_table(saved, base), source)
    roles = {name: role for name, role in _roles(base).items() if name in data.table.columns}
    for name, role in (roles | saved.roles).items():
        data = data.with_role(name, role) if role == "class" or data.role(name) != role else data
    return replace(data, loaded=base)


def _table(saved: StoredTable, base: Dataset | None) -> Table:
    names, dropped = list(saved.columns or _roles(base)), set(saved.dropped if base else ())
    named = {*saved.roles, *saved.merge_case}
    if not names or distinct_names(names) != names or not named <= set(names):
        raise damaged("table.columns")
    limits.check_shape(len(saved.rows), len(names))
    kept = [_kept(base, dropped, name) for name in names]
    inside = all(0 <= i < len(kept[0]) and 0 <= j < len(names) for i, j, _ in saved.cells)
    if not inside or any(len(row) != len(names) for row in saved.rows):
        raise damaged("table.rows")
    for i, j, text in saved.cells:
        kept[j][i] = text
    # Rows keep the sample's labels, so that the next link is as short as this one.
    own = len(base.table) if base else 0
    labels = [row for row in range(own + len(saved.rows)) if row >= own or row not in dropped]
    index, columns = pd.Index(labels, dtype=int), {}
    for j, name in enumerate(names):
        texts = pd.Series(kept[j] + [row[j] for row in saved.rows], index, dtype="str")
        columns[name] = Column(texts, saved.merge_case.get(name))
    return Table(columns, index)


def damaged(where: str) -> InputError:
    return InputError(
        Message(
            "This lesson is cut off or altered (at {where}). Ask for the link or the file again.",
            where=where,
        )
    )
