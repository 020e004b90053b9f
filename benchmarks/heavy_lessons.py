"""Lessons that are small to type, and whose exact answers would have thousands of digits."""

from dataclasses import replace
from itertools import pairwise
from random import Random

from explorer.lesson import Lesson
from explorer.lesson.markov import MarkovSettings
from explorer.models.markov.typed import Row, TypedChain


def decimals(size: int, places: int, random: Random) -> Row:
    """Make a row of probabilities with so many decimal places, which sum to 1."""
    whole = 10**places
    cuts = [0, *sorted(random.sample(range(1, whole), size - 1)), whole]
    return tuple(f"0.{high - low:0{places}}" for low, high in pairwise(cuts))


def _chain(size: int, places: int) -> TypedChain:
    random = Random(0)
    rows = tuple(decimals(size, places, random) for _ in range(size))
    return TypedChain(tuple(f"s{i}" for i in range(size)), rows)


def many_steps() -> Lesson:
    settings = MarkovSettings("matrix", matrix=_chain(30, 3), section="future", steps=1000)
    return Lesson(markov=settings)


def long_absorption() -> Lesson:
    chain = _chain(30, 15)
    absorbing = replace(chain, rows=(*chain.rows[:-1], ("0",) * 29 + ("1",)))
    return Lesson(markov=MarkovSettings("matrix", matrix=absorbing, section="ends"))


def many_states() -> Lesson:
    """Every one of 2,000 characters occurs, and is followed by another."""
    characters = [chr(0x4E00 + i) for i in range(2000)]
    text = "".join([*characters, *Random(0).choices(characters, k=17_000)])
    settings = MarkovSettings("characters", text, alpha=1, section="future", steps=1000)
    return Lesson(markov=settings)


def long_trellis() -> Lesson:
    random = Random(0)
    hidden = replace(
        _chain(12, 15),
        start=decimals(12, 15, random),
        symbols=("a", "b", "c"),
        emissions=tuple(decimals(3, 15, random) for _ in range(12)),
        seen=" ".join(random.choices("abc", k=40)),
    )
    return Lesson(markov=MarkovSettings("hidden", hidden=hidden, sweep="smoothed"))
