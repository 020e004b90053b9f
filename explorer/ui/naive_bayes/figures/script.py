"""A Python script that reproduces an answer through the public API."""

from collections import Counter
from collections.abc import Mapping

import numpy as np

from explorer.models.classifiers.choice import GAUSSIAN
from explorer.models.core.classifier import Classifier
from explorer.models.core.losses import Losses
from explorer.models.core.options import Options
from explorer.tables.cells import category_key
from explorer.tables.kinds import KINDS
from explorer.tables.table import Table
from explorer.tables.weights import weight_column


def script(model: Classifier, table: Table, query: Mapping[str, str], options: Options) -> str:
    """Write the table, the model and the query as a program."""
    columns = {name: table[name].texts.tolist() for name in model.features}
    kinds = {name: model.kinds[name] for name in model.features}
    asked = {name: query.get(name, "") for name in model.features}
    declared = {}
    for name, factor in model.counted.items():
        if KINDS[kinds[name]].reads == "categories":  # letter case is a choice of the page
            spelt = np.array([*_distinct(factor.values), ""], object)
            columns[name] = spelt[factor.positions_in(table)].tolist()
            asked[name] = spelt[factor.position(asked[name])]
            if factor.declared:
                declared[name] = [spelt[factor.position(value)] for value in factor.declared]
    labels = np.array([*_distinct(model.classes), ""], object)
    columns[model.target] = labels[model.classes_learnt_from(table)].tolist()
    if weight := weight_column(model.kinds):
        columns[weight] = table[weight].texts.tolist()
    prior = {labels[k]: str(ratio.value) for k, ratio in enumerate(model.prior.given or ())}
    extras = {"weight": weight, "prior": prior, "values": declared}
    arguments = {"target": model.target, "kinds": kinds, **_conventions(model, options)}
    arguments |= {name: value for name, value in extras.items() if value}
    listed = "".join(f"    {name}={value!r},\n" for name, value in arguments.items())
    cells = "".join(f"    {name!r}: {texts!r},\n" for name, texts in columns.items())
    public_name = type(model).__name__
    return (
        f"import pandas as pd\nfrom explorer import {public_name}\n\n"
        f"table = pd.DataFrame({{\n{cells}}})\n"
        f"model = {public_name}.fit(\n    table,\n{listed})\n"
        f"answer = model.explain({asked!r})\n"
        "print(answer.joint)\nprint(answer.posterior)\n"
    )


def _conventions(model: Classifier, options: Options) -> dict[str, object]:
    if options.model in GAUSSIAN:
        return {"shared": options.model == "gda", "variance": options.variance}
    conventions: dict[str, object] = {
        "alpha": float(model.alpha),
        "smooth_prior": model.smooth_prior,
        "text_model": options.text_model,
    }
    if options.model == "nb":
        conventions["variance"] = options.variance
    if options.model == "cuts":
        conventions["numbers"] = "cuts"
    return conventions


def deciding(model: Classifier, losses: Losses | None, pair: tuple[str, str] | None) -> str:
    """Write the lines that go on from the script's answer to the risks and to the equation."""
    labels = _distinct(model.classes)
    lines = []
    if losses:
        rows = (dict(zip(labels, map(str, costs), strict=True)) for costs in losses.costs)
        loss = dict(zip(losses.actions, rows, strict=True))
        lines += [f"loss = {loss!r}", "print(answer.risks(loss))", "print(answer.decide(loss))"]
    if pair:
        a, b = (labels[model.classes.index(label)] for label in pair)
        lines += [f"g = model.discriminant({a!r}, against={b!r})", "print(g)"]
    return "".join(f"{line}\n" for line in lines)


def _distinct(values: tuple[str, ...]) -> list[str]:
    """Add primes to values that differ only in letter case, which the API would merge."""
    keys = [category_key(value) for value in values]
    seen: Counter[str | float] = Counter()
    spelt = []
    for value, key in zip(values, keys, strict=True):
        spelt.append(value + "′" * seen[key])
        seen[key] += 1
    return spelt
