"""The panels beside the plane: errors, the reason for a difference, the four models, the probe."""

from collections.abc import Collection, Sequence

import numpy as np
from htpy import Element, Node, b, div, p, span

from explorer.figures import numbers
from explorer.figures.actions import act
from explorer.figures.models import model_name
from explorer.figures.palette import chip
from explorer.figures.working import WorkingView, leading_classes, posteriors, products
from explorer.locales import _
from explorer.models.classifiers.family import FAMILY
from explorer.models.plane.plane import FittedModel, disagreement
from explorer.models.plane.scene import Point
from explorer.tables.cells import Floats, spell

AGREE = 0.03
TILTED, UNEQUAL = 0.25, 1.4


def why(naive: FittedModel, gda: FittedModel, qda: FittedModel) -> str:
    """What Naive Bayes and GDA believe differently of these points."""
    share = disagreement(naive, gda)
    correlation, spreads = gda.shapes()[0, 2], naive.shapes()[:, :2]
    ratio = float((spreads.max(axis=0) / spreads.min(axis=0)).max())
    sentences = [
        _("Naive Bayes and GDA disagree on {share} of the points.", share=numbers.percent(share))
    ]
    if abs(correlation) >= TILTED:
        sentences.append(
            _(
                "Within a class the features have correlation {r}: GDA tilts its ellipses to "
                "match, and Naive Bayes cannot.",
                r=numbers.decimal(correlation, 2),
            )
        )
    if np.ptp(qda.shapes()[:, 2]) >= 2 * TILTED and not qda.model.notes:
        sentences.append(_("The classes tilt differently, which only QDA can follow."))
    if ratio >= UNEQUAL and not naive.model.notes:
        sentences.append(
            _(
                "One class is {ratio} times as spread as another: Naive Bayes follows that and "
                "bends, while GDA shares one covariance and stays straight.",
                ratio=numbers.decimal(ratio, 2),
            )
        )
    if len(sentences) == 1:
        sentences.append(
            _("They see little correlation and similar spreads, so their ellipses are much alike.")
        )
    elif share < AGREE:
        sentences.append(_("Here that hardly changes an answer."))
    return " ".join(sentences)


def _matrix(covariance: Floats) -> Element:
    return span(".matrix")[[span[numbers.decimal(value, 2)] for value in covariance.ravel()]]


def chooser(fitted: dict[str, FittedModel], chosen: Collection[str]) -> Element:
    """The 2×2 of covariances. Choosing a cell shows or hides its model."""

    def cell(key: str) -> Element:
        model, member = fitted[key], FAMILY[key]
        covariances = model.gaussian.covariances
        matrices = (
            [span(".whole")["Σ ", _matrix(covariances[0])]]
            if member.shared
            else [
                span(".whole")[chip(k, ""), _matrix(covariance)]
                for k, covariance in list(zip(model.classes, covariances, strict=True))[:4]
            ]
        )
        count = _("{count} parameters", count=member.parameters(len(model.classes), 2))
        button = act(".choice", "model", key, pressed=key in chosen)
        return button[
            b[model_name(key)],
            span(".matrices")[matrices, "…" * (1 < len(matrices) < len(covariances))],
            span(".aside")[count],
        ]

    return div(".family")[
        span,
        span(".aside")[_("full: may tilt")],
        span(".aside")[_("diagonal: upright")],
        span(".aside.side")[_("shared")],
        cell("gda"),
        cell("diagonal"),
        span(".aside.side")[_("per class")],
        cell("qda"),
        cell("nb"),
    ]


def probe(models: Sequence[FittedModel], at: Point) -> Node:
    where = ", ".join(spell(value).replace("-", "−") for value in at)
    heading = p[b[f"x = ({where})"], " ", act(".link", "unprobe")[_("Remove the probe")]]
    return [heading, [_worked(model, at) for model in models]]


def _worked(model: FittedModel, at: Point) -> Element:
    answer, axes = model.explain(at), model.plane.axes
    symbols, classes = numbers.symbols(axes), leading_classes(answer)
    view = WorkingView(answer, symbols, axes, classes, choosable=False, hues=model.classes)
    detail: Node = None
    if FAMILY[model.key].shared:
        leaders = sorted(answer.log_joint, key=lambda label: -answer.log_joint[label])[:2]
        detail = _line(model, view.classes, *sorted(map(model.plane.labels.index, leaders)))
    elif FAMILY[model.key].diagonal:
        detail = p(".aside")[_("The two densities are the heights of the bells along the axes.")]
    hidden = len(answer.joint) - len(view.classes)
    more = hidden > 0 and p(".aside")[_("Less likely classes, not shown: {count}", count=hidden)]
    parts = [b[model_name(model.key)], products(view), posteriors(view), more, detail]
    return div(".working.compact", data_model=model.key)[parts]


def _line(model: FittedModel, shown: Sequence[int], first: int, second: int) -> Node:
    gaussian, deviations = model.gaussian, model.shapes()[0, :2]
    means = [
        span(".whole")[chip(k, ""), f"μ = ({', '.join(map(numbers.located, mean, deviations))})"]
        for k, mean in ((model.classes[j], gaussian.means[j]) for j in shown)
    ]
    # Far from the origin, the terms nearly cancel, and need more digits.
    digits = 3 + max(0, int(np.log10(max(1, (abs(gaussian.means) / deviations).max()))))
    a, b_, c = (numbers.decimal(value, digits) for value in model.line(first, second))
    equation = f"{a}·x¹ + {b_}·x² + {c} = 0".replace("+ −", "− ")
    between = _(
        "Line between classes {first} and {second}:",
        first=model.plane.labels[first],
        second=model.plane.labels[second],
    )
    return [
        p(".matrices")[means, span(".whole")["Σ = ", _matrix(gaussian.covariances[0])]],
        p(".aside")[between, " ", b(".whole")[equation]],
    ]
