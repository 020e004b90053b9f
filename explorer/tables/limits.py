"""The size limits on tables and files. docs/data.md states the same figures."""

from dataclasses import dataclass
from typing import cast

from explorer.errors import InputError
from explorer.locales import Message

MB = 2**20


@dataclass(frozen=True)
class Limit:
    message: Message  # names the limit as {most}

    @property
    def most(self) -> int:
        return cast(int, self.message.values["most"])

    def check(self, amount: float) -> None:
        if amount > self.most:
            raise InputError(self.message)


MEGABYTES = Limit(Message("The file is over {most:,} MB. Keep fewer rows or columns.", most=500))
UNPACKED_MEGABYTES = Limit(
    Message("The workbook unpacks to over {most:,} MB. Save the sheet as CSV.", most=300)
)
ROWS = Limit(Message("The table has over {most:,} rows. Keep a sample of them.", most=2_000_000))
COLUMNS = Limit(Message("The table has over {most:,} columns. Keep those you need.", most=2_000))
CELLS = Limit(
    Message("The table has over {most:,} cells. Keep fewer rows or columns.", most=50_000_000)
)
# So many cells are read even if under a hundredth of them are written in the workbook.
SPARSE_CELLS = 10_000_000
SPARSE_SHEETS = Limit(
    Message(
        "The sheets span over {most:,} cells, nearly all empty. Copy the table to a new workbook.",
        most=SPARSE_CELLS,
    )
)
CLASSES = 200
VALUES = 50_000


def check_shape(rows: int, columns: int) -> None:
    ROWS.check(rows)
    COLUMNS.check(columns)
    CELLS.check(rows * columns)
