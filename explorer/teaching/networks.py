"""An exercise on two causes of one effect: a joint, summing out, and explaining away."""

import math
from dataclasses import dataclass, replace
from fractions import Fraction
from itertools import product
from random import Random

from explorer.locales import Message
from explorer.models.algebra.potential import Potential
from explorer.models.core.mistakes import Mistake
from explorer.models.core.steps import (
    Rule,
    WorkedStep,
    always,
    complemented,
    mistaken,
    posterior_of,
    sum_of,
)
from explorer.models.networks.bayesian import BayesianNetwork
from explorer.teaching.exercise import Card, Exercise, printed, some_of, tenths

ROWS = list(product((1, 0), repeat=2))  # the values of A and B
CLEAR = Fraction(1, 10)  # the least rise and fall of the posterior that shows explaining away


def two_causes(random: Random) -> Exercise:
    """Draw a network A → C ← B in which explaining away is plain to see."""
    while True:
        network = _random_network(random)
        causes = (network.tables["A"] * network.tables["B"] * network.tables["C"]).given({"C": 1})
        at_first, raised, lowered = map(
            _share_of_a, [network.tables["A"], causes, causes.given({"B": 1})]
        )
        if min(raised - at_first, raised - lowered) >= CLEAR:
            break
    tables = _Tables(network)
    conclusion = Message(
        "C=1 raises the probability of A=1 from {first:.2f} to {raised:.2f}. "
        "B=1 explains C away, and lowers it to {lowered:.2f}.",
        first=float(at_first),
        raised=float(raised),
        lowered=float(lowered),
    )
    return Exercise(
        Message("Find p(A=1 | C=1), then p(A=1 | B=1, C=1)."),
        tables.steps(),
        parents=network.parents,
        cards=tables.cards(),
        conventions=[Message("Each node is 1 or 0, and the tables give the probability of 1.")],
        conclusion=conclusion,
    )


def _random_network(random: Random) -> BayesianNetwork:
    """Draw tables in which each cause makes the effect likelier. Links rely on the draws' order."""
    a, b = some_of(random, tenths(1, 4), 2)
    neither, *one, both = sorted(some_of(random, tenths(1, 9), 4))
    only_a, only_b = some_of(random, one, 2)
    effect = [[_binary(neither), _binary(only_b)], [_binary(only_a), _binary(both)]]
    tables = {
        "A": Potential.exact("A", _binary(a)),
        "B": Potential.exact("B", _binary(b)),
        "C": Potential.exact("ABC", effect),
    }
    return BayesianNetwork(dict.fromkeys(tables, ("0", "1")), tables)


def _binary(p: Fraction) -> list[Fraction]:
    return [1 - p, p]


def _share_of_a(table: Potential) -> Fraction:
    without_a, with_a = table.onto(["A"]).cells
    return Fraction(with_a, with_a + without_a)


def _joint(a: int, b: int) -> str:
    return f"p(A={a}, B={b}, C=1)"


def _summed(a: int) -> str:
    return f"p(A={a}, C=1)"


@dataclass(frozen=True)
class _Tables:
    network: BayesianNetwork

    def p(self, node: str, *values: int) -> Fraction:
        """Look up a probability, by the values of the node's parents and then of the node."""
        return Fraction(self.network.tables[node].cells[values])

    def cards(self) -> list[Card]:
        causes = tuple((f"p({node}=1)", printed(self.p(node, 1))) for node in "AB")
        effect = tuple((f"A={a}, B={b}", printed(self.p("C", a, b, 1))) for a, b in ROWS)
        return [Card("p(A), p(B)", (), causes), Card("p(C=1 | A, B)", (), effect)]

    def steps(self) -> list[WorkedStep]:
        steps = []
        for a in (1, 0):
            steps += [self._joint_step(a, 1), self._joint_step(a, 0), self._summing_step(a)]
        hint = Message("Sum A out too: add the results for both of its values.")
        evidence = sum_of("p(C=1)", hint, [_summed(1), _summed(0)])
        return [*steps, evidence, self._posterior_step(), self._explaining_step()]

    def _joint_step(self, a: int, b: int) -> WorkedStep:
        p_a, p_b, p_c = factors = self.p("A", a), self.p("B", b), self.p("C", a, b, 1)
        other_row = (b, a) if a != b else (a, 1 - b)
        wrong: dict[Mistake, Fraction] = {
            "wrong row": p_a * p_b * self.p("C", *other_row, 1),
            "complement": self.p("A", 1) * self.p("B", 1) * p_c,
            "no parents": p_c,
            "added": p_a + p_b + p_c,
        }
        value = math.prod(factors, start=Fraction(1))
        mistakes = {mistake: always(result) for mistake, result in wrong.items() if result != value}
        hint = Message("Multiply one entry of each table: p(A) × p(B) × p(C | A, B).")
        formula = " × ".join(map(printed, factors))
        absent = [node for node, state in (("A", a), ("B", b)) if not state]
        taken, needed = (" × ".join(f"p({node}={v})" for node in absent) for v in (1, 0))
        wordings = mistaken(taken, needed)
        return WorkedStep(
            _joint(a, b), hint, always(value), mistakes, formula=formula, wordings=wordings
        )

    def _summing_step(self, a: int) -> WorkedStep:
        hint = Message("Sum B out: add the joint probabilities for both of its values.")
        step = sum_of(_summed(a), hint, [_joint(a, 1), _joint(a, 0)])
        unweighted = self.p("A", a) * (self.p("C", a, 1, 1) + self.p("C", a, 0, 1))
        return replace(step, mistakes={**step.mistakes, "no weights": always(unweighted)})

    def _posterior_step(self) -> WorkedStep:
        with_a, without_a, prior = _summed(1), _summed(0), self.p("A", 1)
        mistakes: dict[Mistake, Rule] = {
            "unnormalised": lambda values: values[with_a],
            "odds": lambda values: values[with_a] / values[without_a],
            "complement": lambda values: values[without_a] / values["p(C=1)"],
            "conditional reversed": lambda values: values[with_a] / prior,
            "no evidence": always(prior),
        }
        return WorkedStep(
            "p(A=1 | C=1)",
            Message("Divide p(A=1, C=1) by the probability of what was seen."),
            lambda values: values[with_a] / values["p(C=1)"],
            mistakes,
            (with_a, "p(C=1)", without_a),
            formula="{0} ÷ {1}",
            wordings=complemented("p(A=1 | C=1)"),
            shortcut=lambda values: values[with_a] / (values[with_a] + values[without_a]),
        )

    def _explaining_step(self) -> WorkedStep:
        both = _joint(1, 1)
        hint = Message("Of the joint probabilities with B=1 and C=1, take the share that has A=1.")
        step = posterior_of("p(A=1 | B=1, C=1)", hint, both, [both, _joint(0, 1)])
        mistakes: dict[Mistake, Rule] = {
            "conditional reversed": always(self.p("C", 1, 1, 1)),
            "no evidence": always(self.p("A", 1)),
            "still independent": always(self.network.query("A", given={"C": 1})["1"]),
            "part of evidence": lambda values: values[both] / self.network.query("C")["1"],
        }
        return replace(step, mistakes={**step.mistakes, **mistakes})
