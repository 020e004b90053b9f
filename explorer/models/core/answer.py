"""The worked answer to one query: each class's terms, their product, and the posterior."""

import math
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field, replace
from fractions import Fraction
from itertools import compress

import numpy as np

from explorer.locales import Message
from explorer.models.algebra.budget import digits_of, is_affordable
from explorer.models.algebra.ratio import Ratio, log, product
from explorer.models.core.decision import winners
from explorer.models.core.losses import Loss, Losses
from explorer.tables.cells import Floats

Number = Fraction | float


@dataclass(frozen=True)
class Term:
    """One factor's value at a query, for each class. The prior is the term with no columns."""

    given: dict[str, str]  # the columns that it covers, and their values
    logs: tuple[float, ...]
    ratios: tuple[Ratio, ...] | None = None  # None where it is no fraction
    parents: dict[str, str] = field(default_factory=dict)  # conditions besides the class
    summed: tuple[str, ...] = ()  # unknown parents that were summed out
    parts: tuple["Term", ...] = ()  # of a text: a term for each word
    power: int = 1  # how often that word occurs
    is_density: bool = False
    with_class: bool = False  # p(x, y) and not p(x|y), so that it holds the prior
    exponent: float | None = None  # that was learnt. `logs` include it, and `ratios` do not
    is_score: bool = False  # e to the power of a learnt score, and so no probability
    key: str | None = None  # where several terms cover one column

    @property
    def column(self) -> str | None:
        """The term's key or else the first column that it covers, or None for the prior."""
        return self.key or next(iter(self.given), None)

    def raised(self, exponent: float) -> "Term":
        return replace(self, logs=tuple(exponent * x for x in self.logs), exponent=exponent)

    @property
    def base(self) -> "Term":
        """The term before it was raised to its exponent."""
        logs = tuple(x / (self.exponent or 1) for x in self.logs)
        return replace(self, logs=logs, exponent=None)

    @property
    def digits(self) -> float:
        """How many digits its fractions add to the sum of the classes' products."""
        return self.power * digits_of(ratio.value for ratio in self.ratios or ())

    def is_defined(self, k: int) -> bool:
        """Return whether the term is defined in class k. A 0/0 is not, and its log is NaN."""
        return bool(self.ratios[k].denominator) if self.ratios else not math.isnan(self.logs[k])

    @staticmethod
    def counted(given: dict[str, str], ratios: tuple[Ratio, ...]) -> "Term":
        """Make a term from an exact ratio for each class."""
        return Term(given, tuple(log(ratio.value) for ratio in ratios), ratios)


@dataclass(frozen=True, eq=False)
class Summand:
    """One of the products that AODE averages. `worked` computes its terms on demand."""

    logs: tuple[float, ...]
    worked: Callable[[], "Answer"]


@dataclass(frozen=True)
class Answer:
    """Each class's joint probability and posterior at one query, with the working."""

    joint: dict[str, Number]
    log_joint: dict[str, float]
    posterior: dict[str, Number]  # empty when there is no answer
    best: tuple[str, ...]
    notes: tuple[Message, ...]
    terms: tuple[Term, ...] = field(repr=False)
    evidence: Number = field(repr=False)  # p(x), the sum of the products
    log_evidence: float = field(repr=False)
    alpha: Fraction = field(repr=False)
    undefined: tuple[str, ...] = field(repr=False)  # classes whose product has a 0/0
    summands: dict[str, Summand] = field(default_factory=dict, repr=False, compare=False)

    @property
    def given(self) -> dict[str, str]:
        """The values that entered the product."""
        return {name: value for term in self.terms for name, value in term.given.items()}

    @property
    def is_learnt(self) -> bool:
        """Whether the products have learnt parts, and so are scores and not p(x, y)."""
        return self.terms[0].is_score or self.terms[0].exponent is not None

    def risks(self, loss: Loss | Losses) -> dict[str, Number]:
        """Return each action's expected loss. There are none where there is no answer."""
        losses = Losses.of(loss, tuple(self.joint))
        if not self.posterior:
            return {}
        posteriors = list(self.posterior.values())
        if not self._has_exact_risks(losses):
            posteriors = list(map(float, posteriors))
        return {
            action: sum(cost * p for cost, p in zip(costs, posteriors, strict=True))
            for action, costs in zip(losses.actions, losses.costs, strict=True)
        }

    def decide(self, loss: Loss | Losses) -> tuple[str, ...]:
        """Return the actions of least risk: several on a tie, none where there is no answer."""
        losses = Losses.of(loss, tuple(self.joint))
        if not self.posterior:
            return ()
        is_exact = self._has_exact_risks(losses)
        scores = np.array([*(self.joint if is_exact else self.log_joint).values()])
        return tuple(compress(losses.actions, winners(scores[:, None], losses)[:, 0]))

    def _has_exact_risks(self, losses: Losses) -> bool:
        if not isinstance(self.evidence, Fraction):
            return False
        digits = digits_of(Fraction(p) for p in self.posterior.values())
        digits += max(map(digits_of, losses.costs))
        return is_affordable(len(losses.actions) * len(self.posterior), digits)


def has_exact_product(terms: Sequence[Term]) -> bool:
    """Return whether all the terms are fractions, and multiplying them fits the budget."""
    if not all(term.ratios and term.exponent is None for term in terms):
        return False
    operations = sum(len(term.logs) for term in terms)
    return is_affordable(operations, sum(term.digits for term in terms))


def multiply(
    labels: tuple[str, ...], terms: list[Term], alpha: Fraction, notes: list[Message]
) -> Answer:
    """Multiply each class's terms, normalise and decide: in fractions, or else in logarithms."""
    classes = range(len(labels))
    defined = [[term.logs[k] for term in terms if term.is_defined(k)] for k in classes]
    logs = np.array([math.fsum(class_logs) for class_logs in defined])
    has_undefined = [len(class_logs) < len(terms) for class_logs in defined]
    undefined = [labels[k] for k in classes if has_undefined[k] and logs[k] > -math.inf]
    logs[has_undefined] = -math.inf
    log_evidence = float(np.logaddexp.reduce(logs))
    joint: list[Number]
    posterior: list[Number]
    if has_exact_product(terms):
        products = [product([(term.ratios or ())[k] for term in terms]) for k in classes]
        joint = [value or Fraction(0) for value in products]
        total = sum(joint)
        posterior = [value / total for value in joint] if total and not undefined else []
        scores = np.array(joint, object)
    else:
        with np.errstate(over="ignore"):
            joint = np.exp(logs).tolist()
        is_answered = np.isfinite(log_evidence) and not undefined
        posterior = normalise(logs[:, None])[:, 0].tolist() if is_answered else []
        scores = logs
    wins = winners(scores[:, None])[:, 0]
    return Answer(
        joint=dict(zip(labels, joint, strict=True)),
        log_joint=dict(zip(labels, logs.tolist(), strict=True)),
        posterior=dict(zip(labels, posterior, strict=False)),
        best=tuple(labels[k] for k in classes if wins[k]) if posterior else (),
        notes=tuple(dict.fromkeys(notes)),
        terms=tuple(terms),
        evidence=sum(joint),
        log_evidence=log_evidence,
        alpha=alpha,
        undefined=tuple(undefined),
    )


def normalise(log_joint: Floats) -> Floats:
    """Return posteriors, with classes in rows. A column whose products are all zero becomes NaN."""
    with np.errstate(invalid="ignore"):
        joint: Floats = log_joint - log_joint.max(axis=0)
    np.exp(joint, out=joint)
    joint /= joint.sum(axis=0)
    return joint
