"""The problem of the Networks page: its query, or the independence of two nodes."""

from dataclasses import replace
from random import Random

from explorer.errors import InputError
from explorer.lesson import Lesson
from explorer.lesson.network_query import worked
from explorer.lesson.problems import Problem
from explorer.lesson.shown_network import ShownNetwork, shown_network
from explorer.locales import Message
from explorer.models.networks.reading import read
from explorer.teaching.elimination import from_working
from explorer.teaching.exercise import Exercise, below, some_of
from explorer.teaching.separation import independence
from explorer.teaching.variants import most_like, moved_row


def _exercise(lesson: Lesson, seed: int | None) -> Exercise:
    shown, random = shown_network(lesson), Random(seed)
    ask, vary = _of_query, _with_other_numbers
    if lesson.network.section == "independence":
        ask, vary = _of_pair, _with_other_conditions
    original = ask(shown)
    return original if seed is None else most_like(original, lambda: ask(vary(shown, random)))


def _of_query(shown: ShownNetwork) -> Exercise:
    return from_working(shown.reading, worked(shown).completed())


def _of_pair(shown: ShownNetwork) -> Exercise:
    if len(shown.names) < 2:
        raise InputError(Message("d-separation needs two nodes. Add one under Build."))
    a, b = shown.named(shown.pair)
    return independence(shown.typed.parents, a, b, shown.named(shown.given))


def _with_other_numbers(shown: ShownNetwork, random: Random) -> ShownNetwork:
    """Observe other values of the same nodes, and move the tables that have no parents."""
    nodes = tuple(
        node if node.parents else replace(node, rows=(moved_row(node.rows[0], random),))
        for node in shown.typed.nodes
    )
    evidence = tuple((i, below(random, len(nodes[i].values))) for i, _v in shown.observations)
    typed = replace(shown.typed, nodes=nodes)
    settings = replace(shown.settings, evidence=evidence)
    return ShownNetwork(settings, replace(shown.start, typed=typed), read(typed))


def _with_other_conditions(shown: ShownNetwork, random: Random) -> ShownNetwork:
    others = [i for i in range(len(shown.names)) if i not in shown.pair]
    count = below(random, min(len(shown.given) + 1, len(others)) + 1)
    return replace(
        shown, settings=replace(shown.settings, given=tuple(some_of(random, others, count)))
    )


def _variation(lesson: Lesson) -> Message:
    if lesson.network.section == "independence":
        return Message("A variant asks about the same two nodes, with other nodes given.")
    return Message("A variant observes other values, and the priors are moved a little.")


NETWORK = Problem(
    Message("The question on Bayesian networks"),
    Message(
        "To change what is asked, open Variable elimination or d-separation on Bayesian networks."
    ),
    _exercise,
    _variation,
)
