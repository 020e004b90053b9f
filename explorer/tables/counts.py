"""Find columns that count rows or words, and offer to read them so."""

import re
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import replace
from functools import partial

import numpy as np

from explorer.errors import InputError
from explorer.locales import Message
from explorer.tables.cells import Floats
from explorer.tables.column import Column
from explorer.tables.dataset import TYPED, UNDECIDED, Dataset
from explorer.tables.findings import Finding
from explorer.tables.kinds import CHOSEN, COUNTED, MOSTLY, guess_kind, guess_kinds
from explorer.tables.table import Table, abbreviated_list
from explorer.tables.targets import likely_targets
from explorer.tables.weights import to_guess_from

SAMPLE_ROWS = 500  # rows by which a column is judged
FEWEST_WORDS = 3
FEWEST_ZEROS = 0.2  # as a share of the cells: most messages lack most words

# A plain "weight" is usually in kilograms.
_COUNT_NAME = re.compile(
    r"(?i)n|#|cnt|counts?|count ?\(.*\)|freq\.?|frequency|frequencies|tally|cases|fnlwgt|weights"
    r"|(?:row|case|sample|sampling|survey|frequency)[ _.]?(?:count|weight)"
    r"|(?:n|no\.?|num|number|#)[ _.]?(?:of[ _.])?"
    r"(?:rows|cases|obs|observations|records|samples|examples|people|persons|patients|students)"
    r"|anzahl|häufigkeit|effectif|frecuencia"
    r"|(?:人数|人次|频数|频次|频率|次数|计数|个数|例数|数量|样本数量?|样本量|权重|权数)(?:[(（].*[)）])?"
)


def weight_offers(data: Dataset) -> Iterator[Finding]:
    """Suggest as the rows' weight each column whose name and numbers look like counts."""
    if data.columns_of("weight") or len(data.table.columns) < 3:
        return
    for name in filter(_COUNT_NAME.fullmatch, data.table.columns):
        is_set_aside = data.role(name) in ("ignore", "word") and data.guesses[name].reason == CHOSEN
        numbers = _first_numbers(data.table[name])
        if len(numbers) and np.mean(numbers >= 0) >= MOSTLY and not is_set_aside:
            message = Message(
                "does it say how many rows each row stands for? For now, each counts once."
            )
            button, change = Message("Use it as the rows' weight"), partial(with_weight, name=name)
            yield Finding("weight", message, button, {"weight": name}, change, (name,))


def word_offer(data: Dataset) -> Iterator[Finding]:
    """Suggest reading columns as word counts, if they look like a document-term matrix."""
    others = [name for name in data.features if data.role(name) != "word"]
    if data.columns_of("word"):
        names = [name for name in others if _are_counts(_first_numbers(data.table[name]))]
        message = Message(
            "Do these columns count a word too? {names}.", names=abbreviated_list(names)
        )
    else:
        names = others if _look_like_words(data.table, others) else []
        message = Message(
            "Does each of these columns count a word? {names}.", names=abbreviated_list(names)
        )
    if names:
        key = "words too" if data.columns_of("word") else "words"
        change = partial(Dataset.with_roles, names=names, role="word")
        kinds = {"kinds": dict.fromkeys(names, "word")}
        yield Finding(key, message, Message("Read them as word counts"), kinds, change)


def _look_like_words(table: Table, names: list[str]) -> bool:
    """Return whether the columns are named like words, and hold counts that are often 0."""
    if len(names) < FEWEST_WORDS or np.mean([name.isalpha() for name in names]) < MOSTLY:
        return False
    seen = []
    for name in names:
        seen.append(_first_numbers(table[name]))
        if not _are_counts(seen[-1]):
            return False
    counts = np.concatenate(seen)
    return bool(np.mean(counts == 0) >= FEWEST_ZEROS and counts.max() > 1)


def _first_numbers(column: Column) -> Floats:
    """Return the numbers of the first cells that are no gap, with NaN for one that is no number."""
    head = column.take(np.arange(min(len(column.cells), SAMPLE_ROWS)))
    return np.append(head.numbers[~np.isnan(head.numbers)], np.full(len(head.strays), np.nan))


def _are_counts(numbers: Floats) -> bool:
    return bool(len(numbers) and (numbers >= 0).all() and not (numbers % 1).any())


def with_weight(data: Dataset, name: str) -> Dataset:
    """Make a column the only weight, and guess the kinds and the class again with it."""
    rows = data.table.select(other for other in data.table.columns if other != name)
    with suppress(InputError):  # the page then names the weight that is wrong
        rows = to_guess_from(data.table, name)
    guesses = {}
    for other, guess in guess_kinds(rows).items():
        old = data.guesses[other]
        if old.kind == "weight":
            guesses[other] = guess_kind(other, data.table[other])
        elif old.reason != CHOSEN and old not in (TYPED, UNDECIDED, COUNTED):
            guesses[other] = guess
    data = data.edited(guesses=guesses).with_role(name, "weight")
    if name != data.target and name not in data.candidates:
        return data
    candidates = likely_targets(rows, {other: data.guesses[other].kind for other in rows.columns})
    return replace(data, target=candidates[0], candidates=candidates)
