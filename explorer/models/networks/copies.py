"""Duplicate a column, to show that Naive Bayes counts it twice and that an edge fixes this."""

from collections.abc import Mapping

from explorer.models.core.answer import Answer
from explorer.models.core.classifier import Classifier
from explorer.models.factors.conditional import Variable
from explorer.models.networks.network import GraphClassifier
from explorer.tables.column import Ints


def with_copies(variables: Mapping[str, Variable], name: str, copies: int) -> dict[str, Variable]:
    """Add copies under primed names. They come first, so that the original can be their parent."""
    titles = (name + "′" * primes for primes in range(1, copies + len(variables) + 1))
    new = [title for title in titles if title not in variables][:copies]
    return {**dict.fromkeys(reversed(new), variables[name]), **variables}


def answers_with_copies(
    naive: Classifier,
    variables: Mapping[str, Variable],
    y: Ints,
    query: Mapping[str, str],
    name: str,
    copies: int,
) -> list[Answer]:
    """Answer naively, and then with an edge from the original to each copy."""
    more = with_copies(variables, name, copies)
    repair = [(name, copy) for copy in more if copy not in variables]
    return [GraphClassifier.count(naive, more, y, edges).explain(query) for edges in ([], repair)]
