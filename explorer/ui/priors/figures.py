"""A parameter's prior and posterior, and the spread of the answer that follows from them."""

from collections.abc import Sequence

import numpy as np
from htpy import Element, Node, b, div, p, span

from explorer.figures import numbers
from explorer.figures.curves import line, polygon, svg
from explorer.figures.document import Formulas, Group, Picture
from explorer.figures.palette import chip, tint
from explorer.locales import _
from explorer.models.algebra.ratio import Ratio
from explorer.models.core.answer import Answer
from explorer.models.core.notation import equals
from explorer.models.priors.dirichlet import Beta, PosteriorDraws
from explorer.tables.cells import Floats

polyline, rect = Element("polyline"), Element("rect")

WIDTH, HEIGHT = 200, 60
BARS = 40


def _frame(label: str, shapes: Node, look: str = ".curves.belief") -> Node:
    frame = {"viewBox": f"0 0 {WIDTH} {HEIGHT}", "preserveAspectRatio": "none"}
    return [
        svg(look, frame, role="img", aria_label=label)[shapes],
        p(".ends", data_text="")[span["0"], span["0.5"], span["1"]],
    ]


def _mark(at: float, look: str) -> Element:
    x = f"{at * WIDTH:.1f}"
    return line(look, x1=x, x2=x, y1="0", y2=str(HEIGHT))


def parameter(ratio: Ratio, k: int, title: str, asked: bool) -> Formulas:
    """Draw one probability's Beta prior and posterior, with its plain and smoothed estimates."""
    prior, posterior = Beta.prior(ratio), Beta.posterior(ratio)
    mean = float(ratio.value)
    low, high = posterior.quantiles()
    evenly = np.linspace(0, 1, 41)
    # Extra points go where the mass is, so that a narrow posterior is not missed.
    by_mass = posterior.quantiles(np.linspace(0.001, 0.999, 25))
    x = np.concatenate([evenly, by_mass, [low, high]])
    x = np.unique(x.clip(1e-5, 1 - 1e-5))
    # The scale holds still until the curve outgrows it. An endless peak at an end is cut off.
    [density_at_mean] = posterior.density(np.array([mean]))
    top = max(4.0, float(density_at_mean) * 1.25)

    def points(beta: Beta, along: Floats) -> str:
        heights = np.minimum(beta.density(along) / top, 1)
        pixels = zip(along * WIDTH, HEIGHT * (1 - heights), strict=True)
        return " ".join(f"{across:.1f},{down:.1f}" for across, down in pixels)

    def area(along: Floats, look: str) -> Element:
        ends = f"{along[-1] * WIDTH:.1f},{HEIGHT} {along[0] * WIDTH:.1f},{HEIGHT}"
        return polygon(look, points=f"{points(posterior, along)} {ends}")

    inside = x[(x >= low) & (x <= high)]
    shapes = [
        area(x, ".posterior"),
        len(inside) > 0 and area(inside, ".interval"),
        polyline(".prior", points=points(prior, x)),
        ratio.total > 0 and _mark(float(Ratio(ratio.count, ratio.total).value), ".count"),
        _mark(mean, ".mean"),
    ]
    interval = f"90%: {low:.2f}–{high:.2f}"
    counted = f"{numbers.plain_number(ratio.count)}/{numbers.plain_number(ratio.total)}"
    sums = f"{counted} → {numbers.fraction(ratio)}"
    look = ".card.asked" if asked else ".card"
    parts = [
        p(".name", title=title)[chip(k, title, exported=f"{title}:")],
        _frame(interval, shapes),
        p(".sums")[b[sums], span(".aside", data_text=f" ({interval})")[interval]],
    ]
    return Formulas([parts], div(look, style=tint(k)))


def parameters(
    name: str, cells: Sequence[tuple[str, int, str, Ratio]], asked: str | None, classes: int
) -> Node:
    """Draw a card for each cell: a value, a class's position and label, and their ratio."""
    cards = []
    for value, k, label, ratio in cells:
        title = f"p({equals(name, value)} | {equals('y', label)})"
        cards.append(parameter(ratio, k, title, value == asked))
    legend = [
        ("prior", _("prior")),
        ("interval", _("posterior (90% shaded)")),
        ("count", _("plain count")),
        ("mean", _("smoothed estimate")),
    ]
    return [
        Picture(p(".facts.aside.signs")[[span(f".sign.{look}")[words] for look, words in legend]]),
        Group(div(".beliefs", style=f"--across:{classes}"), cards),
    ]


def _histogram(shares: Floats) -> list[Element]:
    heights = shares / shares.max() * HEIGHT
    return [
        rect(
            x=f"{i * WIDTH / BARS:.1f}",
            y=f"{HEIGHT - height:.1f}",
            width=f"{0.9 * WIDTH / BARS:.1f}",
            height=f"{height:.1f}",
        )
        for i, height in enumerate(heights)
    ]


def answers(spread: PosteriorDraws, answer: Answer) -> Node:
    """Show how the winning class's probability varies over draws of the parameters."""
    label = answer.best[0]
    k = list(answer.joint).index(label)
    estimate = float(answer.posterior[label])
    low, high = spread.interval
    bars = _histogram(spread.histogram(BARS))
    sentence = _(
        "90% of the draws lie between {low} and {high}. Class {label} wins {wins} of all draws, so "
        "the verdict flips in {flips}.",
        low=f"{low:.2f}",
        high=f"{high:.2f}",
        label=label,
        wins=numbers.percent(spread.wins),
        flips=numbers.percent(1 - spread.wins),
    )
    if len(answer.best) > 1:
        sentence = _(
            "The smoothed answer is a tie, and class {label} wins {wins} of the draws.",
            label=label,
            wins=numbers.percent(spread.wins),
        )
    picture = _frame(sentence, [bars, _mark(estimate, ".mean")], ".curves.belief.tall")
    title = f"p({equals('y', label)} | x) = {numbers.posterior(answer, label)}"
    caption = _("and its spread, over draws from the curves")
    return [
        Picture(div(".card.draws", style=tint(k))[p[b[title], " ", caption], picture]),
        p(".verdict")[sentence],
    ]


def sampling(spread: PosteriorDraws, answer: Answer) -> Node:
    """Explain the histogram: how it is drawn, and why its mean is not the smoothed answer."""
    method = _(
        "Each draw takes every counted probability from its posterior, and works the answer again."
    )
    means = _(
        "The line is the smoothed answer, {estimate}. The mean of the {draws:,} draws, "
        "{mean}, need not equal it: a ratio of means is not a mean of ratios.",
        estimate=numbers.posterior(answer, answer.best[0]),
        draws=len(spread.draws),
        mean=f"{spread.mean:.2f}",
    )
    return [p[method], p[means]]
