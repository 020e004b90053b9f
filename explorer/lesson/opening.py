"""Make a dataset of a file."""

from contextlib import suppress

from explorer.errors import InputError
from explorer.models.classifiers.naive_bayes import fitted
from explorer.models.core.options import Options
from explorer.tables.dataset import Dataset, Source
from explorer.tables.edits import as_typed
from explorer.tables.files.reading import read
from explorer.tables.files.records import FileFormat
from explorer.tables.progress import Progress, silently

# Roughly the shares of a large file's wait that are over after each step.
READ, GUESSED = 0.5, 0.8


def read_dataset(
    name: str | None, content: bytes, file_format: FileFormat, progress: Progress = silently
) -> Dataset:
    """Read a file, or a paste if it has no name, and parse its columns.

    A worker then sends them back parsed.
    """
    reading = read(content, file_format, lambda share: progress(share * READ))
    data = Dataset.guessed(reading.table, Source(None, name, reading))
    if name is None:
        data = as_typed(data)
    progress(GUESSED)
    with suppress(InputError):  # the page says why it cannot be fitted
        fitted(data, Options())
    return data
