"""Do what the page's Predict does. The report names a flag in place of each button."""

from collections.abc import Callable, Iterable, Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass, replace
from functools import partial
from pathlib import Path

from explorer.batch.options import FileOptions, as_flags
from explorer.errors import InputError, not_a_choice
from explorer.figures import numbers
from explorer.lesson import Lesson
from explorer.lesson.opening import read_dataset
from explorer.locales import Message
from explorer.models.classifiers.choice import MODELS, chosen_model
from explorer.models.core.options import ModelKey
from explorer.models.evaluation.predictions import Deciding, Predictions, predict
from explorer.storage import lessons
from explorer.tables.files.reading import file_bytes
from explorer.tables.files.records import FileFormat
from explorer.tables.files.saved_formats import predictions_format
from explorer.tables.files.writing import apostrophe_note, csv_pieces
from explorer.tables.findings import Finding, in_words
from explorer.tables.frames import misnamed
from explorer.tables.kinds import KINDS
from explorer.tables.new_rows import (
    TO_PREDICT,
    FileToPredict,
    decimal_mark,
    prepared,
    read_to_predict,
)
from explorer.tables.report import report

Tell = Callable[[str], None]
MOST_NOTES = 10  # of the model's


@dataclass(frozen=True)
class Request:
    train: Path
    new: Path
    target: str | None
    kinds: Mapping[str, str]
    model: ModelKey | None
    reading: FileOptions


def predicted_file(asked: Request, tell: Tell) -> tuple[Iterator[str], str]:
    """Learn from a table or a lesson file. Return the predictions as CSV, and a summary."""
    train_content, new_content = file_bytes(asked.train), file_bytes(asked.new)
    of_training, of_rows = asked.reading.for_files(train_content, new_content)
    with _about(asked.train, tell) as of_train:
        lesson, findings = _lesson(
            asked, train_content, FileFormat().changed(of_training), of_train
        )
        _tell_of(findings, "--read", of_train)
        options = replace(lesson.options, model=asked.model or lesson.options.model)
        model = chosen_model(lesson.data, options)
        reported = {name for finding in findings for name in finding.columns}
        notes = [note for note in model.notes if note.values.get("name") not in reported]
        for note in notes[:MOST_NOTES]:
            of_train(note)
        deciding = _deciding(lesson, model.classes, of_train)
    with _about(asked.new, tell) as of_new:
        reading = read_to_predict(
            new_content, TO_PREDICT.changed(of_rows), decimal_mark(lesson.data)
        )
        rows = prepared(FileToPredict(asked.new.name, reading), lesson.data)
        _tell_of(rows.report, "--read-new", of_new)
        places = reading.written_positions()[rows.table.index]
        found = predict(model, rows.table, reading.as_written(), places, "prediction", deciding)
        alike = misnamed(rows.table, model.features, known=lesson.data.table.columns)
        for note in [*rows.notes, *found.notes, *alike]:
            of_new(note)
    if apostrophes := apostrophe_note(found.table):
        tell(apostrophes)
    csv_format = predictions_format(found.table, found.given, lesson.data, reading)
    return csv_pieces(found.table, csv_format), _summary(found, model.target, options.model)


def _tell_of(findings: Iterable[Finding], read_flag: str, tell: Tell) -> None:
    for finding in findings:
        tell(in_words(finding, partial(as_flags, read_flag=read_flag)))


@contextmanager
def _about(path: Path, tell: Tell) -> Iterator[Tell]:
    """Put a file's name before each remark and error, since there are two files."""
    named = partial(Message, "{file}: {remark}", file=path.name)
    try:
        yield lambda remark: tell(named(remark=remark))
    except InputError as error:
        raise InputError(named(remark=error.message)) from error


def _lesson(
    asked: Request, content: bytes, file_format: FileFormat, tell: Tell
) -> tuple[Lesson, list[Finding]]:
    """Open a table as an upload does, or a lesson file, whose doubts were settled in the app."""
    is_saved = lessons.is_lesson_file(content)
    if is_saved:
        lesson = _saved_lesson(content, tell)
    else:
        lesson = Lesson().with_own(read_dataset(asked.train.name, content, file_format))
    table = lesson.data.table
    if asked.target is not None:
        lesson = lesson.with_role(table.name_of(asked.target), "class")
    for name, kind in asked.kinds.items():
        if kind not in KINDS:
            raise not_a_choice("--kind", kind, tuple(KINDS))
        lesson = lesson.with_role(table.name_of(name), kind)
    given = set(map(table.name_of, asked.kinds))
    guessed = [] if is_saved else [name for name in table.columns if name not in given]
    return lesson, report(lesson.data, lesson.checkup.dismissed, guessed)


def _saved_lesson(content: bytes, tell: Tell) -> Lesson:
    opened = lessons.from_file(content)
    if opened.withheld:
        raise InputError(
            Message("This lesson does not hold its table. Save it again, with the table open.")
        )
    if opened.lesson.given.on:
        tell(Message("The lesson's table is used, and not its given probabilities."))
    return opened.lesson


def _deciding(lesson: Lesson, classes: tuple[str, ...], tell: Tell) -> Deciding | None:
    if losses := lesson.losses_for(classes):
        return Deciding(losses, "decision")
    if lesson.losses and lesson.losses.is_about(classes):
        tell(Message("The lesson's losses are unfinished, so no decisions are written."))
    return None


def _summary(found: Predictions, target: str, key: ModelKey) -> str:
    summary = Message(
        "{model} predicted “{target}”. Rows: {count:,}.",
        model=MODELS[key],
        target=target,
        count=len(found.places),
    )
    right, known = found.score
    if not known:
        return summary
    score = Message(
        "Right on {right:,} of the {known:,} rows that came with a class ({share}).",
        right=right,
        known=known,
        share=numbers.percent(right / known),
    )
    return f"{summary} {score}"
