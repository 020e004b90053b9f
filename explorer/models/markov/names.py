"""Match the names in a path or a start to a chain's states, or to an HMM's symbols."""

import re
import unicodedata
from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from fractions import Fraction
from functools import cached_property

import numpy as np
import pandas as pd

from explorer.errors import InputError
from explorer.locales import Message
from explorer.models.core.probability import distribution
from explorer.models.markov.symbols import characters
from explorer.tables.cells import category_key, spell, tidy_one
from explorer.tables.column import MISSING
from explorer.tables.table import abbreviated_list

ARROW = r"[-–—=]{1,3}>|[→⟶⇒➔➜]"
MARKS = re.compile(rf"{ARROW}|[,，、;；\t\n]")
UNOBSERVED = "?"
_GAPS = ("", UNOBSERVED, "？")
_WORDS = re.compile(r"[^\s,，、]+")


@dataclass(frozen=True)
class Names:
    """A lookup of states or symbols that forgives differences of case and spelling.

    Among symbols, a gap such as None or "?" has the position MISSING, unless it is a symbol's name.
    """

    names: tuple[str, ...]
    are_states: bool = True

    @cached_property
    def _positions(self) -> dict[str | float, int]:
        """Each name's position, by its exact spelling and by any looser one that is unique."""
        positions: dict[str | float, int] = {}
        for key_of in (_loose, category_key, str):
            spelt = [key_of(name) for name in self.names]
            sharing = Counter(spelt)
            positions |= {key: i for i, key in enumerate(spelt) if sharing[key] == 1}
        return positions

    def find(self, text: str) -> int | None:
        for key_of in (str, category_key, _loose):
            if (position := self._positions.get(key_of(text))) is not None:
                return position
        return MISSING if text in _GAPS and not self.are_states else None

    def position(self, value: object) -> int:
        position = self.find(tidy_one(value))
        if position is None:
            raise self._unknown(tidy_one(value))
        return position

    def path(self, path: Iterable[object]) -> list[int]:
        """Return the positions in a list of names or a text. A text is tried by character first."""
        if isinstance(path, str):
            by_character = self._each(characters(path))
            may_split_a_name = MISSING in by_character and UNOBSERVED in _loose("".join(self.names))
            return by_character if by_character and not may_split_a_name else self.written(path)
        if not isinstance(path, Iterable):
            return [self.position(path)]
        values = list(path)
        if not all(map(_is_spelt_one_way, set(map(type, values)))):
            values = list(map(spell, values))
        positions = {value: self.position(value) for value in dict.fromkeys(values)}
        return list(map(positions.__getitem__, values))

    def written(self, text: str) -> list[int]:
        """Return the positions of names separated by punctuation, by spaces or by nothing."""
        return self._each(self._split(text))

    def _split(self, text: str) -> list[str]:
        marked = [piece for piece in map(tidy_one, MARKS.split(text)) if piece]
        for pieces in (marked, _WORDS.findall(text)):
            if self._each(pieces):
                return pieces
        return self._run_together(tidy_one(text))

    def respelt(self, text: str, new: Sequence[str]) -> str:
        """Rewrite a typed sequence after a rename, changing only the names that were renamed."""
        renamed = {old: name for old, name in zip(self.names, new, strict=False) if name != old}
        try:
            pieces = self._split(text) if renamed else []
        except InputError:
            return text

        def follow(piece: str) -> str:
            if piece in new and piece not in self.names:  # typed ahead of the renaming
                return piece
            position = self.position(piece)
            return piece if position == MISSING else renamed.get(self.names[position], piece)

        meant = {piece: follow(piece) for piece in set(pieces)}
        if all(piece == name for piece, name in meant.items()):
            return text
        return (", " if any(" " in name for name in new) else " ").join(
            map(meant.__getitem__, pieces)
        )

    def distribution(self, whose: str, given: object) -> list[Fraction]:
        """Read {name: probability}, or one name with probability 1. Omitted names get 0."""
        shares = [Fraction(0)] * len(self.names)
        for name, share in _shares(whose, given):
            shares[self.position(name)] += share
        return shares

    def contexts(self, given: object, order: int) -> dict[tuple[int, ...], Fraction]:
        """Read the start of a chain of higher order: a context, or {context: probability}."""
        shares = {tuple(self.path(key)): p for key, p in _shares("start", given)}  # type: ignore[arg-type]
        if any(len(context) != order for context in shares):
            raise InputError(
                Message(
                    "A chain of order {order} starts from {order} states in a row.", order=order
                )
            )
        return shares

    def _each(self, texts: Iterable[str]) -> list[int]:
        """Return every text's position, or an empty list if any is unknown."""
        listed = list(texts)
        positions = {text: i for text in set(listed) if (i := self.find(text)) is not None}
        return [positions[text] for text in listed] if len(positions) == len(set(listed)) else []

    def _run_together(self, text: str) -> list[str]:
        """Split a text with no separators into names, preferring the longest at each place."""
        lengths = sorted({len(name) for name in self.names}, reverse=True)
        known: dict[str, int | None] = {}
        came: dict[int, tuple[int, int | None]] = {0: (0, None)}  # by place: from where, by what
        for at, character in enumerate(text):
            if at not in came:
                continue
            for piece in (text[at : at + length] for length in lengths):
                if piece not in known:
                    known[piece] = self.find(piece)
                if known[piece] is not None:
                    came.setdefault(at + len(piece), (at, known[piece]))
            if not character.isalnum() and character not in "?？":
                came.setdefault(at + 1, (at, None))
        if len(text) not in came:
            raise self._unknown(_word_at(text, max(came)))
        pieces, end = [], len(text)
        while end:
            start, position = came[end]
            if position is not None:
                pieces.append(text[start:end])
            end = start
        return pieces[::-1]

    def _unknown(self, value: str) -> InputError:
        if value in _GAPS:
            return InputError(Message("The sequence has a gap. Fill it, or leave it out."))
        if self.are_states:
            message = Message(
                "“{value}” is not a state. Choose from: {states}.",
                value=value,
                states=abbreviated_list(self.names),
            )
        else:
            message = Message(
                "“{value}” is not a symbol that the states emit. Choose from: {symbols}.",
                value=value,
                symbols=abbreviated_list(self.names),
            )
        return InputError(message)


def _is_spelt_one_way(kind: type) -> bool:
    """Return whether equal values of this type have the same text, as True and 1 do not."""
    return kind in (str, int, type(None)) or issubclass(kind, np.integer | np.str_)


def _loose(text: str) -> str:
    return unicodedata.normalize("NFKC", text).casefold()


def _word_at(text: str, at: int) -> str:
    """Return the word at an index, for an error message. A long one is shortened."""
    words = (word for word in re.finditer(r"\w+", text) if word.start() <= at < word.end())
    word = next((word[0] for word in words), text[at])
    return word if len(word) <= 20 else text[at : at + 10] + "…"


def _shares(whose: str, given: object) -> list[tuple[object, Fraction]]:
    if not isinstance(given, Mapping | pd.Series):
        return [(given, Fraction(1))]
    cells = dict(given.items())
    ratios = distribution(whose, list(cells.values()))
    return [(key, ratio.value) for key, ratio in zip(cells, ratios, strict=True)]
