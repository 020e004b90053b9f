"""Carry a file's column declarations through a DataFrame, in its `attrs`."""

import json
from collections.abc import Mapping
from functools import lru_cache
from typing import Any

import pandas as pd

from explorer.tables.column import Column

_KEY = "bayes_explorer.declared"
_FIELDS = ("declared", "possible", "unit")

Declaration = dict[str, Any]  # some of a Column's fields, by name


def declaration(column: Column) -> Declaration:
    """Collect what a column's file says of it: its kind, its possible values and its unit."""
    return {name: value for name in _FIELDS if (value := getattr(column, name))}


def note_declared(frame: pd.DataFrame, declarations: Mapping[str, Declaration]) -> pd.DataFrame:
    """Record each declaration in the frame, with its column's current dtype. Return the frame."""
    notes = {
        name: [fields, str(frame[name].dtype)] for name, fields in declarations.items() if fields
    }
    if notes:
        frame.attrs[_KEY] = json.dumps(notes)  # pandas copies attrs at every step, but not a string
    return frame


def declared_column(name: str, cells: "pd.Series[Any]") -> Column:
    """Make a Column with its declaration, unless it has since been renamed or changed dtype."""
    fields, noted_type = _notes(cells.attrs.get(_KEY, "{}")).get(name, ({}, None))
    if not fields or str(cells.dtype) != noted_type:
        return Column(cells)
    return Column(cells, **{**fields, "possible": tuple(fields.get("possible", ()))})


@lru_cache(maxsize=1)  # each column of a frame asks for the same
def _notes(text: str) -> dict[str, tuple[Declaration, str]]:
    return dict(json.loads(text))
