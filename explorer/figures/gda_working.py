"""GDA by hand, as blocks: μ and Σ from the rows, the density at a point, and the discriminant."""

from collections.abc import Mapping, Sequence
from fractions import Fraction

import numpy as np
from htpy import Node, b, p

from explorer.figures import numbers
from explorer.figures.coefficients import log_ratio, logarithm
from explorer.figures.document import Subheading
from explorer.figures.matrices import (
    DIGITS,
    Written,
    added,
    digits_for,
    matrix,
    operand,
    scalar,
    steps,
    vector,
)
from explorer.figures.palette import chip
from explorer.locales import _
from explorer.models.classifiers.gda import GDA
from explorer.models.classifiers.gda_working import (
    Density,
    Derivation,
    Gaussian,
    densities,
    derivation,
)
from explorer.models.core.notation import equals, subscript
from explorer.models.factors.moments import FEW_COLUMNS, FEW_ROWS, ClassRows, Estimate
from explorer.tables.table import abbreviated_list

Line = list[Node]

PRESENTED_CLASSES = 2  # whose steps fit a projector
FEW_PRODUCTS = 32  # entries in the matrices of one sum


def density_steps(
    model: GDA, point: Mapping[str, Fraction], shown: Sequence[int], hues: Sequence[int] = ()
) -> Node:
    """Work the density and the joint probability of some classes at a point."""
    if not point:
        return p(".note")[_("Give the query a number to see its density worked out.")]
    worked = densities(model, point)
    if worked is None:
        return _singular()
    first = worked[0].gaussian
    is_shared = all(np.array_equal(first.covariance, one.gaussian.covariance) for one in worked)
    digits = max(digits_for(one.gaussian.mean, one.gaussian.deviations) for one in worked)
    x = vector(np.array(list(point.values())), digits)
    volume = "σ²" if len(point) == 1 else "|Σ|"
    unknown = [name for name in model.features if name not in point]
    summed_out = _(
        "Unknown features are left out of x, μ and Σ: {names}.", names=abbreviated_list(unknown)
    )

    def of_class(k: int) -> Node:
        own = [] if is_shared else _covariance(worked[k].gaussian)
        prior = numbers.factor(model.prior_term, k)
        lines = [*own, *_density(worked[k], x, prior, digits)]
        return [_class_title(model, k, hues), steps(lines)]

    return [
        Subheading(_("Density"), [f"p(x|y) = exp(−D²/2) ÷ {_normaliser(len(point), volume)}"]),
        p(".aside")[_("D is the Mahalanobis distance from x to the class's mean.")],
        bool(unknown) and p(".aside")[summed_out],
        _too_wide(len(point)),
        is_shared and steps(_covariance(first)),
        [of_class(k) for k in shown],
    ]


def _singular() -> Node:
    return p(".note")[
        _(
            "Σ has no inverse, because a column follows exactly from the others. Ignore that "
            "column to see the steps."
        )
    ]


def _too_wide(columns: int) -> Node:
    note = _("Matrices are written out for up to {most} columns.", most=FEW_COLUMNS)
    return columns > FEW_COLUMNS and p(".aside")[note]


def _class_title(model: GDA, k: int, hues: Sequence[int]) -> Node:
    return p(".of-class")[chip(hues[k] if hues else k, equals("y", model.classes[k]))]


def _normaliser(size: int, determinant: str) -> str:
    if size == 2:
        return f"(2π × √{determinant})"
    power = "2π" if size == 1 else f"(2π){numbers.superscript(size)}"
    return f"√({power} × {determinant})"


def _determinant(gaussian: Gaussian) -> Written:
    if gaussian.determinant is not None:
        return scalar(gaussian.determinant)
    return Written(numbers.from_log(gaussian.log_determinant, DIGITS), False)


def _bracketed(number: Written) -> str:
    text = str(number.text)
    return f"({text})" if set(text) & set("/×") else text


def _covariance(gaussian: Gaussian) -> list[Line]:
    """Write Σ, its determinant and its inverse."""
    covariance, determinant = gaussian.covariance, _determinant(gaussian)
    if len(covariance) == 1:
        return [[scalar(covariance[0, 0]).named("σ²")]]
    if len(covariance) > FEW_COLUMNS:
        return [[determinant.named("|Σ|")]]
    crossed = ""
    if len(covariance) == 2:
        first, between, _mirror, second = map(operand, covariance.ravel())
        crossed = f"= {first} × {second} − {between}²"
    return [
        [[matrix(covariance).named("Σ"), ","], matrix(gaussian.precision).named("Σ⁻¹")],
        ["|Σ|", crossed, determinant.result],
    ]


def _density(worked: Density, x: Written, prior: str, digits: int) -> list[Line]:
    gaussian, size = worked.gaussian, len(worked.offset)
    offset, squared = vector(worked.offset), scalar(worked.squared_distance)
    distance: Line = ["D² = (x − μ)ᵀΣ⁻¹(x − μ)"]
    if size == 1:
        variance = operand(gaussian.covariance[0, 0])
        distance = ["D² = (x − μ)² ÷ σ²", f"= {offset.text}² ÷ {variance}"]
    elif size == 2:
        distance.append(["= ", offset.text, " ", _inverse(gaussian), " ", offset.text, "ᵀ"])
    root = f"D ≈ {numbers.from_log(worked.log_distance)}"
    density = numbers.from_log(worked.log_density)
    normaliser = _normaliser(size, _bracketed(_determinant(gaussian)))
    return [
        ["x − μ", f"= {x.text}", f"− {vector(gaussian.mean, digits).text}", offset.result],
        [*distance, [squared.result, ","], root],
        ["p(x|y)", f"= exp(−{_bracketed(squared)}/2)", f"÷ {normaliser}", f"≈ {density}"],
        ["p(y)·p(x|y)", f"= {prior} × {density}", ["≈ ", b[numbers.from_log(worked.log_joint)]]],
    ]


def _inverse(gaussian: Gaussian, digits: int = DIGITS) -> Node:
    return matrix(gaussian.precision, digits).text


def estimation_steps(model: GDA, hues: Sequence[int] = ()) -> Node:
    """Work each class's mean and the covariances from the rows, if those are few."""
    rows = model.factors[0].rows
    if rows is None:
        limit = _(
            "How μ and Σ come from the rows is shown for up to {rows} rows and {columns} columns.",
            rows=FEW_ROWS,
            columns=FEW_COLUMNS,
        )
        return p(".note")[limit]
    by_class = []
    for k, of_class in enumerate(rows.classes):
        own = [] if rows.shared else [_estimate(rows.estimates[k], [of_class])]
        by_class.append([_class_title(model, k, hues), steps([*_scatter(of_class), *own])])
    floor = _("Where Σ has no inverse, the model adds a small variance to it before use.")
    return [
        Subheading(_("μ and Σ from the rows")),
        p(".aside")[_("The scatter matrix S is the sum of (x − μ)(x − μ)ᵀ over a class's rows.")],
        by_class,
        rows.shared and p(".of-class")[_("Pooled over the classes")],
        rows.shared and steps([_estimate(rows.estimates[0], rows.classes)]),
        rows.diagonal and p(".aside")[_("This model keeps only the diagonal of Σ.")],
        rows.is_floored and p(".note")[floor],
    ]


def _scatter(rows: ClassRows) -> list[Line]:
    def weighted(terms: Sequence[Written]) -> list[Node]:
        times = ["" if weight == 1 else f"{operand(weight)} × " for weight in rows.weights]
        return added([weight, term.text] for weight, term in zip(times, terms, strict=True))

    points = weighted([vector(x) for x in rows.x])
    points[0] = ["μ = (", points[0]]
    points[-1] = [points[-1], f") ÷ {operand(rows.count)}"]
    offsets = [f"{vector(offset).text}," for offset in rows.offsets]
    offsets[-1] = offsets[-1].removesuffix(",")
    scatter: Line = [matrix(rows.scatter).named("S")]
    if len(rows.x) > 1 and rows.outer_products.size <= FEW_PRODUCTS:
        products = weighted([matrix(product) for product in rows.outer_products])
        scatter = ["S =", *products, matrix(rows.scatter).result]
    return [[*points, vector(rows.mean).result], ["x − μ:", *offsets], scatter]


def _estimate(estimate: Estimate, pool: Sequence[ClassRows]) -> Line:
    """Write the division of the classes' scatter by their rows."""
    below = operand(estimate.count)
    if lost := estimate.count - estimate.divisor:
        below = f"({scalar(estimate.count).text} − {lost})"
    terms = added(matrix(rows.scatter).text for rows in pool)
    if len(pool) > 1:
        terms[0], terms[-1] = ["(", terms[0]], [terms[-1], ")"]
    symbol = "σ²" if len(estimate.scatter) == 1 else "Σ"
    covariance = matrix(estimate.covariance)
    result = ["→ ", covariance.text] if estimate.is_diagonal else covariance.result
    return [f"{symbol} =", *terms, f"÷ {below}", result]


def derivation_steps(model: GDA, first: int, second: int, digits: int) -> Node:
    """Derive the weights and the constant of one class's discriminant against another's."""
    derived = derivation(model, first, second)
    if derived is None:
        return _singular()
    digits = max(digits, DIGITS)
    one, other = (model.classes[k] for k in (first, second))
    ratios = model.prior_term.ratios or ()
    log_odds = f"+ ln(p({equals('y', one)}) ÷ p({equals('y', other)}))"
    lines = _linear if derived.curvature is None else _quadratic
    *weights, formula, filled_in = lines(derived, _index(one), _index(other), digits)
    filled_in += [f"+ {log_ratio(ratios[first], ratios[second])}"]
    constant = [*formula, log_odds, *filled_in, f"≈ {logarithm(derived.constant)}"]
    form = "g(x) = w·x + w₀" if derived.curvature is None else "g(x) = xᵀWx + w·x + w₀"
    return [
        Subheading(_("Derivation"), [form]),
        _too_wide(len(derived.weights)),
        steps([*weights, constant]),
    ]


def _index(label: str) -> str:
    """Write what follows μ or Σ to name a class: ₁, or else (setosa)."""
    is_digit = len(label) == 1 and label in "0123456789"
    return subscript(int(label)) if is_digit else f"({label})"


def _linear(derived: Derivation, one: str, other: str, digits: int) -> list[Line]:
    """Write the lines for w, then the formula of the means' part of w₀, and then its numbers."""
    difference, w = vector(derived.difference, digits), vector(derived.weights, digits)
    first, second = (vector(g.mean, digits).text for g in (derived.first, derived.second))
    midpoint = vector(derived.midpoint, digits)
    return [
        [f"μ{one} − μ{other}", f"= {first}", f"− {second}", difference.result],
        [
            f"w = Σ⁻¹(μ{one} − μ{other})",
            _times(derived.first, difference, digits, "= "),
            w.result,
        ],
        [f"(μ{one} + μ{other})/2", midpoint.result],
        [f"w₀ = −w·(μ{one} + μ{other})/2"],
        [scalar(derived.from_means, digits).result],
    ]


def _quadratic(derived: Derivation, one: str, other: str, digits: int) -> list[Line]:
    """Write the lines for W and w, then the formula of w₀ without the priors, then its numbers."""
    assert derived.curvature is not None
    first, second = derived.first, derived.second
    is_written = len(derived.weights) <= FEW_COLUMNS
    lengths = [operand(g.squared_length(g.mean), digits) for g in (second, first)]
    determinants = [_bracketed(_determinant(g)) for g in (second, first)]
    return [
        [
            f"W = (Σ{other}⁻¹ − Σ{one}⁻¹)/2",
            is_written and matrix(derived.curvature, digits).result,
        ],
        [
            f"w = Σ{one}⁻¹μ{one}",
            f"− Σ{other}⁻¹μ{other}",
            _times(first, vector(first.mean, digits), digits, "= "),
            _times(second, vector(second.mean, digits), digits, "− "),
            vector(derived.weights, digits).result,
        ],
        [
            f"w₀ = (μ{other}ᵀΣ{other}⁻¹μ{other}",
            f"− μ{one}ᵀΣ{one}⁻¹μ{one})/2",
            f"+ ln(|Σ{other}| ÷ |Σ{one}|)/2",
        ],
        [f"= ({' − '.join(lengths)})/2", f"+ ln({' ÷ '.join(determinants)})/2"],
    ]


def _times(gaussian: Gaussian, column: Written, digits: int, before: str) -> Node:
    """Write Σ⁻¹ times a vector, if the matrix is small enough to write."""
    if len(gaussian.mean) > FEW_COLUMNS:
        return None
    if len(gaussian.mean) == 1:
        return [before, _inverse(gaussian, digits), " × ", column.text]
    return [before, _inverse(gaussian, digits), " ", column.text, "ᵀ"]
