"""The arguments of --predict and --mark, and where their results and errors go.

Every start of the app imports this module, so it loads nothing slow until it is run.
"""

import errno
import os
import secrets
import shutil
import sys
from argparse import ArgumentParser, Namespace
from collections.abc import Callable, Iterator
from pathlib import Path

from explorer.batch.options import FileOptions
from explorer.errors import InputError
from explorer.locales import Message
from explorer.models.core.options import MODEL_NAMES

NOT_CSV = (".xlsx", ".xlsm", ".xls", ".ods", ".parquet", ".json", ".arff", ".tsv", ".gz", ".zip")
OPEN_STREAMS = ("/dev/stdout", "/dev/stderr", "/dev/fd/", "/proc/")  # which may lead to a file


def add_arguments(parser: ArgumentParser) -> None:
    group = parser.add_argument_group("to predict with no browser, having learnt from FILE")
    group.add_argument("--predict", type=Path, metavar="NEW", help="a table of rows to predict")
    group.add_argument(
        "--target", metavar="COLUMN", help="the class column; default: the lesson's, or a guess"
    )
    group.add_argument(
        "--kind",
        action="append",
        default=[],
        metavar="COLUMN=KIND",
        help="a column's kind; default: the lesson's, or a guess",
    )
    group.add_argument("--model", choices=MODEL_NAMES, help="default: the lesson's, or naive_bayes")
    group.add_argument(
        "--reasons",
        action="store_true",
        help="add the three factors that counted most for each row",
    )
    group = parser.add_argument_group("to mark a class with no browser, where FILE is the course")
    group.add_argument(
        "--mark",
        type=Path,
        metavar="ZIP_OR_FOLDER",
        help="the students' hand-ins: a zip from Moodle or Canvas, or a folder. Writes a row of "
        "marks and mistakes for each, and names the files left out on standard error",
    )
    group = parser.add_argument_group("with --predict or --mark")
    group.add_argument(
        "--output", type=Path, metavar="OUT", help="the CSV file to write; default: standard output"
    )


def is_asked_for(args: Namespace) -> bool:
    """Return whether any flag asks for predictions or marks, and not for the app."""
    return _has_prediction_flags(args) or args.mark is not None or args.output is not None


def _has_prediction_flags(args: Namespace) -> bool:
    has_lists = bool(args.kind or args.read_new or args.reasons)
    return has_lists or any(value is not None for value in (args.predict, args.target, args.model))


def run(parser: ArgumentParser, args: Namespace) -> None:
    """Predict a file or mark a class, and write the results. On bad input, exit with status 2."""
    _check_flags(parser, args)

    def tell(remark: str) -> None:
        print(f"{parser.prog}: {remark}", file=sys.stderr)

    try:
        if args.output:
            _check_output(args.output, [args.file, args.mark or args.predict])
        pieces, summary = _marked(args, tell) if args.mark else _predicted(args, tell)
        if args.output:
            _save(pieces, args.output)
        else:
            _print(pieces)
        tell(summary)
    except InputError as error:
        parser.exit(2, f"{parser.prog}: {error}\n")
    except KeyboardInterrupt:
        parser.exit(130)


def _check_flags(parser: ArgumentParser, args: Namespace) -> None:
    if args.mark is not None:
        if _has_prediction_flags(args) or args.encoding or args.sheet or args.read:
            parser.error("--mark takes only a course and --output: COURSE --mark ZIP_OR_FOLDER")
        if args.file is None:
            parser.error("name the course file: COURSE --mark ZIP_OR_FOLDER")
    elif not _has_prediction_flags(args):
        parser.error("--output must go with --predict NEW or --mark ZIP_OR_FOLDER")
    elif args.predict is None:
        parser.error("--target, --kind, --model, --reasons and --read-new go with --predict NEW")
    elif args.file is None:
        parser.error("name the table or lesson file to learn from: FILE --predict NEW")


def _predicted(args: Namespace, tell: Callable[[str], None]) -> tuple[Iterator[str], str]:
    from explorer.batch.predicting import Request, predicted_file

    kinds = dict(text.rpartition("=")[::2] for text in args.kind)
    model, reading = MODEL_NAMES.get(args.model), FileOptions.of(args)
    request = Request(args.file, args.predict, args.target, kinds, model, reading, args.reasons)
    return predicted_file(request, tell)


def _marked(args: Namespace, tell: Callable[[str], None]) -> tuple[Iterator[str], str]:
    from explorer.batch.marking import marked_files

    return marked_files(args.file, args.mark, tell)


def _check_output(path: Path, inputs: list[Path]) -> None:
    """Refuse an output path that is one of the inputs, or whose suffix is not for CSV."""
    if os.path.realpath(path) in map(os.path.realpath, inputs):
        raise InputError(
            Message("“{path}” is one of the files to read. Give --output another.", path=str(path))
        )
    if path.suffix.lower() in NOT_CSV:
        raise InputError(
            Message(
                "The output is CSV, which Excel opens. Name the output “{name}”.",
                name=path.with_suffix(".csv").name,
            )
        )


def _save(pieces: Iterator[str], path: Path) -> None:
    """Write the CSV to a file, or append them to a stream such as a pipe."""
    try:
        is_stream = str(path).startswith(OPEN_STREAMS) or (path.exists() and not path.is_file())
        if is_stream:
            with path.open("a", encoding="utf-8", newline="") as file:
                file.writelines(pieces)
        else:
            _replace(pieces, Path(os.path.realpath(path)))
    except OSError as error:
        raise InputError(
            Message(
                "“{path}” cannot be written ({reason}). "
                "Check its folder and the free space, and close any program that has it open.",
                path=str(path),
                reason=error.strerror,
            )
        ) from error


def _replace(pieces: Iterator[str], path: Path) -> None:
    """Replace a file atomically, so that a failure leaves it as it was."""
    if path.exists() and not os.access(path, os.W_OK):  # which a rename would not notice
        raise PermissionError(errno.EACCES, os.strerror(errno.EACCES))
    temporary = path.with_name(f".output-{secrets.token_hex(4)}.tmp")
    try:
        with temporary.open("x", encoding="utf-8", newline="") as file:
            if path.exists():
                shutil.copymode(path, temporary)
            file.writelines(pieces)
            file.flush()
            os.fsync(file.fileno())
        temporary.replace(path)
    finally:
        temporary.unlink(missing_ok=True)


def _print(pieces: Iterator[str]) -> None:
    """Write the CSV to standard output, without the byte order mark that Excel needs."""
    header = next(pieces).removeprefix("\ufeff")
    try:
        with open(sys.stdout.fileno(), "w", encoding="utf-8", newline="", closefd=False) as output:
            output.write(header)
            output.writelines(pieces)
    except BrokenPipeError:  # the reader, such as head, has had enough
        sys.exit(1)
    except OSError as error:
        raise InputError(
            Message(
                "Standard output cannot be written ({reason}), so the CSV is incomplete. "
                "Check the free space where it goes.",
                reason=error.strerror,
            )
        ) from error
