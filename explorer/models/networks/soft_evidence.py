"""Soft evidence gives a node a new distribution, q, and leaves all else as it was given that node.

That is Jeffrey's rule: p′(x) = Σ p(x | node = v) · q(v), over the node's values v.
"""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from fractions import Fraction
from typing import Any

import pandas as pd

from explorer.errors import InputError
from explorer.locales import Message
from explorer.models.algebra.potential import Potential
from explorer.models.core.answer import Number
from explorer.models.core.probability import by_text, distribution
from explorer.models.networks import validation

Distributions = Mapping[str, Sequence[Number]]


@dataclass(frozen=True)
class SoftEvidence:
    node: str
    shares: tuple[Fraction, ...]  # q, for each of its values

    @property
    def potential(self) -> Potential:
        return Potential.exact([self.node], self.shares)

    def impossible_value(self, joint: Potential) -> int | None:
        """Find a value to which q gives a share, although the joint gives it none."""
        marginal = joint.onto([self.node])
        shared = (v for v, share in enumerate(self.shares) if share)
        return next((v for v in shared if marginal.given({self.node: v}).is_zero), None)

    def conditional(self, joint: Potential) -> Potential:
        """Turn a joint that includes the node into p(the others | node)."""
        return joint / joint.onto([self.node])

    def revised(self, joint: Potential) -> Potential:
        """Return p′ over the variables of a joint that includes the node."""
        return self.conditional(joint) * self.potential

    def mixed(
        self, marginals_given: Callable[[dict[str, int]], Distributions | None]
    ) -> dict[str, tuple[Number, ...]] | None:
        """Average the marginals under each of the node's values. None if one is impossible."""
        mixed: dict[str, tuple[Number, ...]] = {}
        for v, share in enumerate(self.shares):
            if not share:
                continue
            marginals = marginals_given({self.node: v})
            if marginals is None:
                return None
            for name, marginal in marginals.items():
                so_far = mixed.get(name, (0,) * len(marginal))
                mixed[name] = tuple(a + share * p for a, p in zip(so_far, marginal, strict=True))
        return mixed


def split(
    given: "Mapping[Any, object] | pd.Series[Any] | None", values: validation.Values
) -> tuple[dict[str, int], SoftEvidence | None]:
    """Read a caller's evidence as the observed values, and any node's distribution."""
    named = by_text("given", {} if given is None else given)
    soft = {name: q for name, q in named.items() if isinstance(q, Mapping | pd.Series)}
    hard = validation.evidence_in({n: v for n, v in named.items() if n not in soft}, values)
    if len(soft) > 1:
        first, second, *_ = soft
        raise InputError(
            Message(
                "“{first}” and “{second}” both have soft evidence, and Jeffrey's rule would depend "
                "on their order. Give it for one node.",
                first=first,
                second=second,
            )
        )
    return hard, next((_read(name, q, values) for name, q in soft.items()), None)


def _read(
    name: str, shares: "Mapping[Any, object] | pd.Series[Any]", values: validation.Values
) -> SoftEvidence:
    cells: dict[int | None, object] = {}
    choices = values[validation.node_among(name, values)]
    for value, share in by_text(name, shares).items():
        cells[validation.evidence_in({name: value}, values).get(name)] = share
    if None in cells or len(cells) < len(shares):
        raise InputError(Message("{name} has an empty or a repeated name.", name=name))
    ratios = distribution(f"q({name})", [cells.get(v) for v in range(len(choices))])
    return SoftEvidence(name, tuple(ratio.value for ratio in ratios))


def only_observed(
    given: "Mapping[Any, object] | pd.Series[Any] | None", values: validation.Values
) -> dict[str, int]:
    """Read the evidence of a question that has no meaning under soft evidence."""
    hard, soft = split(given, values)
    if soft:
        raise InputError(
            Message(
                "Only query and marginals take soft evidence. Give “{name}” one value.",
                name=soft.node,
            )
        )
    return hard
