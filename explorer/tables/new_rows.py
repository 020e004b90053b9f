"""Prepare a file of rows to predict: apply the training table's edits, and report on it."""

from dataclasses import dataclass, field, replace
from uuid import uuid4

from explorer.locales import Message
from explorer.tables.dataset import Dataset, Source
from explorer.tables.files.reading import Reading, read
from explorer.tables.files.records import FileFormat
from explorer.tables.findings import Finding, merged
from explorer.tables.kinds import CHOSEN, Guess
from explorer.tables.matching import (
    in_training_units,
    with_training_logarithms,
    with_training_words,
    without_training_units,
)
from explorer.tables.report import cell_findings, standing
from explorer.tables.table import Table

FILE_TOKEN = "file-"
# Whether its cells lose their units depends on how the training table reads each column.
TO_PREDICT = FileFormat(keep_units=True)
SETTLED_IN_TRAINING = ("merged", "apart")


@dataclass(frozen=True, eq=False)
class FileToPredict:
    name: str
    reading: Reading
    fixed: tuple[str, ...] = ()  # keys of its findings, in the order in which they were fixed
    dismissed: tuple[str, ...] = ()
    token: str = field(default_factory=lambda: FILE_TOKEN + uuid4().hex)


@dataclass(frozen=True, eq=False)
class NewRows:
    table: Table  # in the training table's terms. A row's label is its position in the reading
    notes: list[Message]
    report: list[Finding]


def decimal_mark(training: Dataset) -> str | None:
    reading = training.source.reading
    return reading.file_format.decimal if reading else None


def read_to_predict(content: bytes, asked: FileFormat, usual_mark: str | None) -> Reading:
    """Read a file to predict. If 1.150 is ambiguous, follow the training file's decimal comma."""
    reading = read(content, asked)
    is_in_doubt = any(finding.topic == "ambiguous" for finding in reading.report)
    if is_in_doubt and usual_mark == "," != reading.file_format.decimal:
        return read(content, replace(asked, decimal=usual_mark))
    return reading


def prepared(file: FileToPredict, training: Dataset) -> NewRows:
    """Match a file to the training table, apply the user's fixes, and list what is left."""
    table, units = without_training_units(
        training, with_training_words(training, file.reading.table)
    )
    unused = Guess("ignore", CHOSEN)
    known = training.table.columns
    guesses = {name: training.guesses[name] if name in known else unused for name in table.columns}
    rows = Dataset(table, training.target, guesses, Source())
    for key in file.fixed:
        for finding in _cell_findings(rows, file.dismissed):
            if finding.key == key and finding.change:
                rows = finding.change(rows)
    of_file = standing([*file.reading.report, *units], file.dismissed)
    numbers, as_read = file.reading.row_numbers[rows.table.index], file.reading.table.columns
    table, lacking = with_training_logarithms(training, rows.table, as_read, numbers)
    table, notes = in_training_units(training, table, numbers)
    return NewRows(
        table, [*lacking, *notes], merged([*of_file, *_cell_findings(rows, file.dismissed)])
    )


def _cell_findings(rows: Dataset, dismissed: tuple[str, ...]) -> list[Finding]:
    found = (f for name in rows.table.columns for f in cell_findings(rows, name, dismissed))
    return [f for f in standing(found, dismissed) if f.topic not in SETTLED_IN_TRAINING]
