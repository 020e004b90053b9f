"""A dataset as it is stored: a sample and what differs from it, or all of its rows."""

from dataclasses import dataclass, field, replace
from typing import Literal

import numpy as np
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


def _kept(sample: str | None, dropped: tuple[int, ...], names: list[str]) -> pd.DataFrame:
    base = samples.load(sample).table.frame() if sample else pd.DataFrame()
    kept = base[~base.index.isin(dropped)].reset_index(drop=True)
    return kept.reindex(columns=names, fill_value="").astype("str")


def stored(data: Dataset) -> StoredTable:
    sample, table, names = data.source.sample, data.table, list(data.table.columns)
    base = samples.load(sample) if sample else None
    if base and table is base.table and (data.target, data.guesses) == (base.target, base.guesses):
        return StoredTable(sample)
    dropped = tuple(np.setdiff1d(base.table.index, table.index).tolist()) if base else ()
    kept = _kept(sample, dropped, names).to_numpy(object)
    texts = np.column_stack([np.asarray(table[name].texts, object) for name in names])
    changed = np.argwhere(texts[: len(kept)] != kept).tolist()
    roles: dict[str, Role] = {
        name: data.role(name)  # type: ignore[misc]
        for name in names
        if not (base and name in base.table.columns and base.role(name) == data.role(name))
    }
    return StoredTable(
        sample,
        data.source.file_name,
        None if base and names == list(base.table.columns) else tuple(names),
        dropped,
        tuple((i, j, texts[i, j]) for i, j in changed),
        tuple(map(tuple, texts[len(kept) :].tolist())),
        roles,
        {
            n: column.merge_case
            for n, column in table.columns.items()
            if column.merge_case is not None
        },
    )


def restored(saved: StoredTable) -> Dataset:
    if saved.sample and saved.sample not in samples.catalogue():
        raise damaged("table.sample")
    source = Source(saved.sample, saved.name)
    base = replace(samples.load(saved.sample), source=source) if saved.sample else None
    if base and saved == StoredTable(saved.sample):
        return base
    names = list(saved.columns or (base.table.columns if base else ()))
    if (
        not names
        or distinct_names(names) != names
        or not {*saved.roles, *saved.merge_case} <= {*names}
    ):
        raise damaged("table.columns")
    limits.check_shape(len(saved.rows), len(names))
    kept = _kept(saved.sample, saved.dropped, names)
    inside = all(0 <= i < len(kept) and 0 <= j < len(names) for i, j, _ in saved.cells)
    if not inside or any(len(row) != len(names) for row in saved.rows):
        raise damaged("table.rows")
    for i, j, text in saved.cells:
        kept.iloc[i, j] = text
    frame = pd.concat([kept, pd.DataFrame(list(saved.rows), columns=names, dtype="str")])
    # Rows keep the sample's labels, so that the next link is as short as this one.
    labels = np.arange((len(base.table) if base else 0) + len(saved.rows))
    frame.index = pd.Index(labels[~np.isin(labels, saved.dropped if base else [])])
    columns = {name: Column(frame[name], saved.merge_case.get(name)) for name in names}
    data = Dataset.guessed(Table(columns, frame.index), source)
    roles = {name: base.role(name) for name in names if base and name in base.table.columns}
    for name, role in (roles | saved.roles).items():
        data = data.with_role(name, role) if role == "class" or data.role(name) != role else data
    return replace(data, loaded=base)


def damaged(where: str) -> InputError:
    return InputError(
        Message(
            "This lesson is cut off or altered (at {where}). Ask for the link or the file again.",
            where=where,
        )
    )
