"""Every node's marginal under some evidence, and how the evidence changed them."""

import math
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from fractions import Fraction
from functools import lru_cache
from itertools import islice

from explorer.models.core.answer import Number
from explorer.models.networks import limits
from explorer.models.networks.bayesian import BayesianNetwork, Evidence
from explorer.models.networks.graphs import with_ancestors
from explorer.models.networks.soft_evidence import SoftEvidence

Distributions = Mapping[str, tuple[Number, ...]]
PASSES = 50  # for one click: three for each of the sets of evidence that it compares
VISIBLE = 0.01  # the least change of a probability that is called explaining away
TRIED_CAUSES = 3


class Beliefs:
    """A cache of a network's marginals by evidence, since one click asks for several sets."""

    def __init__(self, network: BayesianNetwork) -> None:
        self.network = network
        self._remembered = lru_cache(maxsize=32)(self._found)

    def given(self, evidence: Evidence) -> Distributions | None:
        """Return every node's marginal, or None if the evidence is impossible."""
        return self._remembered(frozenset(evidence.items()))

    def given_soft(self, evidence: Evidence, soft: SoftEvidence) -> Distributions | None:
        """Return the same by Jeffrey's rule, which replaces any observation of that node."""
        return soft.mixed(lambda value: self.given({**evidence, **value}))

    def _found(self, pairs: frozenset[tuple[str, int]]) -> Distributions | None:
        found = self.network.distributions(dict(pairs), PASSES, limits.PAGE_MEMORY)
        return None if found is None else {name: _shares(found[name]) for name in found}


def _shares(marginal: Sequence[Number]) -> tuple[Number, ...]:
    """Keep a float below 1 unless its value is certain."""
    if isinstance(marginal[0], Fraction) or marginal.count(0) == len(marginal) - 1:
        return tuple(marginal)
    return tuple(min(share, math.nextafter(1, 0)) for share in marginal)


def _without(evidence: Evidence, *names: str) -> dict[str, int]:
    return {name: v for name, v in evidence.items() if name not in names}


def conflict(beliefs: Beliefs, evidence: Evidence) -> Evidence:
    """Reduce impossible evidence to a minimal subset that is still impossible."""
    for name in list(evidence):
        if beliefs.given(_without(evidence, name)) is None:
            evidence = _without(evidence, name)
    return evidence


@dataclass(frozen=True)
class Shift:
    """A change in the probability of one value of a node."""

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
    return max(
        shifts, key=lambda shift: round(abs(float(shift.after - shift.before)), 12), default=None
    )


def _are_equal(a: Number, b: Number) -> bool:
    if isinstance(a, Fraction) and isinstance(b, Fraction):
        return a == b
    return math.isclose(a, b, rel_tol=1e-11)


@dataclass(frozen=True)
class ExplainingAway:
    """Observed effects raise a rival cause's probability, and observing `cause` lowers it."""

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
    ancestors = set().union(*above.values())
    causes = (name for name in reversed(list(evidence)) if name in ancestors)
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
    """Yield each value of a rival that `cause` explains away."""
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
