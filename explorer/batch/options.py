"""The flags that say how a file is read. They have the names of `read_table`'s arguments."""

import json
import shlex
from argparse import ArgumentParser, ArgumentTypeError, Namespace
from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

from explorer.errors import InputError
from explorer.locales import Message

Arguments = dict[str, Any]
TEXTS = ("sheet", "encoding", "separator", "decimal")
SWITCHES = ("header", "keep_columns", "keep_units", "transpose")
LINES = ("header_line", "last_line")
NAMES = (*TEXTS, *SWITCHES, *LINES, "keep_lines")


def add_arguments(parser: ArgumentParser) -> None:
    group = parser.add_argument_group("to say how a table is read")
    group.add_argument("--encoding", metavar="NAME", help="of FILE and NEW; default: a guess")
    group.add_argument("--sheet", metavar="NAME", help="of FILE and NEW, whichever has it")
    for flag, file in [("--read", "FILE"), ("--read-new", "NEW")]:
        names = ", ".join(NAMES) if file == "FILE" else "as for --read"
        more: Arguments = {"action": "append", "default": [], "metavar": "NAME=VALUE"}
        group.add_argument(flag, type=_argument, help=f"for {file} alone: {names}", **more)


def _argument(text: str) -> tuple[str, object]:
    """Parse one NAME=VALUE of --read or --read-new."""
    name, _, value = text.partition("=")
    if name in TEXTS:
        return name, value.replace("\\t", "\t") if name == "separator" else value
    if name in SWITCHES and value.lower() in ("true", "false"):
        return name, value.lower() == "true"
    if name in LINES and value.isdecimal():
        return name, int(value)
    if name == "keep_lines" and all(map(str.isdecimal, value.split(","))):
        return name, tuple(map(int, value.split(",")))
    raise ArgumentTypeError(
        f"write NAME=VALUE, as in header_line=3, keep_lines=8,9 or transpose=true. "
        f"The names are {', '.join(NAMES)}"
    )


@dataclass(frozen=True)
class FileOptions:
    encoding: str | None
    sheet: str | None
    of_file: Arguments
    of_new: Arguments

    @staticmethod
    def of(args: Namespace) -> "FileOptions":
        return FileOptions(args.encoding, args.sheet, dict(args.read), dict(args.read_new))

    def for_files(self, *contents: bytes) -> list[Arguments]:
        """Return the arguments with which to read FILE and, if it is given, NEW."""
        from explorer.tables.files.workbooks import is_workbook, sheet_names

        is_book_by_file = [is_workbook(content) for content in contents]
        if self.sheet is not None and not any(is_book_by_file):
            raise InputError(Message("--sheet is for a workbook, and no file here is one."))
        has_sheet = [
            is_book and self.sheet is not None and self.sheet in sheet_names(content)
            for content, is_book in zip(contents, is_book_by_file, strict=True)
        ]
        # If no workbook has the sheet, ask them all for it: the error lists their sheets.
        sheets = [
            self.sheet if has else None
            for has in (has_sheet if any(has_sheet) else is_book_by_file)
        ]
        each = zip(sheets, [self.of_file, self.of_new], strict=False)
        return [{"encoding": self.encoding, "sheet": sheet, **alone} for sheet, alone in each]


def as_flags(arguments: Mapping[str, Any], read_flag: str) -> str:
    """Write a finding's arguments as command-line flags."""
    flags = []
    for name, value in arguments.items():
        if name in ("kinds", "weight"):
            kinds = value if name == "kinds" else {value: "weight"}
            flags += [f"--kind {shlex.quote(f'{column}={kind}')}" for column, kind in kinds.items()]
        elif name == "target":
            flags.append("--target COLUMN")
        else:
            flags.append(f"{read_flag} {name}={_value(value)}")
    return " ".join(flags)


def _value(value: object) -> str:
    if value is ...:
        return "…"
    if isinstance(value, list):
        return ",".join(map(str, value))
    return shlex.quote(value) if isinstance(value, str) else json.dumps(value)
