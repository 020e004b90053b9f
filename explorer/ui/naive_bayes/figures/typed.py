"""The frequency tables as an editor: a card of cells for the prior, and one for each feature."""

from htpy import Element, Node, div, p, span, table, tbody, td, th, thead, tr

from explorer.figures import cells
from explorer.figures.actions import choice
from explorer.figures.palette import chip, tint
from explorer.locales import _
from explorer.models.given.reading import NAME, Cell, Review, TypedReading
from explorer.models.given.typed import (
    MOST_CLASSES,
    MOST_FEATURES,
    MOST_VALUES,
    TypedFeature,
    TypedModel,
)


def typed_cards(typed: TypedModel, reading: TypedReading) -> Node:
    features = [
        _feature(str(j), feature, typed.labels, review)
        for j, (feature, review) in enumerate(zip(typed.features, reading.features, strict=True))
    ]
    more = len(features) < MOST_FEATURES and [
        cells.add(_("Feature with values"), "add feature", "table"),
        cells.add(_("Feature with a mean and variance"), "add feature", "variance"),
    ]
    return [
        div(".cards.given")[_prior(typed, reading.prior), features],
        p(".adding")[more],
        cells.typing_hint(),
    ]


def _cell(review: Review, at: Cell, label: str, text: str, *action: str, look: str = "") -> Node:
    hint = review.filled.get(at, "")
    return cells.cell(label, text, *action, hint=hint, wrong=at in review.wrong, look=look)


def _card(title: Node, head: Node, rows: list[Element], below: Node, review: Review) -> Element:
    return div(".card")[
        p(".title")[title],
        table[head, tbody[rows]],
        p(".adding")[below],
        cells.faults(review.faults, review.notes),
    ]


def _prior(typed: TypedModel, review: Review) -> Element:
    rows = []
    for k, label in enumerate(typed.labels):
        called = _("Name of class {number}", number=k + 1)
        name = _cell(review, (k, NAME), called, typed.classes[k], "class", str(k), look=".name")
        prior = _cell(review, (k, 0), f"p(y={label})", typed.prior[k], "prior", str(k), look=".lit")
        remove = cells.remove(
            _("Remove class {label}", label=label), "remove class", str(k), name=label
        )
        shape = td(".shape")[chip(k, "")]
        last = td(".shape")[len(typed.classes) > 2 and remove]
        rows.append(tr(style=tint(k))[shape, td[name], td[prior], last])
    more = len(rows) < MOST_CLASSES and cells.add(_("Class"), "add class")
    return _card(["p(y)", span(".aside")[_("prior")]], None, rows, more, review)


def _feature(j: str, feature: TypedFeature, labels: tuple[str, ...], review: Review) -> Element:
    called = _("Name of feature {number}", number=int(j) + 1)
    name = _cell(review, (NAME, NAME), called, feature.name, "feature", j, look=".name")
    remove = cells.remove(
        _("Remove {name}", name=feature.name), "remove feature", j, name=feature.name
    )
    head = thead[tr[td, [th(scope="col")[chip(k, label)] for k, label in enumerate(labels)], td]]
    is_table = feature.form == "table"
    rows = (_value_rows if is_table else _gaussian_rows)(j, feature, labels, review)
    more = is_table and len(rows) < MOST_VALUES and cells.add(_("Value"), "add value", j)
    return _card([span["p("], name, span["| y)"], remove], head, rows, more, review)


def _value_rows(
    j: str, feature: TypedFeature, labels: tuple[str, ...], review: Review
) -> list[Element]:
    rows = []
    for v, value in enumerate(feature.values):
        called = _("Value {number} of {name}", number=v + 1, name=feature.name)
        name = _cell(review, (v, NAME), called, value, "value", j, str(v), look=".name")
        titles = [f"p({feature.name}={value} | y={label})" for label in labels]
        lit = ".lit" if v == feature.asked_row else ""
        remove = cells.remove(_("Remove {name}", name=value), "remove value", j, str(v), name=value)
        last = td(".shape")[len(feature.values) > 1 and remove]
        rows.append(tr[td[name], _row(j, v, feature, titles, review, lit), last])
    return rows


def _gaussian_rows(
    j: str, feature: TypedFeature, labels: tuple[str, ...], review: Review
) -> list[Element]:
    forms = {"variance": _("variance σ²"), "deviation": _("s.d. σ")}
    form = choice(
        _("Variance or standard deviation of {name}", name=feature.name),
        forms,
        feature.form,
        "form",
        j,
    )
    symbols = ["μ", "σ²" if feature.form == "variance" else "σ"]
    rows = []
    for row, header in enumerate([_("mean μ"), form]):
        titles = [f"{symbols[row]}({feature.name} | y={label})" for label in labels]
        rows.append(tr[th(scope="row")[header], _row(j, row, feature, titles, review, ""), td])
    return rows


def _row(
    j: str, row: int, feature: TypedFeature, titles: list[str], review: Review, look: str
) -> list[Element]:
    return [
        td(style=tint(k))[
            _cell(review, (row, k), titles[k], text, "cell", j, str(row), str(k), look=look)
        ]
        for k, text in enumerate(feature.rows[row])
    ]
