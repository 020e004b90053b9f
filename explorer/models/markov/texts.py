"""Split a typed text into sequences of symbols."""

import re
from collections.abc import Sequence

from explorer.models.markov.names import ARROW
from explorer.models.markov.symbols import Sequences

LONGEST_NAME = 4  # words
_SEPARATOR = r"[,，、;；\t。！]"
_OPENING, _CLOSING = "\"'“‘([{（「『《", "\"'”’)]}）」』》.。:：!！?…"
_LINKS = ("-", "–", "—", ">")


def by_character(text: str, by_line: bool) -> Sequences:
    return Sequences.of(text.splitlines() if by_line else [text])


def by_word(text: str, by_line: bool) -> Sequences:
    lines = symbols_by_line(text)
    return Sequences.of(lines if by_line else [[symbol for line in lines for symbol in line]])


def symbols_by_line(text: str) -> list[list[str]]:
    """Split a text at arrows, punctuation and spaces. A name between arrows may have spaces.

    Cells from a spreadsheet, with tabs between them and no spaces, keep their punctuation.
    """
    text = text.replace("？", "?")
    if "\t" in text and " " not in text:
        return [line.split() for line in text.splitlines()]
    are_moves = re.search("[←↑↓]|<-", text)  # and then → is a move too
    has_arrows = bool(re.search(ARROW, text)) and not are_moves
    marks = re.compile(f"{ARROW}|{_SEPARATOR}" if has_arrows else _SEPARATOR)
    has_words = any(map(str.isalnum, text))

    def pieces(line: str) -> list[list[str]]:
        words = (_words(piece) if has_words else piece.split() for piece in marks.split(line))
        return list(filter(None, words))

    lines = list(map(pieces, text.splitlines()))
    longest = max((len(piece) for line in lines for piece in line), default=0)
    if longest <= LONGEST_NAME and (has_arrows or _are_names(lines)):
        return [[" ".join(piece) for piece in line] for line in lines]
    return [[word for piece in line for word in piece] for line in lines]


def _words(piece: str) -> list[str]:
    words = [word for word in map(_bare, piece.split()) if word]
    links = set(words[1::2])
    is_linked = len(words) % 2 and len(links) == 1 and links <= set(_LINKS)
    return words[::2] if is_linked and all(w[0].isalpha() for w in words[::2]) else words


def _bare(word: str) -> str:
    """Strip quotes and punctuation from a word, but keep a gap's "?" and forms like A' or f(x)."""
    if word.strip(_OPENING + _CLOSING.replace("?", "")) == "?":
        return "?"
    if re.fullmatch(r"\w+(?:'+|\(\w+\))", word):
        return word
    return word.lstrip(_OPENING).rstrip(_CLOSING)


def _are_names(lines: Sequence[Sequence[list[str]]]) -> bool:
    """Tell "Bull market, Bear market, Bull market" from "sun rain, rain sun".

    Names recur, and a word that begins one name does not go on another.
    """
    pieces = [piece for line in lines for piece in line]
    long = [tuple(piece) for piece in pieces if len(piece) > 1]
    if not long or max(map(len, lines)) < 3:
        return False
    firsts, later = {piece[0] for piece in long}, {word for piece in long for word in piece[1:]}
    return len(set(map(tuple, pieces))) < len(pieces) and firsts.isdisjoint(later)
