"""The end of the working under losses, in words and numbers: risks, decision and thresholds."""

import math
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from fractions import Fraction
from itertools import pairwise

from explorer.figures import numbers
from explorer.locales import _
from explorer.models.core import thresholds
from explorer.models.core.answer import Answer, Number
from explorer.models.core.losses import Losses
from explorer.models.core.notation import equals
from explorer.models.core.probability import written
from explorer.models.core.thresholds import Range
from explorer.tables.table import abbreviated_list

FEW_ACTIONS = 6  # on show, where not all the classes are
FORMULA = "R(a|x) = Σ λ(a, y) × p(y|x)"


@dataclass(frozen=True)
class Risk:
    """One action's expected loss, as a sum."""

    action: str
    sum: str
    value: str  # with its relation
    is_least: bool


@dataclass(frozen=True)
class Rule:
    """When to take an action: as a range of the posterior, and of the likelihood ratio."""

    choice: str  # the words before the conditions
    posterior: str
    ratio: str  # empty where a prior is zero


@dataclass(frozen=True)
class Decision:
    risks: list[Risk]
    verdict: str
    rules: list[Rule]  # only with two classes
    ratio: str  # the likelihood ratio of this query
    notes: list[str]


def describe_decision(answer: Answer, losses: Losses, classes: Sequence[int]) -> Decision:
    """Describe each action's risk, as a sum over the classes on show, and what follows."""
    if not answer.posterior:
        return Decision([], _("Without a posterior there is no risk, and no decision."), [], "", [])
    risks = _risks(answer, losses, classes)
    ranges = thresholds.ranges(losses) if len(answer.joint) == 2 else []
    odds = thresholds.prior_odds(answer) if len(ranges) > 1 else None
    notes = [_threshold(answer, losses, *pair, odds) for pair in pairwise(ranges)] if odds else []
    notes.reverse()  # into the order of the rules
    if hidden := len(losses.actions) - len(risks):
        notes.append(_("More actions, none with less risk: {count}", count=hidden))
    if needless := thresholds.needless(losses):
        notes.append(
            _(
                "Whatever the query, another action is at least as good as: {actions}.",
                actions=abbreviated_list(needless),
            )
        )
    rules = (
        [_rule(answer, interval, odds) for interval in reversed(ranges)] if len(ranges) > 1 else []
    )
    ratio = _likelihood_ratio(answer, odds) if odds else ""
    return Decision(risks, _verdict(answer, losses), rules, ratio, notes)


def _risks(answer: Answer, losses: Losses, classes: Sequence[int]) -> list[Risk]:
    risks, best = answer.risks(losses), answer.decide(losses)
    is_abridged = len(classes) < len(answer.joint)
    least_first = sorted(risks, key=risks.__getitem__)
    shown = least_first[:FEW_ACTIONS] if is_abridged else least_first
    posteriors = list(answer.posterior.values())
    # Fractions and decimals are not mixed in one sum.
    write = str if all(map(numbers.exact, posteriors)) else numbers.decimal
    found = []
    for action, costs in zip(losses.actions, losses.costs, strict=True):
        if action in shown:
            addends = [f"{_cost(costs[k])} × {write(posteriors[k])}" for k in classes]
            total = " + ".join([*addends, "…"] if is_abridged else addends)
            found.append(Risk(action, total, _result(risks[action]), action in best))
    return found


def _cost(cost: Fraction) -> str:
    return f"(−{written(-cost)})" if cost < 0 else written(cost)


def _result(value: Number) -> str:
    return numbers.result(value, limit=numbers.READABLE)


def _verdict(answer: Answer, losses: Losses) -> str:
    best = answer.decide(losses)
    if len(best) > 1:
        return _(
            "A tie: the actions {actions} share the least risk.", actions=abbreviated_list(best)
        )
    return _("The decision is “{action}”, which has the least risk.", action=best[0])


def _rule(answer: Answer, interval: Range, odds: Fraction | None) -> Rule:
    first = next(iter(answer.joint))
    posterior = _between(interval, f"p({equals('y', first)} | x)", lambda p: p)
    ratio = _between(interval, "Λ", lambda p: thresholds.ratio_at(p, odds)) if odds else ""
    return Rule(
        _("Choose “{action}” if", action=abbreviated_list(interval.actions)), posterior, ratio
    )


def _between(interval: Range, name: str, scale: Callable[[Fraction], Fraction]) -> str:
    if interval.high == 1:
        return f"{name} > {_limit(scale(interval.low))}"
    upper = f"{name} < {_limit(scale(interval.high))}"
    return f"{_limit(scale(interval.low))} < {upper}" if interval.low else upper


def _limit(value: Fraction) -> str:
    """Write a threshold exactly if it can be read, since four digits may round it to 1."""
    return str(value) if len(str(value)) <= 21 else numbers.decimal(value, 12)


def _likelihood_ratio(answer: Answer, odds: Fraction) -> str:
    above, below = (f"p(x | {equals('y', label)})" for label in answer.joint)
    exact, log = thresholds.likelihood_ratio(answer, odds)
    if exact is not None and numbers.exact(exact) and abs(log) < 20:
        value = _result(exact)
    elif math.isinf(log):
        value = "= ∞" if log > 0 else "= 0"
    else:
        value = f"≈ {numbers.from_log(log)}"
    return _("likelihood ratio {working}", working=f"Λ = {above} ÷ {below} {value}")


def _threshold(answer: Answer, losses: Losses, below: Range, above: Range, odds: Fraction) -> str:
    """Work out the likelihood ratio at which two actions have the same risk."""
    upper, lower = (
        losses.costs[losses.actions.index(interval.actions[0])] for interval in (above, below)
    )
    regrets = f"({_cost(upper[1])} − {_cost(lower[1])}) ÷ ({_cost(lower[0])} − {_cost(upper[0])})"
    priors = numbers.division(*(numbers.factor(answer.terms[0], k) for k in (1, 0)))
    return _(
        "“{one}” and “{other}” tie at Λ = {working}.",
        one=above.actions[0],
        other=below.actions[0],
        working=f"{regrets} × {priors} {_result(thresholds.ratio_at(above.low, odds))}",
    )
