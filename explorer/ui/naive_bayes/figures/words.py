"""A message word by word: each word's push, the arithmetic, and the table of words."""

from collections.abc import Sequence
from fractions import Fraction
from itertools import islice

import numpy as np
from htpy import Element, Node, b, details, div, p, small, span, sub, summary, sup

from explorer.figures import numbers, palette
from explorer.figures.actions import act
from explorer.figures.listings import grid, row
from explorer.figures.palette import chip, tint
from explorer.locales import _
from explorer.models.core.answer import Term
from explorer.models.factors.text import TextFactor
from explorer.tables.bags import pieces

SHORT = 12  # different words, up to which their fractions are shown
TINTED, SUMMED, LISTED, ABSENT = 400, 8, 8, 30


def message(words: TextFactor, text: str, alpha: Fraction) -> Node:
    """Beside its tint, each word has its class's shape and the factor by which it favours it."""
    favoured, pushes = words.pushes(alpha)
    cut, parts, shown = pieces(text), list[Node](), 0
    for typed, word in islice(cut, 2 * TINTED):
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
    once = words.bernoulli and _("A repeated word counts once, and absent words count too.")
    return [div(".message", tabindex="0")[parts, text[shown:]], p(".aside")[key, " ", once]]


def arithmetic(words: TextFactor, term: Term, classes: Sequence[int], alpha: Fraction) -> Node:
    present = [part for part in term.parts if part.given]
    absent = [part for part in term.parts if not part.given]
    short = len(present) <= SHORT
    lines = [
        [
            chip(k, words.labels[k]),
            div(".product", style=tint(k))[(_fractions if short else _logs)(term, k)],
        ]
        for k in classes
    ]
    why = _(
        "Many small factors soon multiply to less than a computer can hold, so logarithms are "
        "added. The strongest come first."
    )
    return [
        p(".formula")[
            b[f"p({words.name} | y)" if short else f"ln p({words.name} | y)"],
            span[
                _("word by word (Bernoulli)")
                if words.bernoulli
                else _("word by word (multinomial)")
            ],
        ],
        div(".products")[lines],
        not short and p(".aside")[why],
        bool(absent) and _absent(words, term.given[words.name], classes, alpha),
    ]


def _named(part: Term, text: Node) -> Element:
    return span(".factor.named")[
        small[next(iter(part.given.values()), _("absent words"))], span[text]
    ]


def _fractions(term: Term, k: int) -> Node:
    line: list[Node] = []
    for part in term.parts:
        value = numbers.factor(part, k)
        line += [
            " × " if line else "",
            _named(part, [f"({value})", sup[str(part.power)]] if part.power > 1 else value),
        ]
    return [line, " = ", b[numbers.factor(term, k)]]


def _strength(part: Term) -> float:
    return part.power * (max(part.logs) - min(part.logs)) if max(part.logs) > -np.inf else np.inf


def _logs(term: Term, k: int) -> Node:
    def written(log: float) -> str:
        return f"{log:.2f}".replace("-", "−").replace("inf", "∞")

    line: list[Node] = []
    for part in sorted(term.parts, key=_strength, reverse=True)[:SUMMED]:
        line += [
            _named(part, f"{part.power} × " * (part.power > 1) + f"({written(part.logs[k])})"),
            " + ",
        ]
    return [line, "… = ", b[written(term.logs[k])]]


def _absent(words: TextFactor, text: str, classes: Sequence[int], alpha: Fraction) -> Element:
    absent = words.absent_words(text)
    telling = words.telling_words[np.isin(words.telling_words, absent)][:ABSENT].tolist()
    rows = [
        row(
            words.words[w],
            *(numbers.fraction(words.likelihoods(w, alpha, True)[k]) for k in classes),
        )
        for w in telling
    ]
    title = _(
        "Absent words count too: {count:,} of them, the most telling first", count=len(absent)
    )
    return details(".note")[
        summary[title], grid([_("Word"), *(chip(k, words.labels[k]) for k in classes)], rows)
    ]


def word_table(
    words: TextFactor, search: str, chosen: str | None, classes: Sequence[int], alpha: Fraction
) -> Node:
    sought = search.strip().lower()
    matching = (w for w in words.telling_words.tolist() if sought in words.words[w])
    exact = np.flatnonzero(words.words == sought).tolist()

    def line(w: int) -> Element:
        word, ratios = words.words[w], words.likelihoods(w, alpha)
        button = act(".link", "word", word, pressed=word == chosen)[word]
        return row(button, *(numbers.fraction_with_sums(ratios[k]) for k in classes))

    rows = [line(w) for w in dict.fromkeys([*exact, *islice(matching, LISTED)])]
    if not rows:
        return p(".note")[_("No word in the table contains that.")]
    return grid([_("Word"), *(chip(k, words.labels[k]) for k in classes)], rows, ".words-table")
