"""The panels beside the plane: errors, the reason for a difference, the four models, the probe."""

from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass

import numpy as np
from htpy import Element, Node, b, div, p, span

from explorer.figures import numbers
from explorer.figures.actions import act
from explorer.figures.document import Group
from explorer.figures.models import model_name
from explorer.figures.palette import chip
from explorer.figures.parameters import matrix, parameters
from explorer.figures.working import WorkingView, deciding, leading_classes, posteriors, products
from explorer.locales import _
from explorer.models.classifiers.family import FAMILY
from explorer.models.plane.classifiers import FittedModel, disagreement
from explorer.models.plane.scene import Point
from explorer.tables.cells import spell
from explorer.ui.boundaries.figures.straight_line import straight_line

AGREE = 0.03  # a share of the points
TILTED = 0.25  # a correlation
UNEQUAL = 1.4  # a ratio of standard deviations
MOST_MATRICES = 4
MEASURING = ("gda", "nb", "qda")  # the models whose fits show the classes' shapes


def why(drawn: Sequence[FittedModel], family: Mapping[str, FittedModel], is_alone: bool) -> str:
    """Say how the drawn models differ. The classes' shapes are measured from `family`.

    `is_alone` says that one model is drawn, without even logistic regression beside it.
    """
    agreement = [_agreement(drawn)] if is_alone or len(drawn) > 1 else []
    if drawn[0].losses:
        risk = _(
            "Each model takes the action of least expected loss, so its boundary is where two "
            "actions have the same risk."
        )
        return " ".join([risk, *agreement])
    traits = _traits(family)
    tied = [model for model in drawn if model.ties == len(model.plane.y)]
    sentences = agreement if len(tied) < len(drawn) else []
    if tied:
        sentences += _ties(tied)
    for trait in traits:
        sentences += [trait.sentence, _who_follows(trait, drawn)]
    if len(drawn) > 1 and not tied:
        sentences += _outcome(drawn, traits)
    return " ".join(sentences)


@dataclass(frozen=True)
class _Trait:
    """Something about the classes' shapes, and the covariance that a model needs to follow it."""

    sentence: str
    needs_full: bool = False
    needs_per_class: bool = False

    def is_followed_by(self, model: FittedModel) -> bool:
        member = FAMILY[model.key]
        lacks_tilt = self.needs_full and member.diagonal
        return not lacks_tilt and not (self.needs_per_class and member.shared)


def _traits(family: Mapping[str, FittedModel]) -> list[_Trait]:
    traits = []
    correlation = family["gda"].shapes()[0, 2]
    if abs(correlation) >= TILTED:
        sentence = _(
            "Within a class the features have correlation {r}, which calls for tilted ellipses.",
            r=numbers.decimal(correlation, 2),
        )
        traits.append(_Trait(sentence, needs_full=True))
    ratio = family["nb"].deviation_ratio()
    if ratio >= UNEQUAL:
        sentence = _(
            "One class has {ratio} times the standard deviation of another, which calls for a "
            "curved boundary.",
            ratio=numbers.decimal(ratio, 2),
        )
        traits.append(_Trait(sentence, needs_per_class=True))
    if family["qda"].tilt_range() >= 2 * TILTED:
        sentence = _("The classes tilt differently, which calls for a full covariance for each.")
        traits.append(_Trait(sentence, needs_full=True, needs_per_class=True))
    return traits


def _names(models: Sequence[FittedModel]) -> str:
    *others, last = (_(FAMILY[model.key].name) for model in models)
    return _("{others} and {last}", others=_(", ").join(others), last=last) if others else last


def _agreement(drawn: Sequence[FittedModel]) -> str:
    if len(drawn) == 1:
        return _("Only {model} is drawn.", model=_names(drawn))
    share = numbers.percent(disagreement(*drawn))
    return _("{models} disagree on {share} of the points.", models=_names(drawn), share=share)


def _ties(tied: Sequence[FittedModel]) -> list[str]:
    sentences = [_("Every point is a tie for {models}.", models=_names(tied))]
    if tied[0].same_means(tied[0].classes):
        sentences.append(_("The classes have the same mean, so no line parts them."))
    return sentences


def _who_follows(trait: _Trait, drawn: Sequence[FittedModel]) -> str:
    able = [model for model in drawn if trait.is_followed_by(model)]
    unable = [model for model in drawn if model not in able]
    if not unable:
        return _("{able} can follow that.", able=_names(able))
    if not able:
        return _("{unable} cannot follow that.", unable=_names(unable))
    return _(
        "{able} can follow that, but {unable} cannot.", able=_names(able), unable=_names(unable)
    )


def _outcome(drawn: Sequence[FittedModel], traits: Sequence[_Trait]) -> list[str]:
    """Say so if the models' differences hardly matter here."""
    tells_models_apart = any(len(set(map(trait.is_followed_by, drawn))) > 1 for trait in traits)
    if tells_models_apart and disagreement(*drawn) < AGREE:
        return [_("Here that hardly changes an answer.")]
    if not traits and drawn[0].plane.varies[drawn[0].classes].all():
        return [_("With little correlation and similar variances, the ellipses are much alike.")]
    return []


def about_qda() -> str:
    return _(
        "QDA is quadratic discriminant analysis: each class has its own full covariance, so the "
        "boundary can curve."
    )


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
                span(".whole")[chip(k, ""), matrix(covariance, model.plane)]
                for k, covariance in by_class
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
    place = b[probe_place(models[0], at, typed)]
    heading = p[place, " ", act(".link", "unprobe")[_("Remove the probe")]]
    workings = [probe_working(model, at, bells) for model in models]
    return [heading, _answers(models, at), workings]


def _answers(models: Sequence[FittedModel], at: Point) -> Node:
    """List each model's answer ahead of the working, which may run off the screen."""
    if len(models) == 1 and not models[0].losses:
        return None
    answers = []
    for model in models:
        working = _view(model, at).described
        answer = working.decision.verdict if working.decision else working.verdict
        answers.append([b[model_name(model.key)], span[answer]])
    return div(".probe-answers")[answers]


def risks(models: Sequence[FittedModel], at: Point, typed: Sequence[str]) -> Node:
    """Show each model's decision at the probe, and the expected losses that lead to it."""
    workings = [
        div(".working.compact", data_model=model.key)[
            b[model_name(model.key)], deciding(_view(model, at).described.decision)
        ]
        for model in models
    ]
    return [
        p[b[probe_place(models[0], at, typed)]],
        len(models) > 1 and _answers(models, at),
        workings,
    ]


def probe_place(model: FittedModel, at: Point, typed: Sequence[str]) -> str:
    coordinates = at[: len(model.plane.axes)]
    where = ", ".join(typed or map(spell, coordinates)).replace("-", "−")
    return f"x = ({where})" if len(coordinates) > 1 else f"x = {where}"


def _view(model: FittedModel, at: Point) -> WorkingView:
    answer, axes = model.explain(at), model.plane.axes
    symbols, classes = numbers.subscripted(axes), leading_classes(answer)
    return WorkingView(
        answer, symbols, axes, classes, choosable=False, hues=model.classes, losses=model.own_losses
    )


def probe_working(model: FittedModel, at: Point, bells: bool) -> Group:
    view = _view(model, at)
    answer = view.answer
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
    return Group(div(".working.compact", data_model=model.key), parts)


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
    return straight_line(model.plane, first, second, model.line(first, second), digits)
