"""A text column's factor: word counts (multinomial), or each word's presence (Bernoulli).

The binary multinomial model counts them too, but each at most once in a message.
"""

import math
from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass, replace
from fractions import Fraction
from functools import cached_property

import numpy as np
import pandas as pd

from explorer.locales import Message
from explorer.models.algebra.budget import MAKING, digits_of, is_affordable
from explorer.models.algebra.counting import Counts, information_by_cell, mutual_information
from explorer.models.algebra.ratio import Amount, Ratio, amount, log_shares
from explorer.models.core.answer import Term, has_exact_product
from explorer.models.core.classes import no_value_note
from explorer.models.core.discriminant import Discriminant
from explorer.models.core.factor import Factor, Query, Sizes, Tallies, Training
from explorer.models.core.mistakes import Mistake
from explorer.models.core.steps import (
    GIVEN,
    WorkedStep,
    always,
    counted,
    product_of,
    smoothing_mistakes,
)
from explorer.tables.bags import WordCounts, split
from explorer.tables.cells import GAPS, Floats
from explorer.tables.column import MISSING, Bools, Ints
from explorer.tables.table import Table, abbreviated_list

TEXT_MODELS = ("multinomial", "bernoulli", "binary")
ABSENT_BY_HAND = 12  # of more absent words, a question gives the product


@dataclass(frozen=True, eq=False)
class TextFactor(Factor):
    labels: tuple[str, ...]
    text_model: str
    words: pd.Index
    counts: Counts  # by class and word: its occurrences, or else the messages that have it
    totals: Counts  # by class: its words or, for Bernoulli, its messages

    @staticmethod
    def fit(name: str, training: Training) -> "TextFactor":
        bag = training.table[name].bag
        counts, totals = count_words(bag, training)
        seen = np.flatnonzero(counts.any(axis=0))  # not those met only in rows without a class
        model = training.text_model
        return TextFactor((name,), training.labels, model, bag.words[seen], counts[:, seen], totals)

    @property
    def word_table(self) -> "TextFactor":
        return self

    @property
    def title(self) -> str:
        return abbreviated_list(self.columns, 3)

    @property
    def bernoulli(self) -> bool:
        return self.text_model == "bernoulli"

    @property
    def counts_repeats(self) -> bool:
        return self.text_model == "multinomial"

    def message(self, query: Query) -> tuple[dict[str, str], dict[str, int]]:
        """Return the cells of a query that hold the message, and how often it has each word."""
        text = query.get(self.name, "")
        return ({}, {}) if text in GAPS else ({self.name: text}, Counter(split(text)))

    def bag_in(self, table: Table) -> WordCounts | None:
        return table[self.name].bag if self.name in table.columns else None

    def likelihoods(self, w: int, alpha: Fraction, absent: bool = False) -> tuple[Ratio, ...]:
        """Return p(word|y) for each class or, for Bernoulli, that of its absence."""
        counts = _without(self.totals, self.counts[:, w]) if absent else self.counts[:, w]
        choices = 2 if self.bernoulli else len(self.words)
        pairs = zip(counts.tolist(), self.totals.tolist(), strict=True)
        return tuple(Ratio(amount(count), amount(total), alpha, choices) for count, total in pairs)

    def logs(self, alpha: Fraction) -> tuple[Floats, Floats]:
        """Return the logarithms, by class and word, for when a word occurs and when not."""
        if not self.bernoulli:
            return log_shares(self.counts, alpha), np.zeros(self.counts.shape)
        without = _without(self.totals[:, None], self.counts)
        both = log_shares(np.stack([self.counts, without], -1), alpha)
        return both[..., 0], both[..., 1]

    def is_skipped(self, alpha: Fraction) -> bool:
        return not len(self.words) or not (alpha or self.totals.all())

    def term(self, query: Query, alpha: Fraction, notes: list[Message]) -> Term | None:
        given, found = self.message(query)
        if not given:
            return None
        if self.is_skipped(alpha):
            notes.append(no_value_note(self.name, self.labels[self.totals.argmin()]))
            return None
        where = self.words.get_indexer(pd.Index(list(found), dtype=object))
        positions = dict(zip(found, where.tolist(), strict=True))
        if unseen := [word for word, w in positions.items() if w == MISSING]:
            notes.append(
                Message(
                    "Words never seen in “{name}” are skipped: {words}.",
                    name=self.name,
                    words=abbreviated_list(unseen),
                )
            )
        elif not found:
            notes.append(self.no_words_note())
        parts = [
            replace(
                Term.counted({self.name: word}, self.likelihoods(w, alpha)),
                power=found[word] if self.counts_repeats else 1,
            )
            for word, w in positions.items()
            if w != MISSING
        ]
        if self.bernoulli:
            parts.append(self._absent(self.absent_words(found), alpha))
        return _product(given, parts) if parts else None

    def no_words_note(self) -> Message:
        return Message("The text of “{name}” has no words.", name=self.name)

    def absent_words(self, found: Iterable[str]) -> Ints:
        return np.flatnonzero(~self.words.isin(list(found)))

    def _absent(self, absent: Ints, alpha: Fraction) -> Term:
        """Return the Bernoulli term of all the words that the message lacks."""
        if len(absent) and self._can_multiply(len(absent), alpha):
            each = [
                Term.counted({self.name: self.words[w]}, self.likelihoods(w, alpha, True))
                for w in absent.tolist()
            ]
            return _product({}, each)
        nothing = (Ratio(1, 1),) * len(self.labels) if not len(absent) else None
        _, log_absent = self.logs(alpha)
        logs = log_absent[:, absent].sum(axis=1)
        return Term({}, tuple(logs.tolist()), nothing)

    def _can_multiply(self, words: int, alpha: Fraction) -> bool:
        """Return whether an exact product over this many absent words fits the budget."""
        denominators = (amount(total) + 2 * alpha for total in self.totals.tolist())
        digits = digits_of(1 / denominator for denominator in denominators) + digits_of([alpha])
        return is_affordable(MAKING * words * len(self.labels), words * digits)

    def steps(self, name: str, term: Term, k: int, label: str, sizes: Sizes) -> list[WorkedStep]:
        words = [self._word_step(part, k, label) for part in term.parts if part.given]
        each_once = [step.name for step in words]
        parts = [
            word for word, p in zip(each_once, term.parts, strict=False) for _ in range(p.power)
        ]
        hint = Message("Multiply the words' probabilities, each as often as it counts.")
        fewer: dict[Mistake, list[str]] = {"repeats": each_once}
        if self.bernoulli:
            words.append(self._absent_step(term, k, label))
            parts, fewer = [*parts, words[-1].name], {"absent words": each_once}
        return [*words, product_of(f"p({self.title} | y={label})", hint, parts, fewer)]

    def _word_step(self, part: Term, k: int, label: str) -> WorkedStep:
        [word], ratio = part.given.values(), (part.ratios or ())[k]
        mistakes: dict[Mistake, Ratio] = {
            "all words": replace(ratio, total=amount(self.totals.sum())),
            **smoothing_mistakes(ratio),
        }
        if self.bernoulli:
            hint = Message("(This class's messages with the word + α) ÷ (its messages + 2α).")
        else:
            hint = Message("(The word's count in this class + α) ÷ (its words + α × vocabulary).")
            mistakes["alpha per class"] = replace(ratio, choices=len(self.labels))
            mistakes["seen values"] = replace(ratio, choices=int(np.count_nonzero(self.counts[k])))
        step = counted(f"p({self.name}: {word} | y={label})", hint, ratio, mistakes)
        return replace(step, title=f"p(“{word}” | y={label})")

    def _absent_step(self, term: Term, k: int, label: str) -> WorkedStep:
        absent = term.parts[-1]
        hint = Message("Multiply 1 − p(word | y) over the words that the message lacks.")
        value = absent.ratios[k].value if absent.ratios else math.exp(absent.logs[k])
        return WorkedStep(
            f"p({self.name}: no other word | y={label})",
            hint if len(self._absent_in(term)) <= ABSENT_BY_HAND else GIVEN,
            always(value),
            title=Message("p(no other word | y={label})", label=label),
        )

    def _absent_in(self, term: Term) -> Ints:
        return self.absent_words(word for part in term.parts for word in part.given.values())

    def conventions(self, alpha: Fraction) -> list[Message]:
        if self.bernoulli:
            return [Message("Use the Bernoulli model: every word counts, as present or absent.")]
        if self.counts_repeats:
            return [Message("Use the multinomial model: a word counts each time that it occurs.")]
        return [Message("Use the multinomial model, but count a word at most once in a message.")]

    def tallies(self, term: Term, alpha: Fraction) -> Tallies:
        words = [word for part in term.parts for word in part.given.values()]
        absent = self.words[self._absent_in(term)].tolist() if self.bernoulli else []
        is_long = len(absent) > ABSENT_BY_HAND
        tallies: dict[str, list[Amount | float]] = {
            f"“{word}”": list(map(amount, self.counts[:, self.words.get_loc(word)]))
            for word in (words if is_long else words + absent)
        }
        total = Message("all messages") if self.bernoulli else Message("all words")
        tallies[total] = list(map(amount, self.totals))
        if not self.bernoulli:
            tallies[Message("vocabulary")] = [len(self.words)] * len(self.labels)
        if is_long:
            tallies[Message("p(no other word | y)")] = np.exp(term.parts[-1].logs).tolist()
        return tallies

    def add_logs(self, table: Table, alpha: Fraction, log_joint: Floats) -> None:
        bag = self.bag_in(table)
        if bag is None or self.is_skipped(alpha):
            return
        rows = bag.counts if self.counts_repeats else bag.counts.sign()
        positions = self.words.get_indexer(bag.words)

        def summed(occurring: Floats, absent: Floats) -> Floats:
            # The last column, 0, is where an unseen word's position points.
            gain = np.pad(occurring - absent, [(0, 0), (0, 1)])[:, positions]
            return np.asarray((rows @ gain.T).T + absent.sum(axis=1)[:, None], float)

        # Zeros are counted apart from the rest, since −∞ cannot be taken back out of a sum.
        logs = self.logs(alpha)
        total = summed(*(np.where(np.isinf(part), 0, part) for part in logs))
        if not alpha:
            zeros = summed(*(np.isinf(part).astype(float) for part in logs))
            total[zeros > 0.5] = -np.inf
        log_joint += np.where(bag.present, total, 0)

    def logs_leaving_out(self, table: Table, y: Ints, removed: Floats, alpha: Fraction) -> Floats:
        bag, smoothing, row = self.bag_in(table), float(alpha), np.arange(len(y))
        assert bag
        cells = (bag.counts if self.counts_repeats else bag.counts.sign()).tocoo()
        i, w, times = cells.row, self.words.get_indexer(bag.words)[cells.col], cells.data
        logs = self.logs_in(table, alpha, len(self.labels))
        above = np.maximum(self.counts[y[i], w] - removed[i] * times, 0) + smoothing
        if self.bernoulli:
            logs[y, row] = self._bernoulli_without(i, w, above, y, removed, smoothing) * bag.present
            return logs
        lengths = np.bincount(i, times, len(y))
        below = np.maximum(self.totals[y] - removed * lengths, 0) + smoothing * len(self.words)
        logs[y, row] = np.bincount(i, times * np.log(above), len(y)) - lengths * np.log(below)
        return logs

    def _bernoulli_without(
        self, i: Ints, w: Ints, above: Floats, y: Ints, removed: Floats, alpha: float
    ) -> Floats:
        """Score each message in its own class, without it. Message i[n] has the word w[n]."""
        lacking = _without(self.totals[:, None], self.counts)
        # Any weight below 1 is taken as 1 here, so that a class has one sum over its absent words.
        absent = np.log(np.maximum(lacking - 1, 0) + alpha)
        gains = np.bincount(i, np.log(above) - absent[y[i], w], len(y))
        below = np.maximum(self.totals[y] - removed, 0) + 2 * alpha
        return np.asarray(absent.sum(axis=1)[y] + gains - len(self.words) * np.log(below), float)

    def discriminant(self, a: int, b: int, alpha: Fraction) -> Discriminant:
        """Give each word the weight that it adds whenever it counts."""
        if self.is_skipped(alpha):
            return Discriminant()
        with np.errstate(invalid="ignore"):  # a word that both classes rule out has no weight
            occurring, absent = (logs[a] - logs[b] for logs in self.logs(alpha))
            weights = zip(self.words, (occurring - absent).tolist(), strict=True)
            constant = float(absent.sum())
        return Discriminant(constant, values={(self.name, word): w for word, w in weights})

    @cached_property
    def telling_words(self) -> Ints:
        """The words' positions, in descending order of mutual information."""
        return np.argsort(-information_by_cell(self.counts).sum(axis=0), kind="stable")

    def information(self) -> float:
        """Return the mutual information between the class and one word drawn from a message."""
        return mutual_information(self.counts)

    def rows_with(self, word: str, table: Table) -> Bools:
        bag = table[self.name].bag
        return np.asarray(bag.counts @ (bag.words == word) > 0)

    def pushes(self, alpha: Fraction) -> tuple[Ints, Floats]:
        """Return the class that each word favours, and its lead over the next in log-odds."""
        logs = np.nan_to_num(self.logs(alpha)[0], nan=0, neginf=-50)
        ranked = np.sort(logs, axis=0)
        return logs.argmax(axis=0), ranked[-1] - ranked[-2]


def count_words(bag: WordCounts, training: Training) -> tuple[Counts, Counts]:
    """Return the counts by class and word, and each class's total."""
    rows = bag.counts if training.text_model == "multinomial" else bag.counts.sign()
    weights = training.weights
    counts = np.array(
        [
            rows[members].sum(axis=0, dtype=np.int64)
            if weights is None
            else weights[members] @ rows[members]
            for members in training.rows_by_class
        ]
    )
    if training.text_model != "bernoulli":
        return counts, counts.sum(axis=1)
    return counts, training.count(np.where(bag.present, 0, MISSING), 1)[:, 0]


def _without(messages: Counts, having: Counts) -> Counts:
    """Count the messages that lack a word, taking a rounding error in the weights as 0."""
    lacking = messages - having
    return np.where((lacking % 1 > 0) & (abs(lacking) < 1e-12 * messages), 0, lacking)


def _product(given: dict[str, str], parts: list[Term]) -> Term:
    classes = range(len(parts[0].logs))
    logs = tuple(math.fsum(part.logs[k] * part.power for part in parts) for k in classes)
    exact = None
    if has_exact_product(parts):
        values = (math.prod((p.ratios or ())[k].value ** p.power for p in parts) for k in classes)
        exact = tuple(Ratio(value.numerator, value.denominator) for value in values)
    return Term(given, logs, exact, parts=tuple(parts))
