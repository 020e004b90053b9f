"""Every input with its decision, summed to the error rate and to the expected loss."""

from collections.abc import Sequence

from htpy import Element, Node, b, div, p, span

from explorer.figures import listings, numbers
from explorer.figures.document import Formulas, Group, Paragraph, Subheading
from explorer.figures.palette import chip
from explorer.locales import _
from explorer.models.core.answer import Number
from explorer.models.core.input_space import Choice, Decisions, InputSpace
from explorer.models.core.losses import Losses
from explorer.models.core.probability import written
from explorer.tables.table import abbreviated_list

WRITTEN_TERMS = 12  # of a sum. Its table has them all


def whole_classifier(space: InputSpace, losses: Losses | None) -> Node:
    how = _("Type losses under Losses to see the expected loss, and what the features save.")
    limit = _(
        "These sums use the model's own probabilities, so the error on new rows may differ. "
        "With {classes:,} classes, up to {most:,} inputs can be listed.",
        classes=len(space.classes),
        most=space.most_inputs,
    )
    return [
        _errors(space),
        _losses(space, losses) if losses else Paragraph(how, ".note"),
        Paragraph(limit, ".note"),
    ]


def _errors(space: InputSpace) -> Node:
    joints = [["p(x, ", chip(k, label), ")"] for k, label in enumerate(space.classes)]
    rows = [
        listings.row(
            _listed(x.values),
            *_marked(x.joints, space.classes, x.best),
            _decision(x.best),
            _number(x.error),
        )
        for x in space.inputs
    ]
    titles = [_listed(space.features), *joints, _("Prediction"), _("p(x, wrong)")]
    total = _line(_("Error rate"), _sum([x.error for x in space.inputs]), space.error_rate)
    return [
        Formulas([total], div(".input-sums")),
        Paragraph(_("Possible inputs: {count:,}", count=len(rows)), ".note"),
        _table(_("Every input and its decision"), titles, rows),
    ]


def _losses(space: InputSpace, losses: Losses) -> Node:
    decisions = space.decisions(losses)

    def row(name: str, choice: Choice) -> Element:
        cells = _marked(choice.losses, losses.actions, choice.best)
        return listings.row(name, *cells, _decision(choice.best))

    rows = [
        row(_listed(x.values), choice)
        for x, choice in zip(space.inputs, decisions.by_input, strict=True)
    ]
    titles = [_listed(space.features), *losses.actions, _("Decision")]
    return [
        Subheading(_("Expected loss"), ["Σ λ(a, y) × p(x, y)"]),
        _table(_("Expected loss"), titles, rows),
        Formulas(_loss_sums(space, losses, decisions), div(".input-sums")),
        not decisions.value_of_information
        and Paragraph(_("No input makes another action better, so the test is worth nothing.")),
    ]


def _loss_sums(space: InputSpace, losses: Losses, decisions: Decisions) -> list[Element]:
    blind, seeing = decisions.without_features, decisions.expected_loss
    action = blind.best[0]
    costs = losses.costs[losses.actions.index(action)]
    products = [
        f"{_signed(written(cost))} × {_number(prior)}"
        for cost, prior in zip(costs, space.prior, strict=True)
    ]
    without = _("Without the features (always “{action}”)", action=action)
    difference = f"{_number(blind.least)} − {_signed(_number(seeing))}"
    return [
        _line(_("With the features"), _sum([x.least for x in decisions.by_input]), seeing),
        _line(without, " + ".join(products), blind.least),
        _line(_("Value of the test"), difference, decisions.value_of_information),
    ]


def _table(label: str, titles: Sequence[Node], rows: Sequence[Element]) -> Group:
    frame = div(".every-input", role="region", tabindex="0", aria_label=label)
    return Group(frame, listings.grid(titles, rows))


def _listed(names: Sequence[str]) -> str:
    return ", ".join(names) or "—"


def _marked(values: Sequence[Number], names: Sequence[str], best: Sequence[str]) -> list[Node]:
    """Write a number for each class or action, in bold for those that are chosen."""
    return [
        (b if name in best else span)(".whole")[_number(value)]
        for name, value in zip(names, values, strict=True)
    ]


def _decision(best: Sequence[str]) -> str:
    if len(best) > 1:
        return _("tie: {names}", names=abbreviated_list(best))
    return best[0] if best else _("never occurs")


def _line(name: str, worked: str, result: Number) -> Element:
    end = numbers.result(result, limit=numbers.READABLE)
    return p[b[name], f" = {worked} ", b(".whole")[end]]


def _sum(terms: Sequence[Number]) -> str:
    texts = [_signed(_number(term)) for term in terms[:WRITTEN_TERMS]]
    return " + ".join([*texts, "…"][: len(terms)])


def _number(value: Number) -> str:
    return (numbers.short_decimal(value) or numbers.exact_or_decimal(value)).replace("-", "−")


def _signed(text: str) -> str:
    """Bracket a negative number."""
    return f"(−{text[1:]})" if text[0] in "-−" else text
