"""Text as words, and a column of text as counts of them."""

import re
import unicodedata
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import chain
from typing import Any

import numpy as np
import pandas as pd

from explorer.tables.cells import GAPS

_HAN = "\u3400-\u9fff"
_WORD = re.compile(
    rf"([{_HAN}]+)|[^\W_{_HAN}]+|[$£€¥\u2600-\u27bf\U0001f300-\U0001f3fa\U0001f400-\U0001faff]"
)
_ASCII_WORD = re.compile(r"[a-z0-9]+|\$")


def pieces(text: str) -> Iterator[tuple[str, str | None]]:
    """The whole text, cut up: each piece as typed, and its word if it is one."""
    end = 0
    for found in _WORD.finditer(text):
        yield text[end : found.start()], None
        end = found.end()
        if found[1]:
            import rjieba

            yield from ((word, word) for word in rjieba.cut(found[1]))
        else:
            yield found[0], unicodedata.normalize("NFKC", found[0]).lower()
    yield text[end:], None


def split(text: str) -> list[str]:
    if text.isascii():  # the same words, several times as fast
        return _ASCII_WORD.findall(text.lower())
    return [word for _, word in pieces(text) if word]


@dataclass(frozen=True, eq=False)
class WordCounts:
    words: pd.Index
    counts: Any  # a SciPy CSR array: rows by words
    present: np.typing.NDArray[np.bool_]

    @staticmethod
    def of(texts: "pd.Series[str]") -> "WordCounts":
        from scipy.sparse import csr_array

        present = ~texts.isin(GAPS).to_numpy()
        rows = [split(text) for text in np.asarray(texts.where(present, ""))]
        codes, words = pd.factorize(np.array(list(chain.from_iterable(rows)), object))
        starts = np.cumsum([0, *map(len, rows)])
        counts = csr_array((np.ones(len(codes), np.int32), codes, starts), (len(rows), len(words)))
        counts.sum_duplicates()
        return WordCounts(pd.Index(words, dtype=object), counts, present)
