"""Migrate a lesson from version 2 of the stored format to version 3."""

import re
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import fields, replace
from typing import Any, TypeVar, cast, get_args

from explorer.errors import InputError
from explorer.lesson import Lesson
from explorer.lesson.boundaries import BoundarySettings, most_telling_pair
from explorer.models.classifiers.choice import MODELS, choosing
from explorer.models.classifiers.naive_bayes import fitted
from explorer.models.markov.texts import symbols_by_line
from explorer.storage import version2, version3

T = TypeVar("T")


def upgraded(old: version2.Lesson) -> version3.Lesson:
    """Migrate a lesson. Version 2 had five lists of work, and one `reveal` for all pages.

    A link names no page, and one to Practice opened unsolved whatever its count. A `mended`
    step told a file to predict to lose its totals and the like, as every file now does. The
    first page's question was always on Naive Bayes, and had no losses.
    """
    linked = [route for route in get_args(version2.Route) if route != "practice"]
    routes = linked if old.page is None else [old.page]
    conventions = version3.Options() if old.practice.ignores_options else None
    return _copied(
        version3.Lesson,
        old,
        version=3,
        steps=tuple(_copied(version3.Step, step) for step in old.steps if not step.mended),
        options=old.options and _copied(version3.Options, old.options),
        given=_copied(
            version3.Given,
            old.given,
            edited=_being_edited(old.given),
            section=_section(old.given.section),
        ),
        first_page=_copied(
            version3.FirstPage, old.first_page, section=_section(old.first_page.section)
        ),
        graph=_copied(version3.Graph, old.graph),
        belief=_copied(version3.Belief, old.belief),
        evaluation=_copied(
            version3.Evaluation,
            old.evaluation,
            section=old.evaluation.section.replace("predict", "errors"),
        ),
        lab=_lab(old.lab),
        network=_copied(version3.Network, old.network, edited=_being_edited(old.network)),
        chain=_chain(old.chain),
        practice=_copied(
            version3.Practice,
            old.practice,
            conventions=conventions,
            naive_bayes_only=old.practice.topic == "query",
        ),
        work=tuple(_work(old)),
        reveal=None if old.reveal is None else dict.fromkeys(routes, old.reveal),
    )


def _lab(old: version2.Lab) -> version3.Lab:
    """Open the section that version 2 showed under its panel, unless that held a probe's working.

    Its one count of features served a table too, so a table's curves keep the noise that they had.
    """
    panel: str = old.panel
    has_curves = old.curves_for is not None and not old.given
    if not (old.panel == "probe" and old.probe):
        panel = "equation" if old.pair else "learning" if has_curves else panel
    dimensions = old.dimensions if old.own_data and has_curves else 2
    return _copied(version3.Lab, old, panel=panel, table_dimensions=dimensions)


def completed(lesson: Lesson, old: version2.Lesson) -> Lesson:
    """Finish the migration, in the parts that depend on the table or on its sample's options."""
    if old.lab.ranked_axes:
        lesson = _with_axes_ranked(lesson)
    # Evaluate had a choice of model beside the first page's. The page that opens keeps its own.
    for model in MODELS:
        if model == old.evaluation.model and old.page in (None, "evaluate"):
            lesson = replace(lesson, options=choosing(lesson.options, model))
    return lesson


def _section(old: str | None) -> str | None:
    """Export was a section of the first page, and is now a dialog."""
    return None if old == "export" else old


def _with_axes_ranked(lesson: Lesson) -> Lesson:
    """Write out the axes of version 1, which put the more telling column across."""
    chosen = set(lesson.boundaries.axes) & set(lesson.data.number_columns)
    if len(chosen) < 2 <= len(lesson.data.number_columns):
        with suppress(InputError):  # the page says why the table cannot be fitted
            axes = most_telling_pair(lesson.data, fitted(lesson.data, lesson.options))
            return lesson.changed(BoundarySettings, {"axes": axes})
    return lesson


def _copied(kind: type[T], old: object, **changes: object) -> T:
    """Make a `kind` from those fields of `old` that it has too, and from the changes."""
    names = {part.name for part in fields(cast(Any, kind))}
    return kind(**{name: value for name, value in vars(old).items() if name in names} | changes)


def _being_edited(old: version2.Given | version2.Network) -> object:
    return old.own[0] if old.editing and old.own else None


def _work(old: version2.Lesson) -> Iterator[version3.WorkItem]:
    """List the models that were set aside. One that a page holds is listed when it is opened."""
    for model in old.given.own[old.given.editing :]:
        yield version3.WorkItem("probabilities", given=version3.Given(edited=model))
    for scene in reversed(old.lab.own_scenes):
        yield version3.WorkItem("scene", scene=scene)
    if old.lab.own_gaussians:
        yield version3.WorkItem("gaussians", lab=version3.Lab(gaussians=old.lab.own_gaussians))
    questions = dict(enumerate(old.network.left))
    for i, nodes in list(enumerate(old.network.own))[old.network.editing :]:
        question = questions.get(i, version2.NetworkQuestion())
        network = _copied(version3.Network, question, start="blank", edited=nodes)
        yield version3.WorkItem("network", network=network)
    for aside in reversed(old.chain.own):
        chain = _copied(version3.Chain, aside.question, future=_start(aside.question))
        if aside.typed.symbols:
            yield version3.WorkItem(
                "hmm", chain=replace(chain, source="hidden", hidden=aside.typed)
            )
        else:
            yield version3.WorkItem(
                "chain", chain=replace(chain, source="matrix", typed=aside.typed)
            )


def _chain(old: version2.Chain) -> version3.Chain:
    """Migrate Markov chains. Version 2 had one start, for a path and for the future alike."""

    def left(aside: version2.LeftSource) -> version3.LeftSource:
        question = _copied(version3.ChainQuestion, aside.question, future=_start(aside.question))
        return version3.LeftSource(aside.source, question)

    sources = tuple(map(left, old.left))
    return _copied(version3.Chain, old, text=_text(old), left=sources, future=_start(old))


def _start(old: version2.Chain | version2.ChainQuestion) -> version3.Start:
    return version3.Start(old.opening, old.start, old.typed_start)


def _text(old: version2.Chain) -> str:
    """Write a text so that it still gives the symbols that it gave.

    Cells between tabs are now taken as they are. In version 2 a tab was like a comma, and a
    `verbatim` text was split at spaces and commas alone.
    """
    if old.source == "characters":
        return old.text
    if old.verbatim:
        lines = old.text.replace("？", "?").splitlines()
        symbols = [re.findall(r"[^\s,，、]+", line) for line in lines]
    else:
        symbols = symbols_by_line(old.text.replace("\t", ","))
    if symbols == symbols_by_line(old.text):
        return old.text
    if not old.verbatim:
        return old.text.replace("\t", ",")
    cells = "\n".join(map("\t".join, symbols))
    return cells if "\t" in cells else cells + "\t"
