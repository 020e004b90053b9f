"""The discriminant of two classes, written out: first in words and numbers, then as blocks."""

import math
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, replace

from htpy import Node, div, p, span

from explorer.figures import listings, numbers
from explorer.figures.coefficients import Pair, Source, largest_term, log_ratio, logarithm, sources
from explorer.figures.document import Formulas, Group, Paragraph, Subheading
from explorer.figures.gda_working import derivation_steps
from explorer.locales import _
from explorer.models.classifiers.gda import GDA
from explorer.models.classifiers.insight import most_telling
from explorer.models.core import discriminant
from explorer.models.core.answer import Term
from explorer.models.core.classifier import Classifier
from explorer.models.core.discriminant import Discriminant
from explorer.models.core.notation import equals

FEW_TERMS = 16
FEW_FACTORS = 8


@dataclass(frozen=True)
class Line:
    """A titled formula, in pieces that never wrap, with a remark after it."""

    title: str
    pieces: list[str]
    remark: str = ""


@dataclass(frozen=True)
class Equation:
    lines: list[Line]
    sources: list[Source]
    notes: list[str]
    derivation: Node  # of GDA's weights


def describe_equation(
    model: Classifier, a: str, b: str, query: Mapping[str, str] | None = None
) -> Equation:
    """Describe ln p(x, a) − ln p(x, b), and its value at a query if there is one."""
    g = model.discriminant(a, against=b)
    can_have_squares = any(factor.class_means is not None for factor in model.factors)
    subscripts = numbers.subscripted(model.features) if can_have_squares else {}
    pair = Pair(model.classes.index(a), model.classes.index(b), (a, b), model.alpha, g, subscripts)
    is_wide = len(model.factors) > FEW_FACTORS
    shown = set(most_telling(model)[:FEW_FACTORS] if is_wide else model.features)
    factors = [factor for factor in model.factors if shown.intersection(factor.columns)]
    tables = [source for factor in factors for source in sources(factor, pair)]
    lines = [
        _discriminant(model, pair),
        _on_binary_features(model, pair),
        _boundary(model, pair),
        None if query is None else _at_query(model, pair, query),
    ]
    notes = []
    if not discriminant.is_finite(g):
        notes.append(
            _(
                "A probability of zero makes a weight infinite: it rules out one class, whatever "
                "the other terms say. Where both classes are ruled out, g(x) is undefined."
            )
        )
    if hidden := len(model.factors) - len(factors):
        notes.append(_("The most telling columns are shown. More columns: {count:,}", count=hidden))
    derivation = None
    if isinstance(model, GDA) and model.factors:
        derivation = derivation_steps(model, pair.a, pair.b, _digits(model, pair))
    return Equation(list(filter(None, lines)), [_prior(model, pair), *tables], notes, derivation)


def _discriminant(model: Classifier, pair: Pair) -> Line:
    above, below = (f"ln p(x, {equals('y', label)})" for label in pair.labels)
    terms = _sum(pair.g, model, pair)
    return Line(f"g(x) = {above} − {below}", ["g(x) =", *terms], _shape(pair.g))


def _shape(g: Discriminant) -> str:
    if not math.isfinite(g.constant):
        return ""
    if any(g.quadratic.values()):
        return _("The two classes differ in variance or covariance, so g(x) is quadratic.")
    if any(abs(weight) > 1e-13 for weight in g.values.values()):
        return _(
            "Each value or word that occurs adds a weight of its own. So between these two "
            "classes this is a linear classifier, whose inputs count what occurs."
        )
    if any(g.linear.values()):
        return _("No square or product is left, so between these two classes it is linear.")
    return _("No feature tells these two classes apart.")


def _digits(model: Classifier, pair: Pair) -> int:
    """Choose the coefficients' digits. Large terms nearly cancel, so they need more."""
    size = max([abs(pair.g.constant), *(largest_term(factor, pair) for factor in model.factors)])
    return min(12, math.ceil(math.log10(size)) + 2) if 100 < size < math.inf else 4


def _sum(g: Discriminant, model: Classifier, pair: Pair) -> list[str]:
    """Write g's terms in the order of the model's columns."""
    tabled = {name for name, _value in g.values}
    terms: list[tuple[float | None, str]] = [(g.constant, "")]
    for name in model.features:
        if name in tabled:
            terms.append((None, f"w({pair.name(name)})"))
        else:
            terms.append((g.linear.get(name, 0), pair.variable(name)))
    for (first, second), weight in g.quadratic.items():
        other = "²" if first == second else f"·{pair.variable(second)}"
        terms.append((weight, pair.variable(first) + other))
    nonzero = [term for term in terms if term[0] is None or not abs(term[0]) < 1e-300]
    return _added(nonzero, _digits(model, pair))


def _added(terms: Sequence[tuple[float | None, str]], digits: int | None) -> list[str]:
    """Join weights and what they multiply by signs. Terms beyond the first few are counted."""
    pieces: list[str] = []
    for weight, name in terms[:FEW_TERMS]:
        size = "" if weight is None else _coefficient(abs(weight), digits)
        term = name if size == "1" and name else f"{size} {name}".strip()
        is_negative = weight is not None and weight < 0 and size != "0"
        signs = ("+ ", "− ") if pieces else ("", "−")
        pieces.append(signs[is_negative] + term)
    if len(terms) > FEW_TERMS:
        pieces += ["+ …", _("(more terms: {count:,})", count=len(terms) - FEW_TERMS)]
    return pieces or ["0"]


def _coefficient(value: float, digits: int | None) -> str:
    return numbers.decimal(value, digits) if digits and math.isfinite(value) else logarithm(value)


def _on_binary_features(model: Classifier, pair: Pair) -> Line | None:
    """Write w·x + w₀, if every column that has a table of weights has just two values."""
    g = pair.g
    tabled = {name for name, _value in g.values}
    bits = {
        name: _zero_then_one(*table.values)
        for name, table in model.counted.items()
        if name in tabled and len(table.values) == 2
    }
    if not bits or set(bits) != tabled or any(g.quadratic.values()):
        return None
    if not discriminant.is_finite(g):
        return None
    form = discriminant.on_bits(g, bits)
    weights = [(form.linear[n], pair.variable(n)) for n in model.features if n in form.linear]
    digits = _digits(model, pair) if g.linear else None
    terms = [*_added(weights, digits), *_added([(0, ""), (form.constant, "")], digits)[1:]]
    ones = [equals(name, one) for name, (zero, one) in bits.items() if (zero, one) != ("0", "1")]
    listed = ", ".join([*ones[:FEW_TERMS], "…"] if len(ones) > FEW_TERMS else ones)
    key = _("These count as 1, and the other values as 0: {values}.", values=listed)
    return Line("w·x + w₀", ["g(x) =", *terms], key if ones else "")


def _zero_then_one(first: str, second: str) -> tuple[str, str]:
    return (second, first) if second == "0" else (first, second)


def _boundary(model: Classifier, pair: Pair) -> Line | None:
    title, g = _("Boundary, g(x) = 0"), pair.g
    if solution := discriminant.solved(g):
        name, rest = solution
        above = pair.labels[0 if g.linear[name] > 0 else 1]
        side = _(
            "Where {name} is greater, class {label} is the likelier of the two.",
            name=pair.name(name),
            label=above,
        )
        terms = _sum(rest, model, pair)
        return Line(title, [f"{pair.variable(name)} =", *terms], side)
    if not (crossing := discriminant.roots(g)):
        return None
    name, places = crossing
    inside = pair.labels[0 if g.quadratic[name, name] < 0 else 1]
    outside = pair.labels[0 if g.quadratic[name, name] > 0 else 1]
    if not places:
        return Line(
            title, [], _("There is none: class {label} is always the likelier.", label=outside)
        )
    written = [
        f"{pair.variable(name)} = {numbers.decimal(x, _digits(model, pair))}" for x in places
    ]
    side = _("Between them, class {label} is the likelier of the two.", label=inside)
    return Line(title, [", ".join(written)], side if len(places) == 2 else "")


def _at_query(model: Classifier, pair: Pair, query: Mapping[str, str]) -> Line | None:
    answer = model.explain(query)
    if not answer.given:
        return None
    title, value = _("At the query"), discriminant.value_at(answer, pair.a, pair.b)
    if math.isnan(value):
        return Line(title, [], _("g(x) is undefined, since the two products cannot be compared."))
    pieces = ["g(x) =", logarithm(value)]
    # A Gaussian's share is spread over several printed terms, so only looked-up weights are listed.
    if all(term.ratios and not term.parts for term in answer.terms):
        shares = discriminant.shares(answer, pair.a, pair.b)
        pieces = ["g(x) =", *_added([(share, "") for share in shares], None), f"= {pieces[-1]}"]
    remark = _("So the two are equally likely.")
    if value:
        remark = _("So class {label} is the likelier of the two.", label=pair.labels[value < 0])
    known = {n for term in answer.terms[1:] for n in _known(model, term)}
    if len(known) < len(model.features):
        remark += " " + _("Features that are unknown or skipped are summed out first.")
    return Line(title, pieces, remark)


def _known(model: Classifier, term: Term) -> Iterable[str]:
    """List the columns that a term observes, including those of words that do not occur."""
    return model.by_column[term.column or ""].columns if term.parts else term.given


def _prior(model: Classifier, pair: Pair) -> Source:
    term = model.prior_term
    ratios = term.ratios or ()
    weight = term.logs[pair.a] - term.logs[pair.b]
    row = [_("prior"), log_ratio(ratios[pair.a], ratios[pair.b]), logarithm(weight)]
    source = Source("p(y)", ["", _("weight")], [row])
    if not math.isfinite(weight) or math.isclose(weight, pair.g.constant, abs_tol=1e-13):
        return source
    rest = logarithm(pair.g.constant - weight)
    return replace(source, note=_("The likelihoods add {rest} to the constant.", rest=rest))


def equation(model: Classifier, a: str, b: str, query: Mapping[str, str] | None = None) -> Node:
    described = describe_equation(model, a, b, query)
    content: list[Node] = [
        [_line(line) for line in described.lines],
        [p(".note")[note] for note in described.notes],
        described.derivation,
        listings.cards([_card(source) for source in described.sources]),
    ]
    return Group(div(".equation"), content)


def _line(line: Line) -> Node:
    pieces: list[Node] = [[span(".whole")[piece], " "] for piece in line.pieces]
    return [
        Subheading(line.title),
        Formulas([pieces] if pieces else [], p(".terms")),
        line.remark and p(".aside")[line.remark],
    ]


def _card(source: Source) -> Node:
    rows = [listings.row(*row) for row in source.rows]
    note = source.note and Paragraph(source.note, ".note")
    return listings.card(source.title, source.heads, rows, note)
