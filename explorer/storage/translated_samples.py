"""Translate a lesson's sample table: the same cells under another language's column names."""

from collections.abc import Mapping
from dataclasses import replace
from typing import Any

from explorer.lesson import Lesson
from explorer.lesson.work import has_own_table
from explorer.storage import lessons
from explorer.tables import samples

_NAMING_COLUMNS = ("table", "steps", "options", "query", "first_page", "lab", "graph", "belief")
_COPY_MARK = "′"


def in_language(lesson: Lesson, language: str) -> Lesson:
    """Give a sample that language's column names. Every number on screen stays as it is."""
    sample = lesson.data.source.sample
    if not sample or (translated := samples.translated(sample, language)) == sample:
        return lesson
    old, new = (samples.load(key).table.columns for key in (sample, translated))
    if _keeps_its_names(lesson) or list(lesson.data.table.columns) != list(old):
        return lesson
    names = dict(zip(old, new, strict=True))
    state = lessons.to_state(lesson)
    if state == lessons.to_state(Lesson.opening(sample)):
        renamed = Lesson.opening(translated)  # so that a first visit loads no validator
    else:
        state |= {key: _renamed(state[key], names) for key in _NAMING_COLUMNS if key in state}
        state["table"] = {**state.get("table", {}), "sample": translated}
        renamed = lessons.from_state(state).lesson
    return replace(
        lesson,
        data=renamed.data,
        options=renamed.options,
        query=renamed.query,
        first_page=renamed.first_page,
        boundaries=renamed.boundaries,
        graph=renamed.graph,
        priors=renamed.priors,
        markov=replace(lesson.markov, column=_renamed(lesson.markov.column, names)),
    )


def named_like(earlier: Lesson, now: Lesson, language: str) -> Lesson:
    """Put back an earlier lesson, which may be from before a change of language."""
    if earlier.data.source == now.data.source:
        return earlier
    named = in_language(earlier, language)
    is_same_sample = named is not earlier and named.data.source.sample == now.data.source.sample
    if is_same_sample and not (named.data.loaded or now.data.loaded):
        return replace(named, data=now.data)  # so that Undo does not take it for another table
    return named


def _keeps_its_names(lesson: Lesson) -> bool:
    """Return whether column names must stay, because edits or saved answers refer to them."""
    practice = lesson.practice
    is_answered = any(attempt.is_on_own_data and attempt.typed for attempt in practice.attempts)
    return has_own_table(lesson) or practice.is_set or is_answered


def _renamed(value: Any, names: Mapping[str, str]) -> Any:
    match value:
        case str():
            name = value.rstrip(_COPY_MARK)
            return names.get(name, name) + value[len(name) :]
        case list() | tuple():
            return [_renamed(item, names) for item in value]
        case dict():
            return {_renamed(key, names): _renamed(item, names) for key, item in value.items()}
    return value
