"""Check a DataFrame from a program for the faults that no file can have."""

from collections.abc import Collection, Iterable, Iterator
from difflib import get_close_matches

import pandas as pd

from explorer.errors import InputError
from explorer.locales import Message
from explorer.tables.table import Table

ALIKE = 0.8  # the share of two names' letters that they have in common
MOST_COMPARED = 20  # absent features, each of which is compared with every unused column


def check_cells(table: Table, names: Iterable[str]) -> None:
    """Refuse a column whose cells are lists, or anything else that cannot be counted."""
    for name in names:
        if name not in table.columns or table[name].cells.dtype.kind != "O":
            continue
        cells = table[name].cells
        if isinstance(cells.dtype, pd.StringDtype | pd.CategoricalDtype):
            continue
        try:
            table[name].spellings  # noqa: B018  (it is cached, so this costs nothing later)
        except (TypeError, NotImplementedError) as error:  # the second is Arrow's
            raise InputError(
                Message(
                    "Column “{name}” holds lists or other collections, but a cell must be one "
                    "value. Join each into a text, spread them over columns, or drop the column.",
                    name=name,
                )
            ) from error


def misnamed(table: Table, features: Iterable[str], known: Collection[str]) -> Iterator[Message]:
    """Warn of each absent feature whose name is like that of a column that is not `known`."""
    absent = [name for name in features if name not in table.columns]
    if not absent:
        return
    unused = {_letters(name): name for name in table.columns if name not in known}
    for name in absent[:MOST_COMPARED]:
        wanted = _letters(name)
        alike = get_close_matches(wanted, unused, n=1, cutoff=ALIKE)
        alike += [key for key, other in unused.items() if _extends(name, other)]
        if alike:
            yield Message(
                "The table has no column “{name}”, so that feature is skipped, and “{other}” is "
                "not used. If they are the same, rename it.",
                name=name,
                other=unused[alike[0]],
            )


def _letters(name: str) -> str:
    return "".join(filter(str.isalnum, name.casefold()))


def _extends(name: str, other: str) -> bool:
    """Return whether one name begins the other, as "temp" does "temperature" and "temp (°C)"."""
    short, long = sorted([_letters(name), _letters(other)], key=len)
    return len(short.encode()) >= 3 and long.startswith(short)
