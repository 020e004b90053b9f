"""A Python script that reproduces an answer from given probabilities."""

from collections.abc import Mapping
from pprint import pformat

from explorer.models.core.classifier import Classifier
from explorer.models.core.losses import Losses


def given_script(model: Classifier, query: Mapping[str, str], losses: Losses | None) -> str:
    """Write only what the query uses: of a table the observed value, which needs no sum of 1."""
    answer = model.explain(query)
    prior, *terms = answer.terms
    shares = [ratio.value for ratio in prior.ratios or ()]
    tables: dict[str, object] = {}
    gaussians: dict[str, object] = {}
    for term in terms:
        [(name, value)] = term.given.items()
        if term.ratios:
            cells = [{value: str(ratio.value)} for ratio in term.ratios]
            tables[name] = dict(zip(model.classes, cells, strict=True))
        else:
            moments = zip(*model.by_column[name].parameters(model.alpha).values(), strict=True)
            gaussians[name] = dict(zip(model.classes, moments, strict=True))
    arguments = {
        "prior": dict(zip(model.classes, map(str, shares), strict=True)),
        "tables": tables,
        "gaussians": gaussians,
    }
    lines = [
        "from explorer import NaiveBayes\n",
        *(f"{name} = {pformat(given, sort_dicts=False)}" for name, given in arguments.items()),
        "model = NaiveBayes.given(prior, tables=tables, gaussians=gaussians)",
        f"answer = model.explain({answer.given!r})",
        "print(answer.joint)",
        "print(answer.posterior)",
    ]
    if losses:
        rows = (dict(zip(model.classes, map(str, costs), strict=True)) for costs in losses.costs)
        loss = dict(zip(losses.actions, rows, strict=True))
        lines += [f"loss = {loss!r}", "print(answer.risks(loss))", "print(answer.decide(loss))"]
    return "\n".join(lines) + "\n"
