"""A file of rows to predict. It gets the training table's steps, and a check-up of its own."""

from dataclasses import dataclass, field
from uuid import uuid4

from explorer.locales import Message
from explorer.tables.dataset import CHOSEN, Dataset, Source
from explorer.tables.files.reading import Reading
from explorer.tables.issues import SIDEWAYS, DataIssue, issues
from explorer.tables.kinds import Guess
from explorer.tables.matching import in_training_units, with_training_words
from explorer.tables.steps import MendLayout
from explorer.tables.table import Table

FILE_TOKEN = "file-"
# Issues of how a model reads a column, which the training table has settled.
SETTLED_IN_TRAINING = ("merged ", "apart ", "count ")


@dataclass(frozen=True, eq=False)
class FileToPredict:
    name: str
    reading: Reading
    cured: tuple[str, ...] = ()  # keys of its issues, in the order in which they were cured
    dismissed: tuple[str, ...] = ()
    token: str = field(default_factory=lambda: FILE_TOKEN + uuid4().hex)


@dataclass(frozen=True, eq=False)
class NewRows:
    table: Table  # in the training table's terms. A row's label is its position in the reading
    notes: list[Message]
    issues: list[DataIssue]


def prepared(file: FileToPredict, training: Dataset) -> NewRows:
    table, notes = file.reading.table, []
    for step in training.steps:
        if isinstance(step, MendLayout) and (found_too := step.issue_in(table)):
            notes.append(Message("As in the training table: {cure}.", cure=found_too.cure))
            table = found_too.mended
    rows = _read_as(training, table)
    dismissed = (*file.dismissed, SIDEWAYS)  # its download has one row for each row given
    for key in file.cured:
        for issue in issues(rows, dismissed):
            if issue.key == key and issue.cured:
                rows = _read_as(training, issue.cured().table)
                break
    found = issues(rows, dismissed)
    open_issues = [issue for issue in found if not issue.key.startswith(SETTLED_IN_TRAINING)]
    table, units = in_training_units(training, rows.table)
    return NewRows(table, [*units, *notes], open_issues)


def _read_as(training: Dataset, table: Table) -> Dataset:
    table = with_training_words(training, table)
    unused = Guess("ignore", CHOSEN)
    guesses = {
        name: training.guesses[name] if name in training.table.columns else unused
        for name in table.columns
    }
    return Dataset(table, training.target, guesses, Source())
