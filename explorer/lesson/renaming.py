"""Let every setting that names a column or a class follow it to its new name."""

import math
from collections.abc import Callable
from dataclasses import replace
from typing import TypeVar

from explorer.lesson import Lesson
from explorer.models.networks.graphs import Edge
from explorer.tables.cells import spell, to_number
from explorer.tables.dataset import Dataset
from explorer.tables.steps import Logarithm, RenameColumn

Name = TypeVar("Name", str, str | None)


def with_column_renamed(lesson: Lesson, data: Dataset, old: str, new: str) -> Lesson:
    """Take `data`, which is the lesson's table with one column renamed."""

    def named(name: Name) -> Name:
        return new if name == old else name

    def joined(edge: Edge) -> Edge:
        return named(edge[0]), named(edge[1])

    options, page, graph, markov = lesson.options, lesson.first_page, lesson.graph, lesson.markov
    query = {name: text for name, text in lesson.query.items() if name != new or name == old}
    return replace(
        lesson,
        data=data,
        query={named(name): text for name, text in query.items()},
        options=replace(options, declared=tuple((named(n), x) for n, x in options.declared)),
        losses_aside=tuple(
            aside
            if aside.sample != data.source.sample
            else replace(aside, target=named(aside.target))
            for aside in lesson.losses_aside
        ),
        first_page=replace(
            page,
            chosen=page.chosen and replace(page.chosen, column=named(page.chosen.column)),
            more_values={named(name): count for name, count in page.more_values.items()},
            searches={named(name): text for name, text in page.searches.items()},
            ranking=tuple(map(named, page.ranking)),
            ranked_for=named(page.ranked_for),
            parent=named(page.parent),
        ),
        boundaries=replace(lesson.boundaries, axes=tuple(map(named, lesson.boundaries.axes))),
        graph=replace(
            graph,
            columns=tuple(map(named, graph.columns)),
            edges=graph.edges and tuple(map(joined, graph.edges)),
            copied=named(graph.copied),
            pair=graph.pair and joined(graph.pair),
        ),
        priors=replace(lesson.priors, column=named(lesson.priors.column)),
        markov=replace(markov, column=named(markov.column), group=named(markov.group)),
    )


def with_steps_followed(lesson: Lesson, data: Dataset) -> Lesson:
    """Take the table after more steps. The settings follow a rename, and the query a logarithm."""
    for step in data.steps[len(lesson.data.steps) :]:
        if isinstance(step, RenameColumn):
            lesson = with_column_renamed(lesson, lesson.data, step.column, step.name)
        elif isinstance(step, Logarithm):
            lesson = _with_query_converted(lesson, step.column, _ln)
    return lesson.with_changed(data)


def _with_query_converted(lesson: Lesson, name: str, convert: Callable[[float], str]) -> Lesson:
    return lesson.asking({name: convert(to_number(lesson.query.get(name, "")))})


def _ln(x: float) -> str:
    return spell(round(math.log(x), 6)) if x > 0 else ""


def _exp(x: float) -> str:
    return f"{math.exp(x):.6g}" if x < 700 else ""


def with_table_reset(lesson: Lesson) -> Lesson:
    """Go back to the table as it was loaded, and to the names that its columns had then."""
    edited = lesson.data
    for step in reversed(edited.steps):
        if isinstance(step, RenameColumn):
            lesson = with_column_renamed(lesson, edited, step.name, step.column)
        elif isinstance(step, Logarithm):
            lesson = _with_query_converted(lesson, step.column, _exp)
    return replace(lesson, data=edited.original)


def with_cells_changed(lesson: Lesson, data: Dataset) -> Lesson:
    """Take the table after an edit. Where one class gives way to one other, that is a rename."""
    edited, options = replace(lesson, data=data), lesson.options
    if not (lesson.losses or options.typed_prior) or data.target != lesson.data.target:
        return edited
    before, after = (
        set(state.table[state.target].categories.values) for state in (lesson.data, data)
    )
    if len(before - after) != 1 or len(after - before) != 1:
        return edited
    [old], [new] = before - after, after - before
    if lesson.losses and not lesson.losses.is_about([new]):
        edited = replace(edited, losses=lesson.losses.with_classes_renamed({old: new}))
    if new not in dict(options.typed_prior):
        prior = tuple((new if label == old else label, p) for label, p in options.typed_prior)
        edited = replace(edited, options=replace(options, typed_prior=prior))
    return edited
