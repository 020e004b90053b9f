"""Carry what a file declares of its columns through a DataFrame, in its `attrs`."""

import json
from collections.abc import Mapping

import pandas as pd

from explorer.tables.column import Column

_KEY = "bayes_explorer.declared"


def note_declared(frame: pd.DataFrame, columns: Mapping[str, Column]) -> pd.DataFrame:
    """Note each declared kind, with the type that its column has now, and return the frame."""
    notes = {
        name: [column.declared, str(frame[name].dtype)]
        for name, column in columns.items()
        if column.declared
    }
    if notes:
        frame.attrs[_KEY] = json.dumps(notes)  # pandas copies attrs at every step, but not a string
    return frame


def declared_in(frame: pd.DataFrame) -> list[str | None]:
    """List each column's declared kind. One that has another name or type by now has none."""
    if _KEY not in frame.attrs:
        return [None] * frame.shape[1]
    notes = json.loads(frame.attrs[_KEY])
    declared = []
    for name, dtype in frame.dtypes.items():
        kind, noted_type = notes.pop(name, (None, None))
        declared.append(kind if str(dtype) == noted_type else None)
    return declared
