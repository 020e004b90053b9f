"""What is said of logistic regression: its line, any separation, and its answer at the probe."""

import numpy as np
from htpy import Node, b, div, p, span

from explorer.figures import numbers
from explorer.figures.document import Formulas, Group
from explorer.figures.models import model_name
from explorer.figures.working import FEW_CLASSES
from explorer.locales import _
from explorer.models.core.notation import equals
from explorer.models.plane.logistic import LogisticRegression
from explorer.models.plane.scene import Point
from explorer.tables.cells import Floats
from explorer.ui.boundaries.figures.straight_line import straight_line

FEW_LINES = 3


def summary(model: LogisticRegression, probe: Point | None) -> Node:
    """Write the model's lines, the separation of the classes if any, and the probe's posteriors."""
    lines = list(model.lines.items())
    hidden = len(lines) - FEW_LINES
    content: list[Node] = [
        p[b[model_name(model.key)], " ", span(".aside")[_("without a penalty")]],
        probe and _posteriors(model, probe),
        [_line(model, *pair, log_odds) for pair, log_odds in lines[:FEW_LINES]],
        hidden > 0 and p(".aside")[_("More pairs of classes: {count}", count=hidden)],
        bool(model.losses) and p(".aside")[_("That is the boundary without the losses.")],
        _separation(model),
    ]
    return Group(div(".working.compact.logistic"), content)


def _posteriors(model: LogisticRegression, at: Point) -> Node:
    posterior, labels = model.posterior(at), model.plane.labels
    likeliest = sorted(sorted(model.classes, key=lambda k: -posterior[k])[:FEW_CLASSES])
    in_doubt = posterior.clip(1e-9, 1 - 1e-9)  # a score that only underflows is not certain
    lines = []
    for k in likeliest:
        share = numbers.percent(in_doubt[k])
        related = f"{share[0]} {share[1:]}" if share[0] in "<>" else f"≈ {share}"
        lines.append(f"p({equals('y', labels[k])} | x) {related}")
    return Formulas(lines)


def _line(model: LogisticRegression, first: int, second: int, log_odds: Floats) -> Node:
    labels = {"first": model.plane.labels[first], "second": model.plane.labels[second]}
    x = model.plane.x
    slopes = np.where(abs(log_odds[:2]) * x.std(axis=0) < 1e-7, 0, log_odds[:2])
    if not slopes.any():
        return p(".aside")[_("It finds no line between classes {first} and {second}.", **labels)]
    # Far from the origin, the terms nearly cancel, and need more digits.
    digits = 3 + int(np.log10(max(1, *abs(x.mean(axis=0)) / x.std(axis=0))))
    constant = 0 if abs(log_odds[2]) < 1e-7 else log_odds[2]
    return straight_line(model.plane, first, second, (*slopes, constant), digits)


def _separation(model: LogisticRegression) -> Node:
    if model.separation == "complete":
        return p(".note")[
            _(
                "The classes are linearly separable, so the likelihood has no maximum: the "
                "weights grow without limit. This boundary is one of many that separate them, "
                "and its probabilities are too sure."
            )
        ]
    if model.separation == "partial":
        return p(".note")[
            _(
                "Some classes are linearly separable, apart from any points on the line itself, "
                "so the likelihood has no maximum. The weights between them grow without limit, "
                "and these are where the fit stopped."
            )
        ]
    return None
