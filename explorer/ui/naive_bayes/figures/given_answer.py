"""What is drawn of an answer from given probabilities."""

from collections.abc import Mapping

from htpy import Node, p, span

from explorer.figures import listings, numbers, remarks
from explorer.figures.curves import density_curves
from explorer.figures.description import probability
from explorer.figures.palette import chip
from explorer.figures.working import WorkingView
from explorer.locales import _
from explorer.models.core.answer import Answer
from explorer.models.core.classifier import Classifier
from explorer.models.factors.gaussian import GaussianFactor
from explorer.models.factors.variance import query_number
from explorer.models.given.natural import natural_frequencies
from explorer.models.given.reading import TypedReading
from explorer.models.given.typed import TypedModel
from explorer.tables.cells import tidy_one
from explorer.tables.table import abbreviated_list
from explorer.ui.naive_bayes.figures.natural import natural_picture


def working_view(typed: TypedModel, model: Classifier, query: Mapping[str, str]) -> WorkingView:
    return WorkingView(
        model.explain(query),
        numbers.symbols(tidy_one(feature.name) for feature in typed.features),
        model.features,
        range(len(model.classes)),
        choosable=False,
        losses=typed.losses.read(model.classes) if typed.losses else None,
    )


def unbalanced(reading: TypedReading) -> Node:
    warning = _("Some probabilities do not sum to 1. This is worked with them as they are typed.")
    return reading.is_unbalanced and remarks.notice(warning)


def zeros(answer: Answer) -> Node:
    names = [
        f"{probability(term, label)} = 0"
        for term in answer.terms
        for label, ratio in zip(answer.joint, term.ratios or (), strict=False)
        if not ratio.numerator
    ]
    if not names:
        return None
    said = _(
        "{zeros}: one zero makes the whole product zero.",
        zeros=abbreviated_list(names, remarks.MOST),
    )
    return remarks.notice(said, tone="change")


def pictures(model: Classifier, answer: Answer) -> Node:
    """Draw the natural frequencies of a lone feature, and the bell curves of any numbers."""
    curves = [_bell_curves(factor.gaussian, answer) for factor in model.factors if factor.gaussian]
    return [frequencies(answer), listings.cards(curves, ".given-curves")]


def frequencies(answer: Answer) -> Node:
    found = natural_frequencies(answer)
    return natural_picture(found, list(answer.joint)) if found else None


def _bell_curves(factor: GaussianFactor, answer: Answer) -> Node:
    mark = query_number(answer.given, factor.name)
    x, heights = factor.curves(range(len(answer.joint)), mark)
    label = _("Bell curves of {name} for each class, with the query marked", name=factor.name)
    ends = [span[numbers.mean_text(end, factor.deviations.max())] for end in x[[0, -1]]]
    rows = [
        listings.row(chip(k, y), numbers.mean_text(mean, deviation), numbers.decimal(deviation))
        for k, (y, mean, deviation) in enumerate(
            zip(answer.joint, factor.means, factor.deviations, strict=True)
        )
    ]
    curves = density_curves(x, dict(enumerate(heights)), mark, label)
    titles = [_("mean"), _("s.d.")]
    return listings.card(f"p({factor.name} | y)", titles, rows, curves, p(".ends")[ends])
