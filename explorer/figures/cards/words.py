"""A message word by word: each word's evidence, the arithmetic, and the table of words."""

from collections.abc import Iterable, Sequence
from fractions import Fraction
from itertools import islice

import numpy as np
from htpy import Element, Node, b, details, div, p, small, span, sub, summary, sup

from explorer.figures import numbers, palette
from explorer.figures.actions import act
from explorer.figures.cards.base import card, detail
from explorer.figures.description import Multiplicand, Part
from explorer.figures.document import Formulas, Group, Picture, Subheading
from explorer.figures.listings import grid, row
from explorer.figures.palette import chip, tint
from explorer.figures.working import WorkingView
from explorer.locales import _
from explorer.models.classifiers.insight import term_of
from explorer.models.core.answer import Term
from explorer.models.core.notation import equals
from explorer.models.factors.text import TextFactor
from explorer.models.factors.word_columns import WordColumnsFactor
from explorer.tables.bags import pieces

SHORT = 12  # different words, up to which their fractions are shown
TINTED, SUMMED, LISTED, ABSENT = 400, 8, 8, 30
REPEATS = 9  # of a word column's word, up to which each is written out

Piece = tuple[str, str | None]  # of a message: as it is typed, and its word if it is one


@card.register
def _no_card(words: TextFactor, view: WorkingView, opened: int) -> Node:
    """Draw no card, since a text has a searchable table of words instead."""
    return None


@detail.register
def _word_by_word(words: TextFactor, view: WorkingView, asked: str) -> Node:
    alpha, term = view.answer.alpha, term_of(view.answer, words.name)
    return [
        asked and _message(words, pieces(asked), asked, alpha),
        term is not None and _arithmetic(words, term, view.classes, alpha),
    ]


@detail.register
def _column_by_column(words: WordColumnsFactor, view: WorkingView, asked: str) -> Node:
    """Show the counts as the message that they stand for."""
    term = next((term for term in view.answer.terms if term.column in words.columns), None)
    if term is None:
        return None
    spelt: list[Piece] = []
    for word, count in words.message(term.given)[1].items():
        if count <= REPEATS:
            spelt += [(word, word), (" ", None)] * count
        else:
            spelt += [(word, word), (f"({count:,}) ", None)]
    text, alpha = "".join(typed for typed, word in spelt), view.answer.alpha
    return [
        text and _message(words, spelt, text, alpha),
        _arithmetic(words, term, view.classes, alpha),
    ]


def _message(words: TextFactor, spelt: Iterable[Piece], text: str, alpha: Fraction) -> Node:
    """Tint each word, with the shape of the class that it favours and by how much."""
    favoured, pushes = words.pushes(alpha)
    parts: list[Node] = []
    shown = 0
    for typed, word in islice(spelt, 2 * TINTED):
        shown += len(typed)
        if word is None:
            parts.append(typed)
        elif word not in words.words:
            parts.append(span(".word.unseen", title=_("never seen"))[typed, sub["?"]])
        else:
            w = words.words.get_loc(word)
            k, push = int(favoured[w]), float(pushes[w])
            times = "∞" if push > 30 else numbers.from_log(push, 2)
            look = f"{tint(k)};--depth:{min(push / 2.5, 1) * 55 + 6:.0f}%"
            button = act(".word", "word", word, style=look, title=f"{words.labels[k]} ×{times}")
            parts.append(button[typed, sub[f"{palette.glyph(k)}×{times}" if push > 1e-9 else "="]])
    key = _(
        "A word's shape is the class that it favours, and × is by how much. ? is a word never seen."
    )
    once = {
        "bernoulli": _("A repeated word counts once, and absent words count too."),
        "binary": _("A repeated word counts once."),
    }.get(words.text_model)
    message = div(".message", tabindex="0")[parts, text[shown:]]
    return Picture([message, p(".aside")[key, " ", once]], once or "")


def _arithmetic(words: TextFactor, term: Term, classes: Sequence[int], alpha: Fraction) -> Node:
    present = [part for part in term.parts if part.given]
    absent = [part for part in term.parts if not part.given]
    short = len(present) <= SHORT
    written = _fractions if short else _logs
    lines = [
        [
            chip(k, words.labels[k], exported=f"{equals('y', words.labels[k])}:"),
            div(".product", style=tint(k))[written(Multiplicand(term, k, words.labels[k]))],
        ]
        for k in classes
    ]
    title = f"p({words.title} | y)" if short else f"ln p({words.title} | y)"
    models = {
        "multinomial": _("word by word (multinomial)"),
        "bernoulli": _("word by word (Bernoulli)"),
        "binary": _("word by word (binary multinomial)"),
    }
    why = _(
        "Many small factors soon multiply to less than a computer can hold, so logarithms are "
        "added. The strongest come first."
    )
    return [
        Subheading(title, [models[words.text_model]]),
        Formulas(lines, div(".products")),
        not short and p(".aside")[why],
        bool(absent) and _absent(words, term.given, classes, alpha),
    ]


def _named(part: Part, text: Node) -> Element:
    return span(".factor.named")[small(data_text="")[part.word], span[text]]


def _fractions(text: Multiplicand) -> Node:
    line: list[Node] = []
    for part in text.parts:
        power = part.term.power
        raised = part.value if power == 1 else [f"({part.value})", sup[str(power)]]
        line += [" × " if line else "", _named(part, raised)]
    return [line, " = ", b[text.value]]


def _strength(part: Part) -> float:
    """Say how far a word sets the classes apart."""
    most, least = max(part.term.logs), min(part.term.logs)
    return part.term.power * (most - least) if most > -np.inf else np.inf


def _logs(text: Multiplicand) -> Node:
    def log_of(factor: Multiplicand) -> str:
        return f"{factor.term.logs[factor.k]:.2f}".replace("-", "−").replace("inf", "∞")

    line: list[Node] = []
    for part in sorted(text.parts, key=_strength, reverse=True)[:SUMMED]:
        times = f"{part.term.power} × " if part.term.power > 1 else ""
        line += [_named(part, f"{times}({log_of(part)})"), " + "]
    return [line, "… = ", b[log_of(text)]]


def _absent(
    words: TextFactor, given: dict[str, str], classes: Sequence[int], alpha: Fraction
) -> Group:
    absent = words.absent_words(words.message(given)[1])
    telling = words.telling_words[np.isin(words.telling_words, absent)][:ABSENT].tolist()
    rows = [
        row(
            words.words[w],
            *(numbers.fraction(words.likelihoods(w, alpha, True)[k]) for k in classes),
        )
        for w in telling
    ]
    title = _(
        "Absent words count too: {count:,} of them, the most informative first", count=len(absent)
    )
    table = grid([_("Word"), *(chip(k, words.labels[k]) for k in classes)], rows)
    return Group(details(".note"), [summary[title], table])


def word_table(
    words: TextFactor, search: str, chosen: str | None, classes: Sequence[int], alpha: Fraction
) -> Node:
    sought = search.strip().lower()
    matching = (w for w in words.telling_words.tolist() if sought in words.words[w].lower())
    exact = np.flatnonzero(words.words == sought).tolist()

    def line(w: int) -> Element:
        word, ratios = words.words[w], words.likelihoods(w, alpha)
        button = act(".link", "word", word, pressed=word == chosen)[word]
        return row(button, *(numbers.fraction_with_sums(ratios[k]) for k in classes))

    rows = [line(w) for w in dict.fromkeys([*exact, *islice(matching, LISTED)])]
    if not rows:
        return p(".note")[_("No word in the table contains that.")]
    return grid([_("Word"), *(chip(k, words.labels[k]) for k in classes)], rows, ".words-table")
