"""Every node's distribution under some evidence, and what that evidence did to them."""

import math
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from fractions import Fraction
from functools import lru_cache
from itertools import islice

from explorer.models.algebra.elimination import marginals
from explorer.models.algebra.potential import Potential
from explorer.models.core.answer import Number
from explorer.models.networks.bayesian import BayesianNetwork, Evidence
from explorer.models.networks.graphs import with_ancestors

Distributions = Mapping[str, tuple[Number, ...]]
PASSES = 50  # for one click: three for each of the sets of evidence that it compares
VISIBLE = 0.01  # the least change of a probability that is called explaining away
TRIED_CAUSES = 3


class Beliefs:
    """Beliefs keep a network's last few answers, since one click asks for several."""

    def __init__(self, network: BayesianNetwork) -> None:
        self.network = network
        self._remembered = lru_cache(maxsize=32)(self._found)

    def given(self, evidence: Evidence) -> Distributions | None:
        """Return None if the evidence is impossible."""
        return self._remembered(frozenset(evidence.items()))

    def _found(self, pairs: frozenset[tuple[str, int]]) -> Distributions | None:
        network, evidence = self.network, dict(pairs)
        names = list(network.values)
        order = network.cheap_order(names, evidence)
        hidden = marginals(network.factors(names, evidence, order, PASSES), order)
        if hidden is None:
            return None
        found = {name: _shares(own) for name, own in hidden.items()}
        for name, seen in evidence.items():
            found[name] = tuple(Fraction(v == seen) for v in range(len(network.values[name])))
        return {name: found[name] for name in names}


def _shares(distribution: Potential) -> tuple[Number, ...]:
    """Floats keep 0 and 1 for what is impossible and what is certain."""
    if distribution.is_exact:
        return tuple(distribution.cells)
    logs = distribution.cells.tolist()
    most = 1 if logs.count(-math.inf) == len(logs) - 1 else math.nextafter(1, 0)
    return tuple(0.0 if log == -math.inf else min(max(math.exp(log), 1e-300), most) for log in logs)


def _without(evidence: Evidence, *names: str) -> dict[str, int]:
    return {name: v for name, v in evidence.items() if name not in names}


def conflict(beliefs: Beliefs, evidence: Evidence) -> Evidence:
    """Return a part of some impossible evidence that is impossible too, with nothing to spare."""
    for name in list(evidence):
        if beliefs.given(_without(evidence, name)) is None:
            evidence = _without(evidence, name)
    return evidence


@dataclass(frozen=True)
class Shift:
    """One value's probability moves."""

    node: str
    value: int
    before: Number
    after: Number


def largest_shift(beliefs: Beliefs, evidence: Evidence) -> Shift | None:
    """Find the value that the last observation moved most. Return None if it moved none."""
    *_, last = evidence
    before, after = beliefs.given(_without(evidence, last)), beliefs.given(evidence)
    assert before is not None and after is not None
    shifts = [
        Shift(name, v, old, new)
        for name in after
        if name not in evidence
        for v, (old, new) in enumerate(zip(before[name], after[name], strict=True))
        if not _are_equal(old, new)
    ]
    return max(shifts, key=lambda own: round(abs(float(own.after - own.before)), 12), default=None)


def _are_equal(a: Number, b: Number) -> bool:
    if isinstance(a, Fraction) and isinstance(b, Fraction):
        return a == b
    return math.isclose(a, b, rel_tol=1e-11)


@dataclass(frozen=True)
class ExplainingAway:
    """Some effects raise a rival's probability, and then another cause of theirs lowers it."""

    cause: str
    effects: tuple[str, ...]
    rival: str
    value: int
    at_first: Number
    raised: Number  # by the effects
    lowered: Number  # by the cause as well


def explaining_away(beliefs: Beliefs, evidence: Evidence) -> ExplainingAway | None:
    """Find the clearest case, for the newest observed cause that has one."""
    edges = beliefs.network.edges
    above = {name: with_ancestors([name], edges) - {name} for name in evidence}
    causes = (own for own in reversed(list(evidence)) if any(own in up for up in above.values()))
    for cause in islice(causes, TRIED_CAUSES):
        effects = tuple(name for name in evidence if cause in above[name])
        downstream = with_ancestors([cause], [(child, parent) for parent, child in edges])
        rivals = with_ancestors(effects, edges) - above[cause] - downstream - set(evidence)
        if rivals and (cases := list(_cases(beliefs, evidence, cause, effects, rivals))):
            return max(cases, key=lambda case: case.raised - case.lowered)
    return None


def _cases(
    beliefs: Beliefs, evidence: Evidence, cause: str, effects: tuple[str, ...], rivals: set[str]
) -> Iterator[ExplainingAway]:
    neither = beliefs.given(_without(evidence, cause, *effects))
    only_effects = beliefs.given(_without(evidence, cause))
    both = beliefs.given(evidence)
    assert neither and only_effects and both
    if only_effects[cause][evidence[cause]] <= neither[cause][evidence[cause]]:
        return  # that value makes the effects no likelier, so it explains nothing
    for rival in (name for name in both if name in rivals):
        shares = zip(neither[rival], only_effects[rival], both[rival], strict=True)
        for v, (at_first, raised, lowered) in enumerate(shares):
            if min(raised - at_first, raised - lowered) < VISIBLE:
                continue
            # A common parent may lower the rival too. So the effects must also count for less.
            only_cause = beliefs.given(_without(evidence, *effects))
            assert only_cause
            alone = only_cause[rival][v]
            with_cause = lowered * (1 - alone) * at_first * (1 - raised)
            without_cause = raised * (1 - at_first) * alone * (1 - lowered)
            if with_cause < without_cause and not _are_equal(with_cause, without_cause):
                yield ExplainingAway(cause, effects, rival, v, at_first, raised, lowered)
