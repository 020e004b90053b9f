"""What is said under the working: a veto, an edit's effect, a factor's rows, the model's notes."""

from collections.abc import Iterable

from htpy import Element, Node, b, details, div, li, p, span, summary, ul

from explorer.figures import numbers
from explorer.figures.actions import act
from explorer.figures.description import Multiplicand, Part, probability
from explorer.figures.palette import tint
from explorer.locales import Message, _
from explorer.models.classifiers.insight import changed_terms, vetoes
from explorer.models.core.answer import Answer, Term
from explorer.models.core.factor import RowsBehind
from explorer.tables.table import some

MOST = 3


def notice(text: str, *more: Node, tone: str = "warning") -> Element:
    role = "alert" if tone == "warning" else None
    return div(f".notice.{tone}", role=role)[span[text], more]


def veto(answer: Answer) -> Node:
    if not (zeros := vetoes(answer)):
        return None
    labels = list(answer.joint)
    words = [part for term in answer.terms for part in term.parts]

    def named(term: Term, k: int) -> str:
        written = Part if term in words else Multiplicand
        return written(term, k, labels[k]).name

    counts = [f"{named(t, k)} = {numbers.factor(t, k)}" for t, k in zeros[: MOST + 1]]
    return notice(
        _(
            "{counts}: no such row was seen. One zero makes the whole product zero, so it vetoes "
            "that class whatever the other features say.",
            counts="; ".join(counts[:MOST] + ["…"] * (len(counts) > MOST)),
        ),
        act(".cure", "smooth")[_("Apply Laplace smoothing (α = 1)")],
    )


def measurements(names: list[str]) -> Node:
    if not names:
        return None
    return notice(
        _(
            "These look like measurements, but are counted as categories: {names}.",
            names=some(names),
        ),
        act(".cure", "number", *names)[_("Read them as numbers")],
        tone="change",
    )


def edit_effect(before: Answer, after: Answer) -> Element:
    def value(answer: Answer, term: Term, label: str) -> str:
        return numbers.factor(term, list(answer.joint).index(label))

    # Likelihoods first: an added row moves every prior, which is the lesser news.
    terms = sorted(changed_terms(before, after), key=lambda change: not change[2].given)
    moves = [
        (probability(new, y), value(before, old, y), value(after, new, y)) for y, old, new in terms
    ]
    verdicts = [
        (f"p(y={y} | x)", numbers.posterior(before, y), numbers.posterior(after, y))
        for y in (after.best or before.best)[:1]
    ]
    moves, verdicts = (
        [move for move in found if move[1] != move[2]] for found in (moves, verdicts)
    )

    def arrows(listed: list[tuple[str, str, str]]) -> list[Element]:
        return [span(".whole")[f"{name}: ", b[f"{old} → {new}"]] for name, old, new in listed]

    if not moves and not verdicts:
        return notice(_("The last edit left this answer as it was."), tone="change")
    more = len(moves) > MOST and span["…"]
    return notice(_("The last edit:"), arrows(moves[:MOST]), more, arrows(verdicts), tone="change")


def origin(factor: Multiplicand, rows: RowsBehind) -> Element:
    """Say which rows a chosen factor counts, as a key to the marks in the table."""
    ratio = factor.term.ratios[factor.k] if factor.term.ratios else None
    marks = [span(".key.below")[_(rows.below.key)]]
    if rows.above:
        marks.append(span(".key.above")[_(rows.above.key)])
    if ratio and ratio.alpha:
        added = _(
            "Smoothing adds α above, and α for each of {count:,} values below.", count=ratio.choices
        )
        marks.append(span[added])
    value = numbers.fraction_with_sums(ratio) if ratio else factor.value
    return div(style=tint(factor.k))[notice(f"{factor.name} = {value}", marks, tone="origin")]


def notes(messages: Iterable[Message]) -> Node:
    texts = [_(message) for message in messages]
    return [
        [p(".note")[text] for text in texts[:MOST]],
        len(texts) > MOST
        and details(".note")[
            summary[_("More notes: {count}", count=len(texts) - MOST)],
            ul[(li[text] for text in texts[MOST:])],
        ],
    ]
