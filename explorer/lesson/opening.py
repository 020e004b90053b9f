"""Make a dataset of a file."""

from contextlib import suppress

from explorer.errors import InputError
from explorer.models.classifiers.naive_bayes import fitted
from explorer.models.core.options import Options
from explorer.tables.dataset import Dataset, Source
from explorer.tables.files.reading import read
from explorer.tables.files.records import FileFormat


def read_dataset(name: str | None, content: bytes, file_format: FileFormat) -> Dataset:
    """Read a file and parse its columns, so that a worker sends them back parsed."""
    reading = read(content, file_format)
    data = Dataset.guessed(reading.table, Source(None, name, reading))
    with suppress(InputError):  # the page says why it cannot be fitted
        fitted(data, Options())
    return data
