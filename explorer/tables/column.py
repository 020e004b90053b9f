"""One column, read as numbers, categories or words. Each reading is made once and kept."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from explorer.locales import Message
from explorer.tables import cells
from explorer.tables.bags import WordCounts
from explorer.tables.cells import Floats

Ints = NDArray[np.integer[Any]]
Bools = NDArray[np.bool_]

MISSING = -1


@dataclass(frozen=True, eq=False)
class Categories:
    """A column as codes into its sorted values."""

    codes: Ints  # MISSING where the cell is
    values: tuple[str, ...]
    merged: dict[str, tuple[str, ...]]  # values that were written in several letter cases

    @property
    def initials(self) -> dict[str, str]:
        """Y and N beside Yes and No, if every lone letter begins just one of the words."""
        letters = [v for v in self.values if len(v) == 1 and v.isascii() and v.isalpha()]
        words = {
            c: [v for v in self.values if v[1:] and v[0].lower() == c.lower()] for c in letters
        }
        certain = all(len(found) == 1 for found in words.values())
        return {letter: found[0] for letter, found in words.items() if certain}

    def merge_note(self, name: str) -> Message:
        groups = [" = ".join(group) for group in self.merged.values()]
        return Message(
            "In “{name}”, values that differ only in letter case count as one: {spellings}.",
            name=name,
            spellings=", ".join(groups[:3] + ["…"] * (len(groups) > 3)),
        )


@dataclass(frozen=True, eq=False)
class Column:
    cells: "pd.Series[Any]"
    merge_case: bool | None = None  # None merges words and keeps short codes apart
    declared: str | None = None  # the kind that its file gave it, or "class"

    @property
    def holds_numbers(self) -> bool:
        """Whether the cells are stored as numbers, rather than as text."""
        return self.cells.dtype.kind in "iuf"

    @cached_property
    def spellings(self) -> tuple[Ints, "pd.Series[str]"]:
        """Codes into the distinct texts, so that work on text is done once for each."""
        codes, distinct = pd.factorize(self.cells)
        # The "" at the end is what factorize's -1, for a null, points at.
        if distinct.dtype == "str":
            texts = pd.Series(distinct.insert(len(distinct), ""))
        else:
            texts = pd.Series([*map(cells.spell, distinct.array), ""], dtype="str")
        return _compact(codes, len(texts)), cells.tidy(texts)

    @cached_property
    def spelling_counts(self) -> Ints:
        codes, texts = self.spellings
        return np.bincount(codes + 1, minlength=len(texts))[1:]

    @cached_property
    def numbers(self) -> Floats:
        """NaN where a cell is missing, or is not a number."""
        if self.holds_numbers:
            numbers = self.cells.to_numpy(float, na_value=np.nan)
            infinite = np.isinf(numbers)
            return np.where(infinite, np.nan, numbers) if infinite.any() else numbers
        return cells.to_numbers(cells.tidy(self.texts))

    @cached_property
    def texts(self) -> "pd.Series[str]":
        if self.cells.dtype == "str":
            return self.cells.fillna("") if self.cells.hasnans else self.cells
        codes, texts = self.spellings
        return texts.take(codes).set_axis(self.cells.index)

    @cached_property
    def strays(self) -> Ints:
        """Positions of the cells that are neither a number nor a gap."""
        unread = np.flatnonzero(np.isnan(self.numbers))
        if not len(unread):
            return unread
        return unread[~cells.is_number_gap(cells.tidy(self.take(unread).texts))]

    @cached_property
    def categories(self) -> Categories:
        codes, texts = self.spellings
        counts = self.spelling_counts
        spelt = texts.tolist()
        present = (i for i in np.flatnonzero(counts).tolist() if spelt[i] not in cells.GAPS)
        keys = {i: self.key(spelt[i]) for i in present}
        others = {i: key for i, key in keys.items() if spelt[i].lower() not in cells.NUMBER_GAPS}
        if others and not any(isinstance(key, str) for key in others.values()):
            keys = others  # among numbers NA is a gap, and among words it is a word

        groups: dict[str | float, dict[str, int]] = {}
        for i, key in keys.items():
            group = groups.setdefault(key, {})
            group[spelt[i]] = group.get(spelt[i], 0) + counts[i]
        # Ties go by the alphabet, so that the order of rows decides nothing.
        names = {key: max(sorted(group), key=group.__getitem__) for key, group in groups.items()}
        order = sorted(groups, key=lambda key: (isinstance(key, str), key))
        position = {key: i for i, key in enumerate(order)}
        recode = np.full(len(texts), MISSING)
        recode[list(keys)] = [position[key] for key in keys.values()]
        merged = {
            names[key]: tuple(sorted(group))
            for key, group in groups.items()
            if isinstance(key, str) and len(group) > 1
        }
        values = tuple(names[key] for key in order)
        return Categories(_compact(recode, len(values))[codes], values, merged)

    @cached_property
    def bag(self) -> WordCounts:
        return WordCounts.of(self.texts)

    def key(self, text: str) -> str | float:
        return cells.category_key(text, self.merge_case)

    def has_word(self, pattern: str) -> Bools:
        """Which cells match a pattern that no number does. Earlier readings narrow the search."""
        if "spellings" in vars(self):
            codes, texts = self.spellings
            return cells.contain(texts, pattern)[codes]
        if "numbers" not in vars(self):
            return cells.contain(self.texts, pattern)
        found = np.isnan(self.numbers)
        found[found] = cells.contain(self.texts[found], pattern)
        return found

    def take(self, positions: Ints | Bools) -> "Column":
        """Some of the rows. What has been read of them comes along."""
        taken = replace(self, cells=self.cells.iloc[positions])
        return self._pass_readings(taken, lambda values, gap: values[positions])

    def without(self, position: int, index: pd.Index) -> "Column":
        """One row fewer, under that index. The text of the others is shared, not copied."""
        around = [self.cells.iloc[:position], self.cells.iloc[position + 1 :]]
        rest = replace(self, cells=pd.concat(around, ignore_index=True).set_axis(index))
        return self._pass_readings(rest, lambda values, gap: np.delete(values, position))

    def written(self, top: int, texts: list[str]) -> "Column":
        """With these tidy texts from that position down."""
        every, place = self.texts.copy(), slice(top, top + len(texts))
        every.array[place] = texts
        written = replace(self, cells=every)
        if "numbers" in vars(self):
            numbers = vars(written)["numbers"] = self.numbers.copy()
            numbers[place] = cells.to_numbers(every.iloc[place])
        return written

    def grown(self, index: pd.Index) -> "Column":
        """With empty cells at the end, for the labels that `index` has beyond ours."""
        extra = len(index) - len(self.cells)
        texts = pd.concat([self.texts, pd.Series([""] * extra, dtype="str")]).set_axis(index)
        grown = replace(self, cells=texts)
        return self._pass_readings(grown, lambda v, gap: np.pad(v, (0, extra), constant_values=gap))

    def _pass_readings(self, heir: "Column", carry: Callable[[Any, float], Any]) -> "Column":
        if "numbers" in vars(self):
            vars(heir)["numbers"] = carry(self.numbers, np.nan)
        if "spellings" in vars(self):
            vars(heir)["spellings"] = carry(self.spellings[0], MISSING), self.spellings[1]
        return heir


def _compact(codes: Ints, size: int) -> Ints:
    """The smallest signed type that still has room to add one."""
    return codes.astype(np.min_scalar_type(-size - 2))
