"""Predict new rows, and say what the model could not use of them."""

import math
from dataclasses import dataclass

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from explorer.errors import InputError
from explorer.locales import Message
from explorer.models.classifiers.contributions import Columns, strongest_factors
from explorer.models.core.answer import normalise
from explorer.models.core.classifier import Classifier
from explorer.models.core.decision import NO_ANSWER, TIE, decide
from explorer.models.core.losses import Losses
from explorer.models.evaluation.blocks import blocks
from explorer.tables.cells import GAPS, Floats, category_key
from explorer.tables.column import MISSING, Column, Ints
from explorer.tables.table import Table, abbreviated_list, distinct_names

MOST_POSTERIORS = 50_000_000  # rows times classes: 400 MB
REASONS = 3
LONGEST_VALUE = 30  # characters that a reason quotes


@dataclass(frozen=True, eq=False)
class Predictions:
    table: Table  # the rows, then the prediction, any decision, and a posterior for each class
    places: Ints  # of the rows that were predicted
    given: int  # how many of the columns came with them
    counts: dict[str, int]  # of the rows predicted for each class
    score: tuple[int, int]  # rows that were right, of those that came with a class
    notes: list[Message]
    actions: dict[str, int]  # of the rows that get each action; empty without losses
    reasons: int = 0  # how many of the last columns name the factors that counted most
    row_numbers: Ints | None = None  # of the predicted rows, in the spreadsheet of their file


@dataclass(frozen=True)
class Deciding:
    """Losses, and the heading of the column of their decisions."""

    losses: Losses
    heading: str


def predict(
    model: Classifier,
    rows: Table,
    written: Table,
    places: Ints,
    heading: str,
    deciding: Deciding | None = None,
    reason: str | None = None,
) -> Predictions:
    """Predict some rows, and write each answer beside the row at its place in `written`.

    `written` holds the user's own cells. A row of it that is not predicted stays without an answer.
    With `reason`, columns that are headed so name the factors that counted most.
    """
    _check_size(len(written), len(model.classes))
    decided, acted, posteriors = _answers(model, rows, deciding.losses if deciding else None)
    actions = deciding.losses.actions if deciding else ()
    named = [_named(model.classes, decided), *([_named(actions, acted)] if deciding else [])]
    reasons = _reasons(model, rows, decided) if reason else []
    answers = (pd.Series(cells, places, copy=False) for cells in (*named, *posteriors, *reasons))
    every_row = pd.RangeIndex(len(written))
    added = [Column(cells.reindex(every_row).set_axis(written.index)) for cells in answers]
    headings = [heading, deciding.heading] if deciding else [heading]
    titles = [*headings, *(f"p({label})" for label in model.classes)]
    titles += [f"{reason} {rank}" for rank in range(1, len(reasons) + 1)]
    names = distinct_names([*written.columns, *titles])
    columns = [*written.columns.values(), *added]
    table = Table(dict(zip(names, columns, strict=True)), written.index)
    notes = _unused(model, rows)
    if undecided := int((decided < 0).sum()):
        notes.append(Message("Rows left empty for a tie or no answer: {count:,}.", count=undecided))
    if tied := int((acted == TIE).sum()):
        notes.append(Message("Rows with no decision, since actions tie: {count:,}.", count=tied))
    taken = {action: int((acted == i).sum()) for i, action in enumerate(actions)}
    counts = {label: int((decided == k).sum()) for k, label in enumerate(model.classes)}
    score = _score(model, rows, decided, notes)
    return Predictions(
        table, places, len(written.columns), counts, score, notes, taken, len(reasons)
    )


def _named(names: tuple[str, ...], decided: Ints) -> NDArray[np.object_]:
    """Return each decision's name. TIE and NO_ANSWER are negative, and so index an empty one."""
    return np.array([*names, "", ""], object)[decided]


def _reasons(model: Classifier, rows: Table, decided: Ints) -> list[NDArray[np.object_]]:
    """Name each row's strongest factors, with what they do to its odds: sex = female (×4.2)."""
    reasons = np.full((REASONS, len(rows)), "", object)
    for place, block in blocks(rows, len(model.classes)):
        found = strongest_factors(model, block, REASONS)
        for rank, position in np.ndindex(REASONS, len(found.factors)):
            counting = np.flatnonzero((found.positions[rank] == position) & (decided[place] >= 0))
            if len(counting):
                values = _quoted(block, found.factors[position], counting)
                pairs = zip(values, found.log_odds[rank, counting].tolist(), strict=True)
                texts = [f"{value} ({_times(push)})" for value, push in pairs]
                reasons[rank, place][counting] = texts
    return list(reasons)


def _quoted(table: Table, columns: Columns, positions: Ints) -> list[str]:
    if len(columns) > 2:  # a column for each word
        return [abbreviated_list(columns, 2)] * len(positions)
    cells = [table[name].texts.iloc[positions].str[:LONGEST_VALUE].tolist() for name in columns]
    return [
        " & ".join(f"{name} = {value}" for name, value in zip(columns, row, strict=True))
        for row in zip(*cells, strict=True)
    ]


def _times(log_odds: float) -> str:
    size = f"{math.exp(abs(log_odds)):.3g}" if abs(log_odds) < 700 else "∞"
    return f"×{size}" if log_odds > 0 else f"÷{size}"


def predict_own_rows(
    model: Classifier,
    table: Table,
    positions: Ints,
    row_numbers: Ints,
    heading: str,
    numbering: str,
    deciding: Deciding | None = None,
    reason: str | None = None,
) -> Predictions:
    """Predict some rows of the training table, and label each with its row number."""
    rows = table.take(positions)
    numbers = Column(pd.Series(row_numbers, rows.index))
    *names, title = distinct_names([*rows.columns, numbering])
    written = Table({title: numbers, **{name: rows[name] for name in names}}, rows.index)
    return predict(model, rows, written, np.arange(len(rows)), heading, deciding, reason)


def _check_size(rows: int, classes: int) -> None:
    most = MOST_POSTERIORS // classes
    if rows > most:
        raise InputError(
            Message(
                "With {classes} classes, at most {most:,} rows are predicted at once. "
                "Split the rows among several files.",
                classes=classes,
                most=most,
            )
        )


def _answers(model: Classifier, rows: Table, losses: Losses | None) -> tuple[Ints, Ints, Floats]:
    """Return each row's class, its action under any losses, and its posteriors to six places."""
    decided = np.empty(len(rows), int)
    acted = np.full(len(rows), NO_ANSWER)
    posteriors = np.empty((len(model.classes), len(rows)))
    for place, block in blocks(rows, len(model.classes)):
        logs = model.log_joint(block)
        decided[place] = decide(logs)
        if losses:
            acted[place] = decide(logs, losses)
        posteriors[:, place] = normalise(logs).round(6)
    return decided, acted, posteriors


def _score(model: Classifier, rows: Table, decided: Ints, notes: list[Message]) -> tuple[int, int]:
    """Count the rows that were predicted rightly, and the rows that came with a class."""
    if model.target not in rows.columns:
        return 0, 0
    true = rows[model.target].categories
    known = {category_key(label): k for k, label in enumerate(model.classes)}
    if strange := [v for v in true.values if category_key(v) not in known]:
        notes.append(
            Message(
                "Rows of classes that are not in the training data count as errors: {values}.",
                values=abbreviated_list(strange),
            )
        )
    never = len(model.classes)  # stands for a class that the model lacks, and for MISSING
    positions = [known.get(category_key(value), never) for value in true.values]
    y = np.array([*positions, never])[true.codes]
    return int((y == decided).sum()), int((true.codes != MISSING).sum())


def _unused(model: Classifier, rows: Table) -> list[Message]:
    """Name the columns and the values that the model could not use."""
    notes = []
    given = [name for name in model.features if name in rows.columns]
    filled = {name for name in given if not rows[name].texts.isin(GAPS).all()}
    if absent := [name for name in model.features if name not in filled]:
        notes.append(
            Message(
                "These columns are absent or empty, and count as unknown: {names}.",
                names=abbreviated_list(absent),
            )
        )
    for factor in model.factors:
        if any(name in given for name in factor.columns):
            notes += factor.unusable(rows)
    return notes
