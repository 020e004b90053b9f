"""A column of cells, parsed on demand as numbers, categories or words. Each result is cached."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from explorer.locales import Message
from explorer.tables import buffers, cells
from explorer.tables.bags import WordCounts
from explorer.tables.cells import Floats

Ints = NDArray[np.integer[Any]]
Bools = NDArray[np.bool_]

MISSING = -1
FEW_VERSIONS = 20
_TEXT = pd.StringDtype(na_value=np.nan)  # "str", which pandas would look up at each comparison


@dataclass(frozen=True, eq=False)
class Categories:
    """A column encoded as positions in its sorted distinct values."""

    codes: Ints  # MISSING for a missing cell
    values: tuple[str, ...]
    merged: dict[str, tuple[str, ...]]  # values that were written in several letter cases

    @property
    def initials(self) -> dict[str, str]:
        """Match Y and N to Yes and No, if every lone letter begins just one of the words."""
        letters = [v for v in self.values if len(v) == 1 and v.isascii() and v.isalpha()]
        words = {letter: self._words_beginning(letter) for letter in letters}
        if any(len(found) != 1 for found in words.values()):
            return {}
        return {letter: word for letter, [word] in words.items()}

    def _words_beginning(self, letter: str) -> list[str]:
        return [v for v in self.values if len(v) > 1 and v[0].lower() == letter.lower()]

    @property
    def merged_spellings(self) -> str:
        groups = [" = ".join(group) for group in self.merged.values()]
        return ", ".join(groups if len(groups) <= 3 else [*groups[:3], "…"])

    def merge_note(self, name: str) -> Message:
        return Message(
            "In “{name}”, values that differ only in letter case count as one: {spellings}.",
            name=name,
            spellings=self.merged_spellings,
        )


@dataclass(frozen=True, eq=False)
class Column:
    cells: "pd.Series[Any]"
    merge_case: bool | None = None  # None merges words and keeps short codes apart
    declared: str | None = None  # the kind that its file gave it, or "class"
    order: tuple[str, ...] = ()  # values that come before the others, which are sorted
    possible: tuple[str, ...] = ()  # the values that its file declares, even if no row has them
    unit: str = ""  # which its file gave beside or above its numbers

    @property
    def holds_numbers(self) -> bool:
        """Return whether the cells are stored as numbers, rather than as text."""
        return self.cells.dtype.kind in "iuf"

    @property
    def is_unread_text(self) -> bool:
        """Whether the cells are text that has not been parsed as numbers yet."""
        return _is_text(self.cells.dtype) and not self._is_cached("numbers")

    def adopt(self, numbers: Floats, is_tidy: bool) -> None:
        """Cache the results of parsing these cells together with other columns."""
        vars(self).update(numbers=numbers, is_tidy=is_tidy)

    def _is_cached(self, name: str) -> bool:
        return name in vars(self)

    @cached_property
    def spellings(self) -> tuple[Ints, "pd.Series[str]"]:
        """Return codes into the distinct texts, so that work on text is done once for each."""
        factorized = buffers.factorized if _is_text(self.cells.dtype) else pd.factorize
        codes, distinct = factorized(self.cells)
        # The "" at the end is what factorize's -1, for a null, points at.
        if _is_text(distinct.dtype):
            texts = pd.Series(distinct.insert(len(distinct), ""))
        else:
            texts = pd.Series([*map(cells.spell, distinct.array), ""], dtype="str")
        if not vars(self).get("is_tidy"):
            texts = cells.tidy(texts)
        return _compact(codes, len(texts)), texts

    @cached_property
    def spelling_counts(self) -> Ints:
        codes, texts = self.spellings
        return np.bincount(codes + 1, minlength=len(texts))[1:]

    @cached_property
    def numbers(self) -> Floats:
        """Read each cell's number. It is NaN where a cell is missing, or is not a number."""
        if self.holds_numbers:
            numbers = self.cells.to_numpy(float, na_value=np.nan)
            return np.where(np.isinf(numbers), np.nan, numbers) if len(self.strays) else numbers
        return cells.to_numbers(cells.tidy(self.texts))

    @cached_property
    def texts(self) -> "pd.Series[str]":
        if _is_text(self.cells.dtype):
            has_nulls = buffers.arrow(self.cells).null_count > 0
            return self.cells.fillna("") if has_nulls else self.cells
        codes, texts = self.spellings
        return texts.take(codes).set_axis(self.cells.index)

    def text_at(self, position: int) -> str:
        text: str = buffers.arrow(self.texts)[position].as_py()
        return text

    @cached_property
    def strays(self) -> Ints:
        """Find the cells that are neither a number nor a gap."""
        if self.holds_numbers:
            return np.flatnonzero(np.isinf(self.cells.to_numpy(float, na_value=np.nan)))
        unread = np.flatnonzero(np.isnan(self.numbers))
        if not len(unread):
            return unread
        return unread[~cells.is_number_gap(cells.tidy(self.take(unread).texts))]

    @cached_property
    def categories(self) -> Categories:
        """Group the spellings that mean one value, and name each group by its commonest."""
        codes, texts = self.spellings
        spelt = texts.tolist()
        keys = self._keys(spelt)
        groups: dict[str | float, dict[str, int]] = {}
        for i, key in keys.items():
            group = groups.setdefault(key, {})
            group[spelt[i]] = group.get(spelt[i], 0) + self.spelling_counts[i]
        # Ties go by the alphabet, so that the order of rows decides nothing.
        names = {key: max(sorted(group), key=group.__getitem__) for key, group in groups.items()}
        merged = {
            names[key]: tuple(sorted(group))
            for key, group in groups.items()
            if isinstance(key, str) and len(group) > 1
        }

        order = sorted(groups, key=lambda key: (isinstance(key, str), key))  # numbers first
        leading = [key for key in map(self.key, self.order) if key in groups]
        order = list(dict.fromkeys([*leading, *order]))
        values = tuple(names[key] for key in order)
        position = {key: i for i, key in enumerate(order)}
        recode = np.full(len(texts), MISSING)
        recode[list(keys)] = [position[key] for key in keys.values()]
        return Categories(_compact(recode, len(values)).take(codes), values, merged)

    def _keys(self, spelt: list[str]) -> dict[int, str | float]:
        """Give the category key of each spelling that occurs and is no gap, by its position."""
        occurring = np.flatnonzero(self.spelling_counts).tolist()
        keys = {i: self.key(spelt[i]) for i in occurring if spelt[i] not in cells.GAPS}
        others = {i: key for i, key in keys.items() if spelt[i].lower() not in cells.NUMBER_GAPS}
        if others and not any(isinstance(key, str) for key in others.values()):
            return others  # among numbers NA is a gap, and among words it is a word
        return keys

    @cached_property
    def bag(self) -> WordCounts:
        return WordCounts.of(self.texts)

    def key(self, text: str) -> str | float:
        return cells.category_key(text, self.merges)

    @cached_property
    def versions(self) -> tuple[str, ...]:
        """Find two of a few values that differ only as text, as the versions 1.1 and 1.10 do."""
        if not _is_text(self.cells.dtype) or len(self.spellings[1]) > FEW_VERSIONS + 1:
            return ()
        texts = self.spellings[1].tolist()
        texts = [text for text, count in zip(texts, self.spelling_counts, strict=False) if count]
        padded = (text for text in texts if cells.PADDED.fullmatch(text))
        return next(((t.rstrip("0"), t) for t in padded if t.rstrip("0") in texts), ())

    @property
    def merges(self) -> bool | None:
        """Whether to merge letter case: `merge_case`, or False if the column holds versions."""
        return False if self.merge_case is None and self.versions else self.merge_case

    def has_word(self, pattern: str) -> Bools:
        """Mark the cells that match a pattern with a letter in it, using any cached parse."""
        if self._is_cached("spellings"):
            codes, texts = self.spellings
            return cells.contain(texts, pattern)[codes]
        if not self._is_cached("numbers"):
            has_no_letters = buffers.is_within(buffers.arrow(self.texts), " ", "9")
            if has_no_letters:
                return np.zeros(len(self.cells), bool)
            return cells.contain(self.texts, pattern)
        found = np.isnan(self.numbers)
        if found.any():
            found[found] = cells.contain(self.texts[found], pattern)
        return found

    def take(self, positions: Ints | Bools) -> "Column":
        """Select some rows, with their cached parses."""
        taken = replace(self, cells=self.cells.iloc[positions])
        return self._copy_cache(taken, lambda values, gap: values[positions])

    def with_labels(self, index: pd.Index) -> "Column":
        labelled = replace(self, cells=self.cells.set_axis(index))
        return self._copy_cache(labelled, lambda values, gap: values)

    def without(self, position: int, index: pd.Index) -> "Column":
        """Drop one row, and use the given index. The other rows' text is shared, not copied."""
        around = [self.cells.iloc[:position], self.cells.iloc[position + 1 :]]
        rest = replace(self, cells=pd.concat(around, ignore_index=True).set_axis(index))
        return self._copy_cache(rest, lambda values, gap: np.delete(values, position))

    def written(self, top: int, texts: list[str]) -> "Column":
        """Return a copy with these tidy texts written from position `top` down."""
        place = slice(top, top + len(texts))
        every = self.texts.copy()
        every.array[place] = texts
        written = replace(self, cells=every)
        if self._is_cached("numbers"):
            numbers = self.numbers.copy()
            numbers[place] = cells.to_numbers(every.iloc[place])
            vars(written)["numbers"] = numbers
        return written

    def grown(self, index: pd.Index) -> "Column":
        """Add empty cells at the end, for the labels that `index` has beyond ours."""
        extra = len(index) - len(self.cells)
        empty = pd.Series([""] * extra, dtype="str")
        texts = pd.concat([self.texts, empty]).set_axis(index)
        grown = replace(self, cells=texts)
        return self._copy_cache(grown, lambda v, gap: np.pad(v, (0, extra), constant_values=gap))

    def _copy_cache(self, target: "Column", transform: Callable[[Any, float], Any]) -> "Column":
        """Copy the cached parses to a derived column.

        `transform` takes an array with a value for each row, and the value that marks a gap in it.
        """
        if self._is_cached("numbers"):
            vars(target)["numbers"] = transform(self.numbers, np.nan)
        if self._is_cached("spellings"):
            codes, texts = self.spellings
            vars(target)["spellings"] = transform(codes, MISSING), texts
        return target


def _is_text(dtype: object) -> bool:
    return dtype == _TEXT


def _compact(codes: Ints, size: int) -> Ints:
    """Store codes in the smallest signed type that still has room to add one."""
    return codes.astype(np.min_scalar_type(-size - 2))
