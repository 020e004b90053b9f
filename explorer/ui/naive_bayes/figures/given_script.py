"""A Python script that reproduces an answer from given probabilities."""

from collections.abc import Mapping
from fractions import Fraction
from functools import singledispatch
from pprint import pformat

from explorer.models.core.classifier import Classifier
from explorer.models.core.factor import Factor
from explorer.models.core.losses import Losses
from explorer.models.factors.given import GivenTableFactor


def given_script(
    model: Classifier,
    query: Mapping[str, str],
    losses: Losses | None,
    pair: tuple[str, str] | None,
) -> str:
    asked = model.explain(query).given
    shares = [ratio.value for ratio in model.prior_term.ratios or ()]
    total = sum(shares, Fraction())
    if not total:
        return 'print("Every prior is 0, so there is no answer.")\n'
    scaled = [str(share / total) for share in shares]
    prior = dict(zip(model.classes, scaled, strict=True))
    arguments = {"prior": prior, **_likelihoods(model, asked)}
    lines = [
        "from explorer import NaiveBayes\n",
        *(f"{name} = {pformat(given, sort_dicts=False)}" for name, given in arguments.items()),
        "model = NaiveBayes.given(prior, tables=tables, gaussians=gaussians)",
        f"answer = model.explain({asked!r})",
        *_joint(total),
        "print(answer.posterior)",
    ]
    if losses:
        rows = (dict(zip(model.classes, map(str, costs), strict=True)) for costs in losses.costs)
        loss = dict(zip(losses.actions, rows, strict=True))
        lines += [f"loss = {loss!r}", "print(answer.risks(loss))", "print(answer.decide(loss))"]
    if pair:
        lines += [f"g = model.discriminant({pair[0]!r}, against={pair[1]!r})", "print(g)"]
    return "\n".join(lines) + "\n"


def _joint(total: Fraction) -> list[str]:
    if total == 1:
        return ["print(answer.joint)"]
    return [
        f"# The typed priors sum to {total}. Above they are scaled to sum to 1, which leaves the",
        "# posterior as it was. This undoes the scaling, to give the products on the page.",
        f"joint = {{y: p * {total.numerator} / {total.denominator} "
        "for y, p in answer.joint.items()}",
        "print(joint)",
    ]


def _likelihoods(model: Classifier, asked: Mapping[str, str]) -> dict[str, dict[str, object]]:
    arguments: dict[str, dict[str, object]] = {"tables": {}, "gaussians": {}}
    for name, factor in model.by_column.items():
        keyword, by_class = _argument(factor, model, asked.get(name))
        if by_class:
            arguments[keyword][name] = by_class
    return arguments


@singledispatch
def _argument(factor: Factor, model: Classifier, observed: str | None) -> tuple[str, object]:
    """Return the keyword of `NaiveBayes.given` that takes a factor, and its numbers by class."""
    moments = zip(*factor.parameters(model.alpha).values(), strict=True)
    return "gaussians", dict(zip(model.classes, moments, strict=True))


@_argument.register
def _table(factor: GivenTableFactor, model: Classifier, observed: str | None) -> tuple[str, object]:
    values = _writable(factor, observed)
    by_class = {
        label: {factor.values[v]: str(factor.table[v][k].value) for v in values}
        for k, label in enumerate(model.classes)
    }
    return "tables", by_class if values else None


def _writable(factor: GivenTableFactor, observed: str | None) -> list[int]:
    """List the values that the API takes: all if they sum to 1, or else the observed one."""
    columns = zip(*factor.table, strict=True)
    is_whole = all(sum(ratio.value for ratio in column) == 1 for column in columns)
    is_lone = len(factor.values) == 1
    return [v for v, value in enumerate(factor.values) if is_whole or is_lone or value == observed]
