"""Weka's ARFF: attributes declared one to a line, then dense or sparse rows."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import islice

import pandas as pd

from explorer.errors import InputError
from explorer.locales import Message
from explorer.tables import cells, limits
from explorer.tables.column import Column
from explorer.tables.files.foreign import opening
from explorer.tables.table import Table, distinct_names, no_data_rows

BATCH_CELLS = 500_000
# A string may be a message, a name or a code, so its kind is left to be guessed.
_KINDS = {
    "numeric": "number",
    "real": "number",
    "integer": "number",
    "date": "ignore",
    "string": None,
}

_START = re.compile(rb"(?i)(?:%[^\r\n]*+\s*+)*+@(?:relation|attribute)\s")
_QUOTED = r"""'(?:[^'\\]|\\.)*+'|"(?:[^"\\]|\\.)*+\""""
_ATTRIBUTE = re.compile(rf"(?i)@attribute\s+({_QUOTED}|[^\s{{]+)\s*(\{{.*|[a-z]+)")
_UNTIL_COMMENT = re.compile(rf"""(?:(?<![^\s,{{])(?:{_QUOTED})|[^%]|(?<=[^\s'"}}])%)*+""")
_FIELD = re.compile(rf"\s*+((?:\d++\s++)?(?:{_QUOTED})(?=\s*+(?:,|$))|[^,]*+)\s*+(?:,|$)")
_WORD = re.compile(rf"{_QUOTED}|[^\s,]+")
_WEIGHT = re.compile(r"[,\s]\{\s*([\d.eE+-]+)\s*\}$")
_ESCAPE = re.compile(r"\\(u[0-9a-fA-F]{4}|.)")
_ESCAPED = {"n": "\n", "r": "\r", "t": "\t"}

Lines = Iterator[tuple[int, str]]


@dataclass(frozen=True)
class Attribute:
    name: str
    kind: str | None
    omitted: str  # the value that a sparse row leaves out
    values: tuple[str, ...] = ()  # that a nominal attribute lists


def is_arff(data: bytes) -> bool:
    return bool(_START.match(opening(data)))


def read_arff(text: str) -> Table:
    lines = _lines(text)
    attributes = _attributes(lines)
    frame = _frame(_rows(lines, attributes), len(attributes))
    names = [attribute.name for attribute in attributes]
    declared = [attribute.kind for attribute in attributes]
    target = _class_position(attributes)
    if target is not None:
        declared[target] = "class" if names[target].lower() == "class" else "usual class"
    possible = [attribute.values for attribute in attributes]
    if (frame[len(attributes)] != "1").any():
        names.append("weight")
        declared.append("weight")
        possible.append(())
    columns = {
        name: Column(cells.tidy(frame[j]), declared=declared[j], possible=possible[j])
        for j, name in enumerate(distinct_names(names))
    }
    return Table(columns, frame.index)


def _lines(text: str) -> Lines:
    """Yield each non-empty line, with its number and without its comment."""
    for number, line in enumerate(text.split("\n"), 1):
        if "%" in line and (uncommented := _UNTIL_COMMENT.match(line)):
            line = uncommented[0]
        if line.strip():
            yield number, line.strip()


def _attributes(lines: Lines) -> list[Attribute]:
    """Read the header, up to its @data line."""
    attributes: list[Attribute] = []
    for number, line in lines:
        if line.lower().startswith("@relation"):
            continue
        if line.lower() == "@data" and attributes:
            break
        attributes.append(_attribute(number, line, lines))
        limits.COLUMNS.check(len(attributes))
    return attributes


def _attribute(number: int, line: str, lines: Lines) -> Attribute:
    match = _ATTRIBUTE.match(line)
    if not match:
        raise _bad_attribute(number)
    name = _unquoted(match[1])
    declaration = match[2]
    if declaration.startswith("{"):
        values = [*map(_unquoted, _fields(_nominal_list(number, declaration, lines)))]
        return Attribute(name, "category", values[0], tuple(map(cells.tidy_one, values)))
    if declaration.lower() not in _KINDS:
        raise InputError(
            Message(
                "Line {line} gives “{name}” the type {type}, which is not read. "
                "Use numeric, string, date or a list of values in braces.",
                line=number,
                name=name,
                type=declaration,
            )
        )
    kind = _KINDS[declaration.lower()]
    return Attribute(name, kind, "0" if kind == "number" else "")


def _nominal_list(number: int, first: str, lines: Lines) -> str:
    """Return what stands between the braces, which may be several lines apart."""
    parts = [first]
    while not parts[-1].endswith("}"):
        _, line = next(lines, (number, "@"))
        if line.startswith("@"):
            raise _bad_attribute(number)
        parts.append(line)
    return " ".join(parts)[1:-1]


def _bad_attribute(number: int) -> InputError:
    return InputError(
        Message(
            "Line {line} does not declare an attribute. Write @attribute, a name and a type, "
            "and put @data above the rows.",
            line=number,
        )
    )


def _class_position(attributes: list[Attribute]) -> int | None:
    """Find the attribute that is named class, or else the last nominal one."""
    named = [j for j, attribute in enumerate(attributes) if attribute.name.lower() == "class"]
    nominal = [j for j, attribute in enumerate(attributes) if attribute.kind == "category"]
    return max(named or nominal, default=None)


def _rows(lines: Lines, attributes: list[Attribute]) -> Iterator[list[str]]:
    """Yield each row's values, and then its weight."""
    omitted = [attribute.omitted for attribute in attributes]
    for number, line in lines:
        weight = "1"
        if line.endswith("}") and (weighted := _WEIGHT.search(line)):
            weight = weighted[1]
            line = line[: weighted.start()].rstrip(", \t")
        if line.startswith("{"):
            yield [*_sparse(number, line, omitted), weight]
        else:
            yield [*_dense(number, line, len(attributes)), weight]


def _dense(number: int, line: str, width: int) -> list[str]:
    values = _fields(line)
    if len(values) != width:
        words = _WORD.findall(line)  # Weka also parts values by spaces, and skips a spare comma
        if len(words) != width:
            raise InputError(
                Message(
                    "Line {line} has {found} values, but there are {wanted} attributes. Write ? "
                    "for a missing value, and put quotes around one that contains a comma.",
                    line=number,
                    found=len(values) if "," in line else len(words),
                    wanted=width,
                )
            )
        values = words
    if "'" not in line and '"' not in line:
        return values
    if any(_is_left_open(value) for value in values):
        raise InputError(
            Message("Line {line} opens a quote that is not closed. Close it.", line=number)
        )
    return [_unquoted(value) for value in values]


def _sparse(number: int, line: str, omitted: list[str]) -> list[str]:
    row = omitted.copy()
    if not line.endswith("}"):
        raise _bad_sparse_row(number, len(row))
    for entry in filter(str.strip, _fields(line[1:-1])):
        pair = re.fullmatch(r"\s*([0-9]{1,9})\s+(\S.*)", entry)
        if not pair or int(pair[1]) >= len(row) or _is_left_open(pair[2]):
            raise _bad_sparse_row(number, len(row))
        row[int(pair[1])] = _unquoted(pair[2])
    return row


def _bad_sparse_row(number: int, width: int) -> InputError:
    return InputError(
        Message(
            "Line {line} is not a whole sparse row. Between braces, give each value after its "
            "attribute's number, from 0 to {last}.",
            line=number,
            last=width - 1,
        )
    )


def _fields(text: str) -> list[str]:
    """Split at the commas that stand outside quotes."""
    if "'" not in text and '"' not in text:
        return text.split(",")
    return _FIELD.findall(text + ",")[:-1]  # the pattern also matches the empty end


def _is_left_open(field: str) -> bool:
    return field.startswith(("'", '"')) and field.count(field[0]) == 1


def _unquoted(field: str) -> str:
    field = field.strip()
    if len(field) < 2 or field[0] not in "'\"" or field[-1] != field[0]:
        return field
    return _ESCAPE.sub(_unescaped, field[1:-1])


def _unescaped(escape: re.Match[str]) -> str:
    code = escape[1]
    if len(code) == 1:
        return _ESCAPED.get(code, code)
    return chr(int(code[1:], 16)).encode(errors="replace").decode()  # half a pair is no letter


def _frame(rows: Iterator[list[str]], width: int) -> pd.DataFrame:
    """Gather the rows in batches, since a few sparse lines may unfold past the limits."""
    batches = []
    count = 0
    while batch := list(islice(rows, BATCH_CELLS // (width + 1))):
        count += len(batch)
        limits.check_shape(count, width)
        batches.append(pd.DataFrame(batch, dtype="str"))
    if not batches:
        raise no_data_rows()
    return pd.concat(batches, ignore_index=True)
