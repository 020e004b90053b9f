"""A waterfall chart of one answer: from the prior, through each factor's push, to the posterior."""

import math
from collections.abc import Mapping, Sequence
from itertools import accumulate

from htpy import Element, Node, caption, p, span, table, tbody, td, th, thead, tr

from explorer.figures import numbers
from explorer.figures.document import Picture
from explorer.figures.palette import chip, tint
from explorer.locales import _
from explorer.models.classifiers.contributions import Columns, pushes
from explorer.models.core.answer import Answer
from explorer.models.core.classifier import Classifier
from explorer.models.core.notation import equals
from explorer.tables.table import abbreviated_list

MOST_BARS = 10
LONGEST_VALUE = 24


def waterfall(
    model: Classifier,
    answer: Answer,
    query: Mapping[str, str],
    rival: str | None = None,
    hues: Sequence[int] = (),
) -> Node:
    """Compare the likeliest class with `rival`, or else with the next likeliest."""
    if not answer.posterior:
        return None
    best, second, *_others = sorted(model.classes, key=lambda label: -answer.log_joint[label])
    rival = rival if rival and rival != best and rival in model.classes else second
    steps = _steps(pushes(model, answer, best, rival), {**answer.given, **query})
    towards, against = (
        (hues or range(len(model.classes)))[model.classes.index(y)] for y in (best, rival)
    )
    places = _places([push for _title, push in steps])
    rows = [
        _row(title, _odds(push), start, end, towards if push >= 0 else against, places[0])
        for (title, push), start, end in zip(steps, places, places[1:], strict=False)
    ]
    total = answer.log_joint[best] - answer.log_joint[rival]
    result = f"{_('Posterior')}: {numbers.posterior(answer, best)}"
    rows.append(_row(result, _odds(total), places[0], places[-1], towards, places[0], ".total"))
    sides = th(".sides", scope="col")[
        span["← ", chip(against, rival)], span[chip(towards, best), " →"]
    ]
    head = thead[tr[td, sides, th(scope="col")[_("Odds")]]]
    heading = _("How each factor moves the odds")
    in_words = "; ".join(f"{title} {_odds(push)}" for title, push in steps)
    is_chained = len(answer.terms) < len(steps)
    return [
        Picture(
            table(".figures.waterfall")[caption[heading], head, tbody[rows]],
            f"{heading} ({best} : {rival}): {in_words}",
        ),
        is_chained and p(".note")[_("Here each feature's push is given the columns before it.")],
    ]


def _steps(found: Mapping[Columns, float], values: Mapping[str, str]) -> list[tuple[str, float]]:
    """Title the prior and the strongest factors, and add up the others."""
    counted = [columns for columns in found if columns and not math.isnan(found[columns])]
    strongest = sorted(counted, key=lambda columns: -abs(found[columns]))
    steps = [(_("Prior"), found.get((), 0.0))]
    for columns in strongest[:MOST_BARS]:
        asked = (equals(name, values[name][:LONGEST_VALUE]) for name in columns)
        steps.append((abbreviated_list(asked, 2), found[columns]))
    if others := strongest[MOST_BARS:]:
        title = _("other factors: {count}", count=len(others))
        steps.append((title, sum(found[columns] for columns in others)))
    return steps


def _places(steps: Sequence[float]) -> list[float]:
    """Place even odds, and the odds after each step, on a scale from 0 to 1."""
    # An infinite push, from a count of zero, is drawn longer than all the others together.
    longest = 2 * max(1, sum(abs(push) for push in steps if math.isfinite(push)))
    ends = [0, *accumulate(max(-longest, min(longest, push)) for push in steps)]
    low, high = min(*ends, -0.2), max(*ends, 0.2)
    return [(end - low) / (high - low) for end in ends]


def _odds(push: float) -> str:
    size = "∞" if math.isinf(push) else numbers.from_log(abs(push), 3)
    return f"÷{size}" if push < 0 and size != "1" else f"×{size}"


def _row(
    title: str, odds: str, start: float, end: float, hue: int, even: float, look: str = ""
) -> Element:
    bar = span(style=f"left:{min(start, end):.2%};width:{abs(end - start):.2%}")
    track = td(".track", style=f"{tint(hue)};--even:{even:.2%}")[bar]
    return tr(look)[th(scope="row")[title], track, td[odds]]
