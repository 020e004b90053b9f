"""Encode sequences as integers: one sequence, several, or a column grouped by another."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass

import numpy as np
import pandas as pd
from pandas.api.typing import SeriesGroupBy

from explorer.errors import InputError
from explorer.locales import Message
from explorer.tables.column import MISSING, Categories, Column, Ints


@dataclass(frozen=True, eq=False)
class Sequences:
    """Encoded sequences, joined with MISSING between them so that no step crosses over."""

    states: tuple[str, ...]
    codes: Ints
    firsts: Ints  # the first known symbol of each sequence that has one

    @staticmethod
    def of(sequences: Iterable[Iterable[object]]) -> "Sequences":
        if isinstance(sequences, Mapping):
            sequences = sequences.values()
        elif isinstance(sequences, SeriesGroupBy):
            sequences = [group for _, group in sequences]
        is_list = isinstance(sequences, Iterable) and not isinstance(sequences, str | pd.DataFrame)
        listed = list(sequences) if is_list else []
        if not is_list or not all(isinstance(sequence, Iterable) for sequence in listed):
            raise InputError(Message("Give a list of sequences, each a list or a text."))
        parts = [list(characters(s) if isinstance(s, str) else s) for s in listed]
        owners = np.repeat(np.arange(len(parts)), [len(part) for part in parts])
        return Sequences.grouped(symbols(symbol for part in parts for symbol in part), owners)

    @staticmethod
    def grouped(column: Categories, owners: Ints) -> "Sequences":
        """Make a sequence of each owner's rows, in their order. A row with no owner is left out."""
        order = np.argsort(owners, kind="stable")
        order = order[owners[order] != MISSING]
        x, owners = column.codes[order], owners[order]
        known = x != MISSING
        _, first_rows = np.unique(owners[known], return_index=True)
        breaks = np.flatnonzero(np.diff(owners)) + 1
        return Sequences(column.values, np.insert(x, breaks, MISSING), x[known][first_rows])

    @staticmethod
    def single(column: Categories) -> "Sequences":
        return Sequences(column.values, column.codes, column.codes[column.codes != MISSING][:1])


def characters(text: str) -> str:
    """Replace spaces and "?" by visible symbols, so that they are not read as gaps."""
    return "␣".join(text.split()).replace("?", "？")


def symbols(sequence: Iterable[object]) -> Categories:
    """Encode a sequence. A text is read by character, and its spaces and "?" are not gaps."""
    if isinstance(sequence, str):
        sequence = characters(sequence)
    if not isinstance(sequence, pd.Series):
        sequence = pd.Series(list(sequence), dtype=object)
    return Column(sequence).categories


def windows(x: Ints, length: int) -> Ints:
    """Return every run of `length` symbols that has no gap, one to a row."""
    if len(x) < length:
        return np.empty((0, length), int)
    runs = np.lib.stride_tricks.sliding_window_view(x, length)
    unbroken = (runs != MISSING).all(axis=1)
    return np.asarray(runs[unbroken], np.intp)
