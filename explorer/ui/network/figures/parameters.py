"""The count of a network's free parameters, beside that of the full joint table."""

import math
from collections import Counter

from explorer.figures import numbers
from explorer.figures.document import Paragraph
from explorer.locales import _
from explorer.models.networks import parameters
from explorer.models.networks.typed import TypedNetwork

MOST_TERMS = 12  # of a sum that is written out
LONGEST = 10**15


def counts(typed: TypedNetwork) -> Paragraph:
    terms = list(parameters.by_node(typed.values, typed.parents).values())
    added = f"{sum(terms):,}"
    if 1 < len(terms) <= MOST_TERMS:
        added = f"{' + '.join(map(str, terms))} = {added}"
    sizes = sorted(Counter(map(len, typed.values.values())).items())
    powers = (f"{size}{numbers.superscript(n) if n > 1 else ''}" for size, n in sizes)
    joint = parameters.of_full_joint(typed.values)
    result = f"= {joint:,}" if joint < LONGEST else f"≈ {numbers.from_log(math.log(joint))}"
    text = _(
        "Free parameters in these tables: {count}. In the full joint table: {joint}.",
        count=added,
        joint=f"{' × '.join(powers)} − 1 {result}",
    )
    return Paragraph(text, ".note")
