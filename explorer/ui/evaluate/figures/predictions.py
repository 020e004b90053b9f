"""A summary of the predictions for a file, above its first rows."""

from dataclasses import replace

import numpy as np
from htpy import Node, b, p, span

from explorer.figures import numbers, remarks
from explorer.figures.listings import LISTED_COLUMNS, first_columns_note, listing
from explorer.figures.palette import chip
from explorer.locales import _
from explorer.models.evaluation.predictions import Predictions
from explorer.tables.column import Column
from explorer.tables.table import abbreviated_list

PREVIEW = 10


def preview(found: Predictions, model: str, source: str, numbered: bool) -> Node:
    title = _(
        "Rows predicted by {model}: {count:,}, from {source}",
        model=model,
        count=len(found.places),
        source=source,
    )
    counts = [chip(k, f"{label}: {n:,}") for k, (label, n) in enumerate(found.counts.items())]
    right, known = found.score
    score = known > 0 and _(
        "Right on {right:,} of the {known:,} rows that came with a class ({share}).",
        right=right,
        known=known,
        share=numbers.percent(right / known),
    )
    taken = abbreviated_list(f"{action}: {count:,}" for action, count in found.actions.items())
    return [
        p(".facts")[b[title], counts[:LISTED_COLUMNS], score and span[score]],
        taken and p(".facts")[b[_("Decisions")], span[taken]],
        [remarks.notice(_(note)) for note in found.notes],
        _first_rows(found, numbered),
        found.reasons > 0 and p(".note")[_reasons_key()],
        first_columns_note(found.given - numbered),
    ]


def _reasons_key() -> str:
    return _("A reason multiplies (×) or divides (÷) the prediction's odds against the runner-up.")


def _first_rows(found: Predictions, numbered: bool) -> Node:
    """List the first predicted rows. Where they are `numbered`, that is their first column."""
    places = found.places[:PREVIEW]
    table = found.table.take(places)
    names = list(table.columns)
    in_file = places + 2 if found.row_numbers is None else found.row_numbers[:PREVIEW]
    numbers_given = table[names[0]].cells if numbered else in_file
    given = names[int(numbered) : found.given][:LISTED_COLUMNS]
    reasons = names[len(names) - found.reasons :]
    answers = names[found.given : len(names) - found.reasons]
    added = answers[:LISTED_COLUMNS]  # the class, any decision, the posteriors
    columns = dict(table.select(added + reasons + given).columns)
    for name in added[2 if found.actions else 1 :]:
        shares = columns[name].cells.clip(1e-9, 1 - 1e-9)  # rounded already, so 1 may not be 1
        columns[name] = Column(shares.map(numbers.percent, na_action="ignore"))
    labels = [f"{number:,}" for number in numbers_given]
    return listing(replace(table, columns=columns), np.arange(len(places)), labels)
