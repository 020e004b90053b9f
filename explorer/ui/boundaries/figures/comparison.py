"""The panels beside the plane: errors, the reason for a difference, the four models, the probe."""

from collections.abc import Collection, Sequence

import numpy as np
from htpy import Element, Node, b, div, p, span

from explorer.figures import numbers
from explorer.figures.actions import act
from explorer.figures.models import model_name
from explorer.figures.palette import chip
from explorer.figures.parameters import matrix, parameters
from explorer.figures.working import WorkingView, deciding, leading_classes, posteriors, products
from explorer.locales import _
from explorer.models.classifiers.family import FAMILY
from explorer.models.plane.classifiers import FittedModel, disagreement
from explorer.models.plane.scene import Point
from explorer.tables.cells import spell

AGREE = 0.03  # a share of the points
TILTED = 0.25  # a correlation
UNEQUAL = 1.4  # a ratio of standard deviations
MOST_MATRICES = 4


def why(naive: FittedModel, gda: FittedModel, qda: FittedModel) -> str:
    """Say what the models believe differently of these points, and what comes of it."""
    if naive.losses:
        return _(
            "Each model takes the action of least expected loss, so its boundary is where two "
            "actions have the same risk. Naive Bayes and GDA disagree on {share} of the points.",
            share=numbers.percent(disagreement(naive, gda)),
        )
    points = len(naive.plane.y)
    if naive.ties == gda.ties == points:
        sentences = _all_tied(gda)
    else:
        sentences = _naive_against_gda(naive, gda)
    if qda.tilt_range() >= 2 * TILTED:
        sentences.append(_("The classes tilt differently, which only QDA can follow."))
    return " ".join(sentences)


def _all_tied(gda: FittedModel) -> list[str]:
    sentences = [_("Naive Bayes and GDA tie on every point, so they cannot choose a class.")]
    if gda.same_means(gda.classes):
        sentences.append(_("The classes have the same mean, so no line parts them."))
    return sentences


def _naive_against_gda(naive: FittedModel, gda: FittedModel) -> list[str]:
    share = disagreement(naive, gda)
    correlation = gda.shapes()[0, 2]
    ratio = naive.spread_ratio()
    all_vary = naive.plane.varies[naive.classes].all()
    is_tilted = abs(correlation) >= TILTED
    is_unequal = ratio >= UNEQUAL
    sentences = [
        _("Naive Bayes and GDA disagree on {share} of the points.", share=numbers.percent(share))
    ]
    if is_tilted:
        sentences.append(
            _(
                "Within a class the features have correlation {r}: GDA tilts its ellipses to "
                "match, and Naive Bayes cannot.",
                r=numbers.decimal(correlation, 2),
            )
        )
    if is_unequal:
        sentences.append(
            _(
                "One class is {ratio} times as spread as another: Naive Bayes follows that and "
                "bends, while GDA shares one covariance and stays straight.",
                ratio=numbers.decimal(ratio, 2),
            )
        )
    if (is_tilted or is_unequal) and share < AGREE:
        sentences.append(_("Here that hardly changes an answer."))
    if abs(correlation) < TILTED and ratio < UNEQUAL and all_vary:
        sentences.append(
            _("They see little correlation and similar spreads, so their ellipses are much alike.")
        )
    return sentences


def chooser(fitted: dict[str, FittedModel], chosen: Collection[str]) -> Element:
    """Draw the 2×2 of covariances. Choosing a cell shows or hides its model."""

    def cell(key: str) -> Element:
        model, member = fitted[key], FAMILY[key]
        covariances = model.gaussian.covariances
        if member.shared:
            matrices = [span(".whole")["Σ ", matrix(covariances[0], model.plane)]]
        else:
            by_class = zip(model.classes, covariances[:MOST_MATRICES], strict=False)
            matrices = [
                span(".whole")[chip(k, ""), matrix(own, model.plane)] for k, own in by_class
            ]
        some_hidden = not member.shared and len(covariances) > MOST_MATRICES
        count = _("{count} parameters", count=member.parameters(len(model.classes), 2))
        button = act(".choice", "model", key, pressed=key in chosen)
        return button[
            b[model_name(key)],
            span(".matrices")[matrices, some_hidden and "…"],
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


def probe(models: Sequence[FittedModel], at: Point, bells: bool, typed: Sequence[str] = ()) -> Node:
    """Work one point under each model. `bells` says whether the picture shows the bells."""
    coordinates = at[: len(models[0].plane.axes)]
    where = ", ".join(typed or map(spell, coordinates)).replace("-", "−")
    place = f"x = ({where})" if len(coordinates) > 1 else f"x = {where}"
    heading = p[b[place], " ", act(".link", "unprobe")[_("Remove the probe")]]
    return [heading, [_worked(model, at, bells) for model in models]]


def _worked(model: FittedModel, at: Point, bells: bool) -> Element:
    answer = model.explain(at)
    axes = model.plane.axes
    symbols = numbers.symbols(axes)
    classes = leading_classes(answer)
    view = WorkingView(
        answer, symbols, axes, classes, choosable=False, hues=model.classes, losses=model.own_losses
    )
    detail: Node = None
    if model.plane.is_line or (model.plane.typed and not FAMILY[model.key].shared):
        detail = parameters(model, view.classes)
    elif FAMILY[model.key].shared:
        leaders = sorted(answer.log_joint, key=lambda label: -answer.log_joint[label])[:2]
        first, second = sorted(map(model.plane.labels.index, leaders))
        detail = [parameters(model, view.classes), not model.losses and _line(model, first, second)]
    elif FAMILY[model.key].diagonal and bells:
        detail = p(".aside")[_("The two densities are the heights of the bells along the axes.")]
    hidden = len(answer.joint) - len(view.classes)
    more = hidden > 0 and p(".aside")[_("Less likely classes, not shown: {count}", count=hidden)]
    verdict = bool(model.plane.typed) and p(".verdict")[view.described.verdict]
    decision = deciding(view.described.decision)
    parts = [
        b[model_name(model.key)],
        products(view),
        posteriors(view),
        more,
        verdict,
        decision,
        detail,
    ]
    return div(".working.compact", data_model=model.key)[parts]


def _line(model: FittedModel, first: int, second: int) -> Node:
    if not np.isfinite(model.model.log_prior).all():
        return None  # a class with a prior of 0 never wins
    labels = {"first": model.plane.labels[first], "second": model.plane.labels[second]}
    if model.same_means([first, second]):
        return p(".aside")[
            _("Classes {first} and {second} have the same mean, so no line parts them.", **labels)
        ]
    # Far from the origin, the terms nearly cancel, and need more digits.
    deviations_out = (abs(model.gaussian.means) / model.shapes()[0, :2]).max()
    digits = 3 + int(np.log10(max(1, deviations_out)))
    across, up, constant = (numbers.decimal(value, digits) for value in model.line(first, second))
    equation = f"{across}·x¹ + {up}·x² + {constant} = 0".replace("+ −", "− ")
    between = _("Line between classes {first} and {second}:", **labels)
    return p(".aside")[between, " ", b(".whole")[equation]]
