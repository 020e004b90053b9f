"""Fit weighted Naive Bayes to a table in which one column is repeated, to see what changes."""

from collections.abc import Iterable, Mapping, Sequence

from explorer.models.classifiers.choice import choosing
from explorer.models.classifiers.naive_bayes import fitted
from explorer.models.classifiers.weighted import WeightedNaiveBayes
from explorer.models.core.options import Options
from explorer.tables.dataset import Dataset, Source
from explorer.tables.table import Table, distinct_names


def weighted_with_copies(
    data: Dataset, options: Options, columns: Sequence[str], copied: str, counts: Iterable[int]
) -> dict[int, WeightedNaiveBayes]:
    """Fit a model on some columns for each of several numbers of copies of one of them."""
    kept = [*columns, *data.columns_of("weight"), data.target]
    models = {}
    for count in counts:
        originals = [*kept, *[copied] * count]
        names = dict(zip(distinct_names(originals), originals, strict=True))
        table = Table({name: data.table[old] for name, old in names.items()}, data.table.index)
        guesses = {name: data.guesses[old] for name, old in names.items()}
        repeated = Dataset(table, data.target, guesses, Source())
        naive = fitted(repeated, choosing(options, "weighted"), "cuts")
        models[count] = WeightedNaiveBayes.upon(naive, table)
    return models


def query_with_copies(
    model: WeightedNaiveBayes, query: Mapping[str, str], copied: str, columns: Sequence[str]
) -> dict[str, str]:
    """Give each copy, which is any feature but `columns`, its original's value."""
    return {name: query.get(name if name in columns else copied, "") for name in model.features}
