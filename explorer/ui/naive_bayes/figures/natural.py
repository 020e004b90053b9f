"""The picture of natural frequencies: so many cases, split by class and then by the value."""

from collections.abc import Sequence

from htpy import Element, Node, b, div, p, path, span, svg

from explorer.figures.document import Group, Heading, Picture
from explorer.figures.palette import chip, tint
from explorer.locales import _
from explorer.models.core.notation import equals
from explorer.models.given.natural import NaturalFrequencies

WIDE, HIGH = 250, 40  # squares


def natural_picture(found: NaturalFrequencies, labels: Sequence[str]) -> Node:
    seen = equals(found.name, found.value)
    branches = [
        div(".branch", style=tint(k))[
            p[b[f"{found.in_class[k]:,}"], chip(k, label)],
            p(".leaf.seen")[b[f"{found.with_value[k]:,}"], span[seen]],
            p(".leaf")[b[f"{found.in_class[k] - found.with_value[k]:,}"], span[_("the others")]],
        ]
        for k, label in enumerate(labels)
    ]
    shares = (
        _("{count:,} of class {label}", count=n, label=label)
        for n, label in zip(found.with_value, labels, strict=True)
    )
    moral = _(
        "So {total:,} have {value}: {shares}.",
        total=sum(found.with_value),
        value=seen,
        shares=_(", ").join(shares),
    )
    rounded = found.is_rounded and span(".aside")[_("Rounded to whole cases.")]
    content: list[Node] = [
        Heading([_("Of {cases:,} cases", cases=found.cases), " ", rounded]),
        Picture([_squares(found), div(".branches")[branches]]),
        p(".moral")[moral],
    ]
    return Group(div(".natural"), content)


def _squares(found: NaturalFrequencies) -> Element:
    """Give each class its share of the squares, and fill those of the cases with the value."""
    per_case = WIDE * HIGH / found.cases
    shapes = []
    start = 0.0
    for k, (size, seen) in enumerate(zip(found.in_class, found.with_value, strict=True)):
        middle, end = start + seen * per_case, start + size * per_case
        shapes.append(path(".seen", d=_run(start, middle), style=tint(k)))
        shapes.append(path(d=_run(middle, end), style=tint(k)))
        start = end
    lines = [f"M{x} 0V{HIGH}" for x in range(WIDE)] + [f"M0 {y}H{WIDE}" for y in range(HIGH)]
    label = _("The cases as squares, in full colour where they have the observed value")
    picture = svg(viewBox=f"0 0 {WIDE} {HIGH}", role="img", aria_label=label)
    return picture[shapes, path(".lines", d="".join(lines))]


def _run(start: float, end: float) -> str:
    """Outline the squares from one count to another, column by column."""
    first, top = divmod(start, HIGH)
    last, bottom = divmod(end, HIGH)
    if first == last:
        return f"M{first:g} {top:g}h1V{bottom:g}h-1z"
    return f"M{first:g} {top:g}h1V0H{last + 1:g}V{bottom:g}h-1V{HIGH}H{first:g}z"
