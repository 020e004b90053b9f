"""Report the columns that were left out, and offer another kind where the guess is in doubt."""

from collections.abc import Iterator
from dataclasses import replace
from functools import partial

import numpy as np

from explorer.locales import Message
from explorer.tables import cells
from explorer.tables.column import Column
from explorer.tables.dataset import TYPED, Dataset
from explorer.tables.findings import Finding, quoted
from explorer.tables.identifiers import count_rows
from explorer.tables.kinds import (
    COUNTED,
    FEW_VALUES,
    SELDOM_REPEATING,
    UNREPEATED,
    VERSIONS,
    is_guessed,
)
from explorer.tables.number_forms import mixed_signs, signed_code

SAMPLE_ROWS = 200  # rows from which cells are quoted
BUTTONS = {
    "category": Message("Use as categories"),
    "number": Message("Use as numbers"),
    "text": Message("Use as text"),
    "ignore": Message("Ignore"),
}


def kind_findings(data: Dataset, name: str) -> Iterator[Finding]:
    guess, column = data.guesses[name], data.table[name]
    if name == data.target or not is_guessed(guess):
        return
    if guess.kind == "ignore":
        yield _ignored(name, column, guess.reason)
    elif guess == VERSIONS:
        message = Message("{cells} are kept apart, as categories.", cells=quoted(column.versions))
        yield replace(
            _offer("versions", name, message, "number"), done=Message("versions kept apart")
        )
    elif guess.kind == "number":
        yield from _of_numbers(name, column, seldom_repeat=guess == SELDOM_REPEATING)
    elif guess in (COUNTED, TYPED, UNREPEATED):
        yield from _of_few_rows(name, column)


def _offer(topic: str, name: str, message: Message, kind: str) -> Finding:
    """Make a finding whose button gives the column another kind."""
    change = partial(Dataset.with_role, name=name, role=kind)
    return Finding(topic, message, BUTTONS[kind], {"kinds": {name: kind}}, change, (name,))


def _first_cells(column: Column) -> list[str]:
    head = column.take(np.arange(min(len(column.cells), SAMPLE_ROWS)))
    return [text for text in dict.fromkeys(head.texts) if text not in cells.GAPS]


def _ignored(name: str, column: Column, reason: Message) -> Finding:
    """Report why a column is ignored, and offer the kind that would suit it best."""
    done = Message("column {name} ignored", name=name)
    if unlike := mixed_signs(column) or _unlike_units(column):
        message = Message(
            "ignored, since its numbers are in different units: {cells}. Write them all in one.",
            cells=quoted(unlike),
        )
        return _offer("mixed", name, message, "number" if mixed_signs(column) else "category")
    first = _first_cells(column)
    if not first:
        message = Message("ignored, as {why}.", why=reason)
        return Finding("ignored", message, columns=(name,), done=done)
    message = Message("ignored, as {why}: {cells}.", why=reason, cells=quoted(first, 3))
    kind = "text" if _are_phrases(first) else "category"
    if all(map(cells.looks_like_number, first)):
        kind = "number"
    offer = _offer("ignored", name, message, kind)
    # In a short table, sentences that do not repeat may well be a feature, so the user is asked.
    return (
        offer if kind == "text" and len(column.cells) <= SAMPLE_ROWS else replace(offer, done=done)
    )


def _unlike_units(column: Column) -> tuple[str, ...]:
    """Find two cells such as 3 kg and 500 g, in a column that has nothing but such cells."""
    matches = [cells.WITH_UNIT.fullmatch(text) for text in _first_cells(column)]
    by_unit = {match["unit"]: match[0] for match in matches if match}
    return tuple(by_unit.values())[:2] if all(matches) and len(by_unit) > 1 else ()


def _are_phrases(texts: list[str]) -> bool:
    words = [len(text.split()) + sum("一" <= c <= "鿿" for c in text) // 2 for text in texts]
    return bool(np.mean(words) >= 2.5)


def _of_numbers(name: str, column: Column, seldom_repeat: bool) -> Iterator[Finding]:
    """Report a number column that may hold codes, row numbers or categories."""
    if code := signed_code(column):
        message = Message("cells such as {cell} are read as negative numbers.", cell=quoted([code]))
        done = Message("{cell} read as negative", cell=quoted([code]))
        yield replace(_offer("negative", name, message, "category"), done=done)
    if len(column.numbers) > SAMPLE_ROWS:
        return
    numbers = column.numbers[~np.isnan(column.numbers)]
    if not len(numbers) or (numbers % 1).any():
        return
    shown = quoted(_first_cells(column), 3)
    if count_rows(numbers, len(np.unique(numbers))):
        message = Message(
            "it is used as a measurement, but may be a row number: {cells}.", cells=shown
        )
        yield _offer("row number", name, message, "ignore")
    if seldom_repeat and np.abs(numbers).max() <= FEW_VALUES:
        message = Message("a few whole numbers are used as a measurement: {cells}.", cells=shown)
        yield _offer("count", name, message, "category")


def _of_few_rows(name: str, column: Column) -> Iterator[Finding]:
    """Offer another kind for a category column that is too short to show repeats."""
    values = _first_cells(column)
    if len(values) <= 3 or len(values) <= len(column.cells) / 2:
        return
    shown = quoted(values, 3)
    if not len(column.strays) and np.nanmax(np.abs(column.numbers)) > FEW_VALUES:
        message = Message("each number is counted as a category of its own: {cells}.", cells=shown)
        yield _offer("measured", name, message, "number")
    elif _are_phrases(values):
        message = Message("each phrase is counted as a category of its own: {cells}.", cells=shown)
        yield _offer("phrases", name, message, "text")
