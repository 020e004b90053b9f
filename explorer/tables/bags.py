"""Split text into words, and count the words of a column."""

import re
import unicodedata
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cache
from itertools import chain
from typing import Any

import numpy as np
import pandas as pd

from explorer.tables.cells import GAPS

_HAN = "\u3400-\u9fff"
_SIGN = r"[$£€¥\u2600-\u27bf\U0001f300-\U0001f3fa\U0001f400-\U0001faff]"  # currency, or an emoji
_JOINER = "['’＇\u200c\u200d]"  # inside a word: won't, and the joiners of Persian and Sinhala
_ASCII_WORD = re.compile(r"[a-z0-9]+(?:'[a-z0-9]+)*|\$")


@cache
def _word_pattern() -> re.Pattern[str]:
    """Build the pattern on first use, since `re` has no class for combining marks."""
    characters = map(chr, range(0x300, 0x20000))
    marks = "".join(c for c in characters if unicodedata.category(c) in ("Mn", "Mc"))
    marks = re.sub("[\ufe00-\ufe0f]", "", marks)  # these only choose how a sign is drawn
    letter = rf"[^\W_{_HAN}]"  # or digit
    # The look-ahead skips the slow search for a mark at a space or a comma.
    run = rf"{letter}+(?:(?![\x00-\xff])[{marks}]{letter}*)*"
    return re.compile(rf"(?P<chinese>[{_HAN}]+)|{run}(?:{_JOINER}{run})*|{_SIGN}")


def pieces(text: str) -> Iterator[tuple[str, str | None]]:
    """Split a text, losing nothing. Yield each piece as typed, with its word if it is one."""
    end = 0
    for match in _word_pattern().finditer(text):
        yield text[end : match.start()], None
        end = match.end()
        piece = match[0]
        if match["chinese"]:
            import rjieba

            for word in rjieba.cut(piece):
                yield word, word
        else:
            word = unicodedata.normalize("NFKC", piece).lower()
            yield piece, word.replace("’", "'")
    yield text[end:], None


def split(text: str) -> list[str]:
    """List a text's words, in lower case."""
    if text.isascii():  # the same words, several times as fast
        return _ASCII_WORD.findall(text.lower())
    return [word for _, word in pieces(text) if word]


@dataclass(frozen=True, eq=False)
class WordCounts:
    """A bag of words: how often each word occurs in each row."""

    words: pd.Index
    counts: Any  # a SciPy CSR array: rows by words
    present: np.typing.NDArray[np.bool_]  # false for a row whose text is a gap

    @staticmethod
    def of(texts: "pd.Series[str]") -> "WordCounts":
        from scipy.sparse import csr_array

        present = ~texts.isin(GAPS).to_numpy()
        rows = [split(text) for text in np.asarray(texts.where(present, ""))]
        tokens = np.array(list(chain.from_iterable(rows)), object)
        codes, words = pd.factorize(tokens)
        row_starts = np.cumsum([0, *map(len, rows)])
        ones = np.ones(len(codes), np.int32)
        counts = csr_array((ones, codes, row_starts), shape=(len(rows), len(words)))
        counts.sum_duplicates()
        return WordCounts(pd.Index(words, dtype=object), counts, present)
