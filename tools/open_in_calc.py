"""Open saved tables and predictions in LibreOffice, in English and in German: `make calc`."""

import shutil
import subprocess
import sys
from pathlib import Path
from tempfile import TemporaryDirectory

from python_calamine import CalamineWorkbook

from explorer.lesson.opening import read_dataset
from explorer.tables.files.records import FileFormat
from explorer.tables.files.saved_formats import table_format
from explorer.tables.files.writing import to_csv

# The separator, the decimal mark, and LibreOffice's number for the locale.
LOCALES = {"English": (",", ".", 1033), "German": (";", ",", 1031)}
ROWS = [
    ["change", "phone", "Größe", "kind"],
    ["-39.5", "+49 170 1234500", "big", "a"],
    ["1.125", "=1+1", "big", "a"],
    ["2.25", "none", "small", "b"],
    ["-0.5", "none", "small", "b"],
]
SHOWN = [
    [-39.5, "'+49 170 1234500", "big", "a"],
    [1.125, "'=1+1", "big", "a"],
    [2.25, "none", "small", "b"],
    [-0.5, "none", "small", "b"],
]
# From the size alone at α = 1, each row's own class has 3/4 against 1/4.
ANSWERS = [["a", 0.75, 0.25]] * 2 + [["b", 0.25, 0.75]] * 2


def opened(path: Path, separator: str, locale: int) -> list[list[object]]:
    """Return the rows under the header, with the types that LibreOffice gives their cells."""
    profile = f"-env:UserInstallation={(path.parent / 'profile').as_uri()}"
    options = f"--infilter=CSV:{ord(separator)},34,76,1,,{locale}"  # quotes, UTF-8, from line 1
    command = ["soffice", profile, "--headless", options, "--convert-to", "xlsx", path.name]
    subprocess.run(command, cwd=path.parent, check=True, capture_output=True)
    book = CalamineWorkbook.from_path(path.with_suffix(".xlsx"))
    return [
        list(row) for row in book.get_sheet_by_index(0, load_merged_cells=False).to_python()[1:]
    ]


def faults(folder: Path, separator: str, decimal: str, locale: int) -> list[str]:
    source, saved, predicted = (folder / f"{name}.csv" for name in ("source", "saved", "predicted"))
    text = "".join(separator.join(row).replace(".", decimal) + "\n" for row in ROWS)
    source.write_text(text, encoding="utf-8")
    data = read_dataset(source.name, source.read_bytes(), FileFormat())
    saved.write_bytes(to_csv(data.table, table_format(data)).encode())
    flags = ["--target", "kind", "--kind", "change=ignore", "--kind", "phone=ignore"]
    files = [str(source), "--predict", str(source), "--output", str(predicted)]
    command = [sys.executable, "-m", "explorer", *files, *flags]
    subprocess.run(command, check=True, capture_output=True)
    answered = [[*row, *answer] for row, answer in zip(SHOWN, ANSWERS, strict=True)]
    return [
        f"{path.name} opens as {found}"
        for path, expected in [(saved, SHOWN), (predicted, answered)]
        if (found := opened(path, separator, locale)) != expected
    ]


def main() -> None:
    if not shutil.which("soffice"):
        sys.exit("soffice is not on the PATH. Install LibreOffice Calc.")
    failed = False
    with TemporaryDirectory() as folder:
        for name, marks in LOCALES.items():
            found = faults(Path(folder), *marks)
            print(f"{name}: {'; '.join(found) or 'every cell is right'}")
            failed |= bool(found)
    sys.exit(failed)


if __name__ == "__main__":
    main()
