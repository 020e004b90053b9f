"""Train on one file and predict another, as the Evaluate page does, with remarks as text."""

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
from explorer.models.classifiers.choice import MODELS, choosing, chosen_model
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

Tell = Callable[[str], None]  # prints one remark for the user
MOST_NOTES = 10  # how many of the model's notes are printed


@dataclass(frozen=True)
class Request:
    train: Path
    new: Path
    target: str | None
    kinds: Mapping[str, str]
    model: ModelKey | None
    reading: FileOptions
    with_reasons: bool = False


def predicted_file(request: Request, tell: Tell) -> tuple[Iterator[str], str]:
    """Learn from a table or a lesson file. Return the predictions as CSV, and a summary."""
    train_content, new_content = file_bytes(request.train), file_bytes(request.new)
    train_arguments, new_arguments = request.reading.for_files(train_content, new_content)
    with _prefixed_with(request.train, tell) as tell_train:
        lesson, findings = _lesson(
            request, train_content, FileFormat().changed(train_arguments), tell_train
        )
        _report_findings(findings, "--read", tell_train)
        options = lesson.options
        if request.model == "weighted":  # which cannot learn at α = 0
            options = choosing(options, "weighted")
        options = replace(options, model=request.model or options.model)
        model = chosen_model(lesson.data, options)
        reported = {name for finding in findings for name in finding.columns}
        notes = [note for note in model.notes if note.values.get("name") not in reported]
        for note in notes[:MOST_NOTES]:
            tell_train(note)
        deciding = _deciding(lesson, model.classes, tell_train)
    with _prefixed_with(request.new, tell) as tell_new:
        reading = read_to_predict(
            new_content, TO_PREDICT.changed(new_arguments), decimal_mark(lesson.data)
        )
        rows = prepared(FileToPredict(request.new.name, reading), lesson.data)
        _report_findings(rows.report, "--read-new", tell_new)
        places = reading.written_positions()[rows.table.index]
        reason = "reason" if request.with_reasons else None
        predictions = predict(
            model, rows.table, reading.as_written(), places, "prediction", deciding, reason
        )
        misnamed_notes = misnamed(rows.table, model.features, known=lesson.data.table.columns)
        for note in [*rows.notes, *predictions.notes, *misnamed_notes]:
            tell_new(note)
    if apostrophes := apostrophe_note(predictions.table):
        tell(apostrophes)
    csv_format = predictions_format(predictions.table, predictions.given, lesson.data, reading)
    return csv_pieces(predictions.table, csv_format), _summary(
        predictions, model.target, options.model
    )


def _report_findings(findings: Iterable[Finding], read_flag: str, tell: Tell) -> None:
    for finding in findings:
        tell(in_words(finding, partial(as_flags, read_flag=read_flag)))


@contextmanager
def _prefixed_with(path: Path, tell: Tell) -> Iterator[Tell]:
    """Put a file's name before each remark and error, since there are two files."""
    named = partial(Message, "{file}: {remark}", file=path.name)
    try:
        yield lambda remark: tell(named(remark=remark))
    except InputError as error:
        raise InputError(named(remark=error.message)) from error


def _lesson(
    request: Request, content: bytes, file_format: FileFormat, tell: Tell
) -> tuple[Lesson, list[Finding]]:
    """Open the training table or lesson file, and list its findings.

    A lesson's column kinds were settled in the app, so they are not questioned again.
    """
    is_saved = lessons.is_lesson_file(content)
    if is_saved:
        lesson = _saved_lesson(content, tell)
    else:
        lesson = Lesson().with_own(read_dataset(request.train.name, content, file_format))
    table = lesson.data.table
    if request.target is not None:
        lesson = lesson.with_role(table.name_of(request.target), "class")
    for name, kind in request.kinds.items():
        if kind not in KINDS:
            raise not_a_choice("--kind", kind, tuple(KINDS))
        lesson = lesson.with_role(table.name_of(name), kind)
    given = set(map(table.name_of, request.kinds))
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
    """Return the lesson's losses for choosing an action in each row, if they are complete."""
    if losses := lesson.losses_for(classes):
        return Deciding(losses, "decision")
    if lesson.losses and lesson.losses.is_about(classes):
        tell(Message("The lesson's losses are unfinished, so no decisions are written."))
    return None


def _summary(predictions: Predictions, target: str, key: ModelKey) -> str:
    summary = Message(
        "{model} predicted “{target}”. Rows: {count:,}.",
        model=MODELS[key],
        target=target,
        count=len(predictions.places),
    )
    right, known = predictions.score
    if not known:
        return summary
    score = Message(
        "Right on {right:,} of the {known:,} rows that came with a class ({share}).",
        right=right,
        known=known,
        share=numbers.percent(right / known),
    )
    return f"{summary} {score}"
