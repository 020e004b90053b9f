"""Store a dataset as its differences from a base table, such as a sample, or else in full."""

from dataclasses import replace

import numpy as np
import pandas as pd
import pyarrow.compute as pc

from explorer.storage import version1
from explorer.storage.formats import damaged
from explorer.tables import limits, samples
from explorer.tables.buffers import arrow
from explorer.tables.column import Column, Ints
from explorer.tables.dataset import UNDECIDED, Dataset, Source
from explorer.tables.kinds import KINDS
from explorer.tables.table import Table, distinct_names


def stored(data: Dataset, base: Dataset | None = None) -> version1.Table:
    """Store a dataset as its changes to `base`, or else to its sample, if it has one."""
    rest, added = stored_apart(data, base)
    rows = zip(*(texts.tolist() for texts in added), strict=True)
    return replace(rest, rows=tuple(rows))


def stored_apart(
    data: Dataset, base: Dataset | None = None
) -> tuple[version1.Table, list["pd.Series[str]"]]:
    """Store a dataset without its added rows, and return those as columns, to save memory."""
    sample = data.source.sample
    table = data.table
    if base is None and sample:
        base = samples.load(sample)
    old = base.table if base else Table({}, pd.RangeIndex(0))
    present = old.index.isin(table.index)
    kept = np.flatnonzero(present)
    changed = [
        (i, j, text)
        for j, name in enumerate(table.columns)
        for i, text in _changed_cells(old, kept, name, table[name])
    ]
    added = []
    if len(table) > len(kept):
        added = [column.texts.iloc[len(kept) :] for column in table.columns.values()]
    base_roles = _roles(base)
    rest = version1.Table(
        sample=sample,
        name=data.source.file_name,
        columns=None if list(table.columns) == list(base_roles) else tuple(table.columns),
        dropped=tuple(np.flatnonzero(~present).tolist()),
        cells=tuple(sorted(changed)),
        roles={name: role for name, role in _roles(data).items() if role != base_roles.get(name)},
        merge_case={n: c.merge_case for n, c in table.columns.items() if c.merge_case is not None},
    )
    return rest, added


def _changed_cells(old: Table, kept: Ints, name: str, column: Column) -> list[tuple[int, str]]:
    """List the position and text of each cell of a column that differs from the base."""
    if not len(kept) or old.columns.get(name) is column:
        return []
    # Every change stores the table twice, and Arrow does this in a fifth of pandas's time.
    now = arrow(column.texts)[: len(kept)]
    changed = pc.indices_nonzero(pc.not_equal(now, arrow(_kept_texts(old, kept, name))))
    return list(zip(changed.to_pylist(), now.take(changed).to_pylist(), strict=True))


def _kept_texts(old: Table, kept: Ints, name: str) -> "pd.Series[str]":
    """Return a base's column without the deleted rows. A column that the base lacks is empty."""
    if name not in old.columns:
        return pd.Series("", pd.RangeIndex(len(kept)), dtype="str")
    return old[name].texts if len(kept) == len(old) else old[name].texts.iloc[kept]


def _roles(data: Dataset | None) -> dict[str, str]:
    return {name: data.role(name) for name in data.table.columns} if data else {}


def restored(saved: version1.Table, base: Dataset | None = None) -> Dataset:
    """Rebuild a stored dataset. Raises InputError if it is damaged."""
    if saved.sample and saved.sample not in samples.catalogue():
        raise damaged("table.sample")
    if not set(saved.roles.values()) <= {*KINDS, "class"}:
        raise damaged("table.roles")
    if base is None and saved.sample:
        base = replace(samples.load(saved.sample), source=Source(saved.sample, saved.name))
    if base and saved == version1.Table(saved.sample, saved.name):
        return base
    source = base.source if base else Source(None, saved.name)
    data = Dataset.guessed(_table(saved, base), source)
    roles = {name: role for name, role in _roles(base).items() if name in data.table.columns}
    roles.update(saved.roles)
    # The class comes first, so that a column that was guessed in its place keeps its own guess.
    for name, role in sorted(roles.items(), key=lambda item: item[1] != "class"):
        if role == "class" or data.role(name) != role:
            data = data.with_role(name, role)
    # A column with no values yet still takes its kind from the first that is typed.
    empty = [name for name in data.table.columns if not (data.table[name].texts != "").any()]
    undecided = [name for name in empty if roles.get(name) in ("category", "class")]
    return replace(
        data, guesses={**data.guesses, **dict.fromkeys(undecided, UNDECIDED)}, loaded=base
    )


def _table(saved: version1.Table, base: Dataset | None) -> Table:
    """Apply the stored deletions, changed cells and added rows to the base table."""
    names = list(saved.columns or _roles(base))
    named = {*saved.roles, *saved.merge_case}
    if not names or distinct_names(names) != names or not named <= set(names):
        raise damaged("table.columns")
    limits.check_shape(len(saved.rows), len(names))
    old = base.table if base else Table({}, pd.RangeIndex(0))
    kept = np.array(sorted(set(range(len(old))) - set(saved.dropped)), int)
    inside = all(0 <= i < len(kept) and 0 <= j < len(names) for i, j, _ in saved.cells)
    if not inside or any(len(row) != len(names) for row in saved.rows):
        raise damaged("table.rows")
    texts = [_kept_texts(old, kept, name).tolist() if len(kept) else [] for name in names]
    for i, j, text in saved.cells:
        texts[j][i] = text
    # Rows keep the base's labels, so that the next link is as short as this one.
    index = pd.Index(np.append(kept, len(old) + np.arange(len(saved.rows))))
    columns = {}
    for j, name in enumerate(names):
        cells = pd.Series(texts[j] + [row[j] for row in saved.rows], index, dtype="str")
        order = old[name].order if name in old.columns else ()
        columns[name] = Column(cells, saved.merge_case.get(name), order=order)
    return Table(columns, index)
