"""Do what the page's Predict does. There is no button to press, so each doubt is told instead."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import replace
from functools import partial
from pathlib import Path

from explorer.errors import InputError
from explorer.figures import numbers
from explorer.lesson import Lesson
from explorer.lesson.opening import read_dataset
from explorer.locales import Message
from explorer.models.classifiers.choice import MODELS, chosen_model
from explorer.models.classifiers.pitfalls import pitfalls
from explorer.models.core.options import ModelKey
from explorer.models.evaluation.predictions import Deciding, Predictions, predict
from explorer.storage import lessons
from explorer.tables.counts import count_issues
from explorer.tables.dataset import Dataset
from explorer.tables.files.layout_issues import LAYOUT_CHECKS
from explorer.tables.files.reading import Reading, file_bytes, notes_left_out, read
from explorer.tables.files.records import FileFormat
from explorer.tables.frames import misnamed
from explorer.tables.issues import DataIssue, issues
from explorer.tables.new_rows import FileToPredict, NewRows, prepared
from explorer.tables.steps import MendLayout, take
from explorer.tables.table import Table, some

Tell = Callable[[str], None]
MOST_DOUBTS = 10  # that are told of each file
CUTTING = ("cuts", "tan", "aode")  # models that need no column to be bell-shaped


def predicted_file(
    train: Path, new: Path, target: str | None, key: ModelKey | None, tell: Tell
) -> tuple[Table, str]:
    """Learn from a table or a lesson file. Return the new rows' predictions, and a summary."""
    train_content, new_content = file_bytes(train), file_bytes(new)
    with _about(train, tell) as of_train:
        if lessons.is_lesson_file(train_content):
            lesson = _saved_lesson(train_content, target, of_train)
        else:
            lesson = _new_lesson(train.name, train_content, target, of_train)
            _tell_of_table(lesson.data, key or lesson.options.model, of_train)
        options = replace(lesson.options, model=key or lesson.options.model)
        model = chosen_model(lesson.data, options)
        for note in model.notes[:MOST_DOUBTS]:
            of_train(note)
        deciding = _deciding(lesson, model.classes, of_train)
    with _about(new, tell) as of_new:
        reading = read(new_content, FileFormat())
        rows = _new_rows(FileToPredict(new.name, reading), lesson.data, of_new)
        places = reading.written_positions()[rows.table.index]
        found = predict(model, rows.table, reading.as_written(), places, "prediction", deciding)
        alike = misnamed(rows.table, model.features, known=lesson.data.table.columns)
        for note in [*rows.notes, *found.notes, *alike]:
            of_new(note)
    return found.table, _summary(found, model.target, options.model)


@contextmanager
def _about(path: Path, tell: Tell) -> Iterator[Tell]:
    """Put a file's name before each remark and error, since there are two files."""
    named = partial(Message, "{file}: {remark}", file=path.name)
    try:
        yield lambda remark: tell(named(remark=remark))
    except InputError as error:
        raise InputError(named(remark=error.message)) from error


def _saved_lesson(content: bytes, target: str | None, tell: Tell) -> Lesson:
    opened = lessons.from_file(content)
    if opened.withheld:
        raise InputError(
            Message("This lesson does not hold its table. Save it again, with the table open.")
        )
    if opened.lesson.given.on:
        tell(Message("The lesson's table is used, and not its given probabilities."))
    return opened.lesson.with_changed(_with_class(opened.lesson.data, target, tell))


def _new_lesson(name: str, content: bytes, target: str | None, tell: Tell) -> Lesson:
    """Open a table as an upload does, and mend its layout as `read_table` does."""
    data = read_dataset(name, content, FileFormat())
    assert data.source.reading
    _tell_of_reading(data.source.reading, tell)
    for check in LAYOUT_CHECKS:
        if issue := check(data.table):
            tell(Message("{sign} Done: {cure}.", sign=issue.sign, cure=issue.cure))
            data = take(data, MendLayout(None, check.__name__, issue.cure))
    return Lesson().with_own(_with_class(data, target, tell))


def _tell_of_table(data: Dataset, key: ModelKey, tell: Tell) -> None:
    found = [*count_issues(data), *pitfalls(data), *issues(data)]
    if key in CUTTING:
        found = [issue for issue in found if not issue.key.startswith("shape ")]
    if _tell_of_issues(found, tell):
        tell(Message("To settle these, open the table in the app, and learn from its lesson file."))


def _with_class(data: Dataset, target: str | None, tell: Tell) -> Dataset:
    if target is not None:
        return data.with_role(data.table.name_of(target), "class")
    if others := [name for name in data.open_candidates if name != data.target]:
        tell(
            Message(
                "“{target}” is predicted, but the class may be {others}. Choose it with --target.",
                target=data.target,
                others=" or ".join(f"“{name}”" for name in others),
            )
        )
    return data


def _deciding(lesson: Lesson, classes: tuple[str, ...], tell: Tell) -> Deciding | None:
    if losses := lesson.losses_for(classes):
        return Deciding(losses, "decision")
    if lesson.losses and lesson.losses.is_about(classes):
        tell(Message("The lesson's losses are unfinished, so no decisions are written."))
    return None


def _new_rows(file: FileToPredict, training: Dataset, tell: Tell) -> NewRows:
    _tell_of_reading(file.reading, tell)
    rows = prepared(file, training)
    for check in LAYOUT_CHECKS:
        if issue := next((own for own in rows.issues if own.key == check.__name__), None):
            tell(Message("{sign} Done: {cure}.", sign=issue.sign, cure=issue.cure))
            file = replace(file, cured=(*file.cured, issue.key))
            rows = prepared(file, training)
    _tell_of_issues(rows.issues, tell)
    return rows


def _tell_of_reading(reading: Reading, tell: Tell) -> None:
    if reading.ambiguity:
        tell(reading.ambiguity.sign)
    if reading.file_format.header is False:
        first = some((column.texts.iloc[0] for column in reading.table.columns.values()), 5)
        tell(Message("The first row was taken as data: {cells}.", cells=first))
    if reading.notes_beside:
        tell(notes_left_out(reading))


def _tell_of_issues(found: list[DataIssue], tell: Tell) -> bool:
    """Tell the first of the open issues, and say whether there were any."""
    signs = [issue.sign for issue in found if not issue.settled]
    for sign in signs[:MOST_DOUBTS]:
        tell(sign)
    if len(signs) > MOST_DOUBTS:
        tell(Message("Further doubts: {count:,}.", count=len(signs) - MOST_DOUBTS))
    return bool(signs)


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
