"""A model's answers for new rows, and what it could not use of them."""

from dataclasses import dataclass

import numpy as np
import pandas as pd

from explorer.locales import Message
from explorer.models.core.answer import normalise
from explorer.models.core.classifier import Classifier
from explorer.models.core.decision import decide
from explorer.tables.cells import GAPS, category_key
from explorer.tables.column import MISSING, Column, Ints
from explorer.tables.table import Table, distinct_names, some


@dataclass(frozen=True, eq=False)
class Predictions:
    table: Table  # the rows, then the prediction and a posterior for each class
    positions: Ints  # of the rows, in the table that they came from
    given: int  # how many of the columns came with them
    counts: dict[str, int]  # of the rows predicted for each class
    score: tuple[int, int]  # rows that were right, of those that came with a class
    notes: list[Message]


def predict(
    model: Classifier, source: Table, positions: Ints, heading: str, read_as: Table | None = None
) -> Predictions:
    """Predict some rows. `read_as` is the source in the model's names and units."""
    written = source.take(positions)
    rows = written if read_as is None else read_as.take(positions)
    logs = model.log_joint(rows)
    decided = decide(logs)
    # TIE and NO_ANSWER are negative, and so pick the two empty labels.
    added = [np.array([*model.classes, "", ""], object)[decided], *normalise(logs).round(6)]
    titles = [heading, *(f"p({label})" for label in model.classes)]
    columns = [*written.columns.values(), *(Column(pd.Series(a, rows.index)) for a in added)]
    table = Table(
        dict(zip(distinct_names([*written.columns, *titles]), columns, strict=True)), rows.index
    )
    notes = _unused(model, rows)
    if undecided := int((decided < 0).sum()):
        notes.append(Message("Rows left empty for a tie or no answer: {count:,}.", count=undecided))
    counts = {label: int((decided == k).sum()) for k, label in enumerate(model.classes)}
    score = _score(model, rows, decided, notes)
    return Predictions(table, positions, len(rows.columns), counts, score, notes)


def _score(model: Classifier, rows: Table, decided: Ints, notes: list[Message]) -> tuple[int, int]:
    if model.target not in rows.columns:
        return 0, 0
    true = rows[model.target].categories
    known = {category_key(label): k for k, label in enumerate(model.classes)}
    if strange := [v for v in true.values if category_key(v) not in known]:
        notes.append(
            Message("Classes that were never seen count as misses: {values}.", values=some(strange))
        )
    never = len(model.classes)  # stands for a class that the model lacks, and for MISSING
    y = np.array([*(known.get(category_key(v), never) for v in true.values), never])[true.codes]
    return int((y == decided).sum()), int((true.codes != MISSING).sum())


def _unused(model: Classifier, rows: Table) -> list[Message]:
    notes = []
    given = [name for name in model.features if name in rows.columns]
    filled = {name for name in given if not rows[name].texts.isin(GAPS).all()}
    if absent := [name for name in model.features if name not in filled]:
        notes.append(
            Message(
                "These columns are absent or empty, and count as unknown: {names}.",
                names=some(absent),
            )
        )
    for factor in model.factors:
        if any(name in given for name in factor.columns):
            notes += factor.unusable(rows)
    return notes
