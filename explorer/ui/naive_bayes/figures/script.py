"""A Python script that reproduces an answer through the public API."""

from collections import Counter
from collections.abc import Mapping

import numpy as np

from explorer.models.classifiers.naive_bayes import NaiveBayes
from explorer.models.core.options import Options
from explorer.models.factors.categorical import CategoricalFactor
from explorer.models.networks.network import Variable
from explorer.tables.cells import category_key
from explorer.tables.table import Table


def script(model: NaiveBayes, table: Table, query: Mapping[str, str], options: Options) -> str:
    """Values are written as the page counted them, since bins and case are choices of the page."""
    columns, kinds, asked = {}, {}, {}
    for factor in model.factors:
        [name] = factor.columns
        columns[name], kinds[name] = table[name].texts.tolist(), model.kinds[name]
        asked[name] = query.get(name, "")
        if isinstance(factor, CategoricalFactor):
            spelt = np.array([*_apart(factor.values), ""], object)
            columns[name], kinds[name] = spelt[Variable.of(factor, table).x].tolist(), "category"
            asked[name] = spelt[factor.position(asked[name])]
    labels = np.array([*_apart(model.classes), ""], object)
    columns[model.target] = labels[table[model.target].categories.codes].tolist()
    cells = "".join(f"    {name!r}: {texts!r},\n" for name, texts in columns.items())
    return (
        "import pandas as pd\nfrom explorer import NaiveBayes\n\n"
        f"table = pd.DataFrame({{\n{cells}}})\n"
        f"model = NaiveBayes.fit(\n    table,\n    target={model.target!r},\n    kinds={kinds!r},\n"
        f"    alpha={float(model.alpha)!r},\n    smooth_prior={model.smooth_prior},\n"
        f"    variance={options.variance!r},\n    text_model={options.text_model!r},\n)\n"
        f"answer = model.explain({asked!r})\n"
        "print(answer.joint)\nprint(answer.posterior)\n"
    )


def _apart(values: tuple[str, ...]) -> list[str]:
    """Values that were kept apart get primes, or the API would merge them by their case."""
    keys = [category_key(value) for value in values]
    seen: Counter[str | float] = Counter()
    spelt = []
    for value, key in zip(values, keys, strict=True):
        spelt.append(value + "′" * seen[key])
        seen[key] += 1
    return spelt
