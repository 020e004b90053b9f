"""A model's answers for new rows, and what it could not use of them."""

from dataclasses import dataclass

import numpy as np
import pandas as pd

from explorer.locales import Message
from explorer.models.answer import normalise
from explorer.models.classifier import Classifier
from explorer.models.contenders import decide
from explorer.models.spread import stray_notes
from explorer.models.tally import Tally
from explorer.tables.cells import spell
from explorer.tables.column import MISSING, Column, Ints
from explorer.tables.table import Table, distinct_names, some


@dataclass(frozen=True, eq=False)
class Predictions:
    table: Table  # the rows, then the prediction and a posterior for each class
    positions: Ints  # of the rows, in the table that they came from
    given: int  # how many of the columns came with them
    notes: list[Message]


def predict(model: Classifier, source: Table, positions: Ints, heading: str) -> Predictions:
    rows = source.take(positions)
    logs = model.log_joint(rows)
    decided = decide(logs)
    # TIE and NO_ANSWER are negative, and so pick the two empty labels.
    added = [np.array([*model.classes, "", ""], object)[decided], *normalise(logs).round(6)]
    titles = [heading, *(f"p({label})" for label in model.classes)]
    columns = [*rows.columns.values(), *(Column(pd.Series(a, rows.index)) for a in added)]
    table = Table(
        dict(zip(distinct_names([*rows.columns, *titles]), columns, strict=True)), rows.index
    )
    notes = _unused(model, rows)
    if undecided := int((decided < 0).sum()):
        notes.append(Message("Rows left empty for a tie or no answer: {count:,}.", count=undecided))
    return Predictions(table, positions, len(rows.columns), notes)


def _unused(model: Classifier, rows: Table) -> list[Message]:
    notes = []
    if absent := [name for name in model.features if name not in rows.columns]:
        notes.append(
            Message("These columns are absent, and count as unknown: {names}.", names=some(absent))
        )
    for name in (name for name in model.features if name in rows.columns):
        if model.kinds[name] == "number":
            notes += stray_notes(name, rows[name])
    for factor in model.factors:
        if type(factor) is Tally and factor.name in rows.columns:
            values = rows[factor.name].categories.values
            if unseen := [v for v in values if factor.position(v) == MISSING]:
                notes.append(
                    Message(
                        "Values of “{name}” that were never seen are skipped: {values}.",
                        name=factor.name,
                        values=some(unseen),
                    )
                )
    return notes


def other_units(model: Classifier, training: Table, rows: Table) -> list[Message]:
    """Number columns that mostly lie outside the training range, as 0.35 does among percentages."""
    notes = []
    for name in (n for n in model.features if model.kinds[n] == "number" and n in rows.columns):
        old, new = training[name].numbers, rows[name].numbers
        low, high = np.nanmin(old), np.nanmax(old)
        if ((new < low) | (new > high)).sum() > (~np.isnan(new)).sum() / 2:
            notes.append(
                Message(
                    "Most of “{name}” lies outside the training range, {low} to {high}. "
                    "Check its unit and decimal mark.",
                    name=name,
                    low=spell(low),
                    high=spell(high),
                )
            )
    return notes
