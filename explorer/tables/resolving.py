"""Resolve the class column and the kinds for the Python API, and warn of whatever was guessed."""

from collections.abc import Mapping

from explorer.errors import not_a_choice
from explorer.tables.dataset import Dataset, Source
from explorer.tables.findings import warn
from explorer.tables.frames import check_cells
from explorer.tables.kinds import CHOSEN, KINDS, Guess, guess_kind
from explorer.tables.report import report
from explorer.tables.table import Table, no_data_rows
from explorer.tables.targets import likely_targets


def resolve(
    table: Table, target: object, kinds: Mapping[str, str] | None
) -> tuple[str, dict[str, str]]:
    """Return the class column and every other column's kind: as given, or else as guessed."""
    if not len(table) or not table.columns:
        raise no_data_rows()
    given = {table.name_of(name): kind for name, kind in (kinds or {}).items()}
    for name, kind in given.items():
        if not isinstance(kind, str) or kind not in KINDS:
            raise not_a_choice(f"kinds[{name!r}]", kind, tuple(KINDS))
    label = None if target is None else table.name_of(target)
    check_cells(table, (name for name in table.columns if given.get(name) != "ignore"))
    settled = given if label is None else {**given, label: "category"}
    guesses = {
        name: Guess(settled[name], CHOSEN) if name in settled else guess_kind(name, column, j == 0)
        for j, (name, column) in enumerate(table.columns.items())
    }
    candidates: tuple[str, ...] = ()
    if label is None:
        candidates = likely_targets(table, {name: guess.kind for name, guess in guesses.items()})
        label = candidates[0]
    data = Dataset(table, label, guesses, Source(), candidates=candidates)
    if candidates or len(settled) < len(table.columns):
        guessed = [name for name in table.columns if name not in given]
        warn(report(data, columns=guessed), stacklevel=4)  # the line that called fit
    return label, data.kinds
