"""The working of one answer, in words and numbers. `working.py` turns it into blocks."""

import math
from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from explorer.figures import numbers
from explorer.figures.risks import Decision, describe_decision
from explorer.locales import _
from explorer.models.classifiers.insight import folded, log_sum_of
from explorer.models.core.answer import Answer, Term
from explorer.models.core.losses import Losses
from explorer.models.core.notation import equals
from explorer.tables.table import abbreviated_list

FEW_SYMBOLS = 8
READABLE_PARENTS = 8  # of AODE. With more, the fractions are too long to read


@dataclass(frozen=True)
class Multiplicand:
    """One factor of a product: a term's value in one class."""

    term: Term
    k: int
    label: str

    @property
    def name(self) -> str:
        return probability(self.term, self.label)

    @property
    def value(self) -> str:
        return numbers.factor(self.term, self.k)

    @property
    def exponent(self) -> str:
        """Write its learnt exponent, or nothing if it has none."""
        return f"{self.term.exponent:g}" if self.term.exponent and self.term.given else ""

    @property
    def raised(self) -> str:
        """Write the value as it enters the product: a repeated word's has a power."""
        power = self.term.power
        return self.value if power == 1 else f"({self.value}){numbers.superscript(power)}"

    @property
    def parts(self) -> "list[Part]":
        return [Part(part, self.k, self.label) for part in self.term.parts]


class Part(Multiplicand):
    """The factor of one word of a text, or of all the words that the text lacks."""

    @property
    def word(self) -> str:
        return next(iter(self.term.given.values()), _("absent words"))

    @property
    def name(self) -> str:
        word = f"“{self.word}”" if self.term.given else self.word
        return f"p({word} | {equals('y', self.label)})"


@dataclass(frozen=True)
class Product:
    """The joint probability p(x, y) of one class, as a product."""

    k: int
    label: str
    factors: list[Multiplicand]
    rest: Multiplicand | None  # the columns that are not on show, multiplied into one
    relation: str  # "=" or "≈"; empty where the product is undefined
    value: str
    also: str = ""  # the same value in another form, with its relation


@dataclass(frozen=True)
class Posterior:
    """The posterior p(y|x) of one class, as a division."""

    k: int
    label: str
    division: str
    percent: str
    share: float


@dataclass(frozen=True)
class Working:
    facts: list[str]  # the query and α
    formula: str  # the product, in symbols
    products: list[Product]
    evidence: str  # p(x), as a sum; empty where there is no answer
    posteriors: list[Posterior]
    verdict: str
    notes: list[str]
    decision: Decision | None  # where there are losses


def describe(
    answer: Answer,
    symbols: Mapping[str, str],
    columns: Sequence[str],
    classes: Sequence[int],
    losses: Losses | None = None,
) -> Working:
    """Describe some classes' working. Columns that are not listed are folded into one factor."""
    terms, rest = folded(answer, columns)
    formula = [_symbol(term, symbols) for term in terms]
    if rest:
        formula.append("…")
    if answer.is_learnt:
        formula = ["b(y)", "∏ exp(w·x)" if terms[0].is_score else "∏ p(x|y)^w"]
    asked = [equals(name, value) for name, value in answer.given.items()]
    evidence, posteriors = _normalised(answer, classes)
    return Working(
        facts=asked
        if _has_no_counts(answer)
        else [*asked, f"α = {numbers.plain_number(answer.alpha)}"],
        formula=" × ".join(formula),
        products=[_product(answer, terms, rest, k) for k in classes],
        evidence=evidence,
        posteriors=posteriors,
        verdict=verdict_sentence(answer),
        notes=[_(note) for note in answer.notes],
        decision=describe_decision(answer, losses, classes) if losses else None,
    )


def describe_whole(answer: Answer, losses: Losses | None = None) -> Working:
    columns = list(answer.given)
    return describe(answer, numbers.symbols(columns), columns, range(len(answer.joint)), losses)


def _has_no_counts(answer: Answer) -> bool:
    """Say whether nothing in the working was counted, so that α has no part in it."""
    counted = (term for term in answer.terms if not (term.is_density or term.is_score))
    return all(term.ratios and term.ratios[0].written for term in counted)


def _symbol(term: Term, symbols: Mapping[str, str]) -> str:
    if not term.given:
        return "p(y)"
    given = ", ".join(symbols[name] for name in term.given)
    if term.with_class:
        return f"p({given}, y)"
    if term.is_density and len(term.given) > FEW_SYMBOLS:
        return "p(x|y)"
    conditions = ", ".join([*(symbols[name] for name in term.parents), "y"])
    return f"p({given}|{conditions})"


def _product(answer: Answer, terms: list[Term], rest: Term | None, k: int) -> Product:
    label = list(answer.joint)[k]
    factors = [Multiplicand(term, k, label) for term in terms]
    others = Multiplicand(rest, k, label) if rest else None
    return Product(k, label, factors, others, *result(answer, label))


def result(answer: Answer, label: str) -> tuple[str, str, str]:
    """Write a product: its relation, its plainest form, and any second form."""
    value, log = answer.joint[label], answer.log_joint[label]
    short, exact = numbers.short_decimal(value), numbers.exact(value)
    if label in answer.undefined:
        return "", _("is undefined"), ""
    if log == -math.inf:
        return "=", "0", ""
    if short:
        return "=", short, "" if exact in (None, short) else f"= {exact}"
    if exact:
        return "=", exact, f"{numbers.relation(value)} {numbers.from_log(log)}"
    return numbers.relation(value), numbers.from_log(log), ""


def _normalised(answer: Answer, classes: Sequence[int]) -> tuple[str, list[Posterior]]:
    """Write the sum of the products, and each class's division by it."""
    if not answer.posterior:
        return "", []
    labels = list(answer.joint)
    products = [numbers.product_text(answer.joint[y], answer.log_joint[y]) for y in labels]
    total = numbers.product_text(answer.evidence, answer.log_evidence)
    # Fractions and decimals are not mixed in one sum.
    if len({"/" in text for text in [*products, total] if text not in ("0", "1")}) > 1:
        products = [numbers.from_log(log) for log in answer.log_joint.values()]
        total = numbers.from_log(answer.log_evidence)
    addends = [products[k] for k in classes]
    if len(classes) < len(labels):
        addends.append("…")

    def posterior(k: int) -> Posterior:
        value = answer.posterior[labels[k]]
        division = numbers.division(products[k], total)
        if exact := numbers.exact(value):
            division += f" = {exact}"
        return Posterior(k, labels[k], division, numbers.posterior(answer, labels[k]), float(value))

    name = "Σ s(y)" if answer.is_learnt else "p(x)"
    return f"{name} = {' + '.join(addends)} = {total}", [posterior(k) for k in classes]


def probability(term: Term, label: str) -> str:
    """Name a term by its columns and values, as in p(Outlook=Sunny | y=No)."""
    given = ", ".join(
        equals(name, value if len(value) < 80 else f"{value[:70]}…")
        for name, value in term.given.items()
    )
    conditions = ", ".join(equals(*pair) for pair in [*term.parents.items(), ("y", label)])
    if term.with_class:
        return f"p({given}, {conditions})"
    if not given and (term.is_score or term.exponent):
        return f"b({conditions})"
    if term.is_score:
        return f"exp(w·x; {given}, {conditions})"
    return f"p({given} | {conditions})" if given else f"p({conditions})"


def verdict_sentence(answer: Answer) -> str:
    if answer.undefined:
        return _("There is no answer: a product has a factor of 0/0, which is undefined.")
    if answer.log_evidence == -math.inf:
        return _("There is no answer: every product is zero, and 0 ÷ 0 is undefined.")
    if not answer.given:  # the query is empty, or the notes say why its values were skipped
        return _("The query has no value that the model can use, so this is only the prior.")
    if len(answer.best) > 1:
        return _(
            "A tie: classes {labels} have the same product, so the model cannot choose.",
            labels=abbreviated_list(answer.best),
        )
    if len(answer.best) == 1:
        return _(
            "The answer is class {label}, with a posterior of {percent}.",
            label=answer.best[0],
            percent=numbers.posterior(answer, answer.best[0]),
        )
    return ""


@dataclass(frozen=True)
class Mean:
    """AODE's p(x, y) of one class: the mean of the parents' products."""

    k: int
    label: str
    addends: dict[str, str]  # by parent
    rest: str  # the sum for the parents that are not on show; empty if there are none
    count: int
    relation: str
    value: str
    also: str


def describe_means(answer: Answer, parents: Sequence[str], classes: Sequence[int]) -> list[Mean]:
    """Describe some classes' means. Parents that are not listed are added into one number."""
    others = [name for name in answer.summands if name not in parents]
    is_short = not others and len(parents) <= READABLE_PARENTS
    worked = {name: answer.summands[name].worked() for name in parents} if is_short else {}

    def mean(k: int) -> Mean:
        label = list(answer.joint)[k]
        addends = _fractions(worked, label) or {
            name: _decimal(answer.summands[name].logs[k]) for name in parents
        }
        rest = _decimal(log_sum_of(answer, others, k)) if others else ""
        return Mean(k, label, addends, rest, len(answer.summands), *result(answer, label))

    return [mean(k) for k in classes]


def _fractions(worked: dict[str, Answer], label: str) -> dict[str, str]:
    """Write every product as a fraction, or none: a sum does not mix them with decimals."""
    if any(label in product.undefined for product in worked.values()):
        return {}
    exact = {name: numbers.exact(product.joint[label]) or "" for name, product in worked.items()}
    return exact if all(exact.values()) else {}


def _decimal(log: float) -> str:
    return "0/0" if math.isnan(log) else numbers.from_log(log)
