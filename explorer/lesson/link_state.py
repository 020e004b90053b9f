"""The part of a lesson that one page shows. A link to that page holds no more."""

from collections.abc import Mapping
from dataclasses import replace
from functools import cache

from explorer.lesson import Lesson
from explorer.lesson.first_page import FirstPageSettings
from explorer.lesson.practice import PracticeSettings
from explorer.models.core.options import Options
from explorer.teaching.exercises import conventions_for


@cache
def _opening() -> Lesson:
    return Lesson.opening()


def needed_by(route: str, lesson: Lesson) -> Lesson:
    """Return the lesson with all that the page does not show put back to its default."""
    bare = replace(_opening(), presenting=lesson.presenting, revealed=_revealed_on(route, lesson))
    usual = Lesson.opening(sample) if (sample := lesson.data.source.sample) else Lesson()
    table = replace(bare, data=lesson.data, options=lesson.options, query=usual.query)
    asking = replace(table, query=lesson.query)
    first_page = lesson.first_page
    match route:
        case "" if lesson.given.on:
            source = replace(asking, losses=lesson.losses) if lesson.given.follows_table else bare
            checked = FirstPageSettings(checked=first_page.checked)
            return replace(source, given=lesson.given.on_show(), first_page=checked)
        case "":
            return replace(
                asking, first_page=first_page, checkup=lesson.checkup, losses=lesson.losses
            )
        case "boundaries" if lesson.boundaries.source == "table":
            settings = lesson.boundaries.on_show()
            return replace(table, boundaries=settings, checkup=lesson.checkup, losses=lesson.losses)
        case "boundaries":
            settings = lesson.boundaries.on_show()
            options = Options(variance=lesson.options.variance)
            return replace(bare, boundaries=settings, options=options)
        case "independence":
            return replace(asking, graph=lesson.graph)
        case "network":
            return replace(_behind_network(lesson, asking, bare), network=lesson.network.on_show())
        case "priors":
            columns = FirstPageSettings(
                more_columns=first_page.more_columns,
                ranking=first_page.ranking,
                ranked_for=first_page.ranked_for,
            )
            return replace(asking, priors=lesson.priors, first_page=columns)
        case "markov":
            source = table if lesson.markov.source == "column" else bare
            return replace(source, markov=lesson.markov.on_show())
        case "evaluate":
            predicting = replace(table, to_predict=lesson.to_predict, losses=lesson.losses)
            return replace(predicting, evaluation=lesson.evaluation, checkup=lesson.checkup)
        case "practice":
            return _practice_on_show(lesson, asking, bare)
    return lesson


def _revealed_on(route: str, lesson: Lesson) -> Mapping[str, int] | None:
    """Keep one page's count. A link to an exercise opens unsolved, whatever the room has seen."""
    if lesson.revealed is None or route == "practice":
        return None
    return {route: lesson.revealed[route]} if route in lesson.revealed else {}


def _behind_network(lesson: Lesson, asking: Lesson, bare: Lesson) -> Lesson:
    """Return what the network on show is made from."""
    network, given = lesson.network, lesson.given
    if network.follows_chain:
        return needed_by("markov", lesson)
    if network.follows_table and network.start == "naive" and given.on:
        return replace(asking if given.follows_table else bare, given=given.on_show())
    return asking if network.follows_table else bare


def _practice_on_show(lesson: Lesson, asking: Lesson, bare: Lesson) -> Lesson:
    """`asking` has the lesson's table, options and query, and `bare` has none of them."""
    settings = lesson.practice
    checked = "" if settings.is_set else lesson.first_page.checked
    needs_query = settings.topic == "query" or bool(checked)
    needs_given = needs_query and lesson.given.on
    needs_rows = needs_query and (not needs_given or lesson.given.follows_table)
    drawn = replace(bare, options=conventions_for(settings.topic, lesson.options))
    return replace(
        asking if needs_rows or settings.topic == "own" else drawn,
        practice=_exercise_on_show(settings),
        first_page=FirstPageSettings(checked=checked),
        given=lesson.given.on_show() if needs_given else bare.given,
    )


def _exercise_on_show(settings: PracticeSettings) -> PracticeSettings:
    asked = [settings.topic, str(settings.drawn_from)]
    attempts = [old for old in settings.attempts if old.exercise.split()[:2] == asked]
    return replace(settings, attempts=tuple(attempts))
