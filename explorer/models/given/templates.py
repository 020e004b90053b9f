"""What a typed model can start from: a textbook's problem, or the counts of a table."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import cache
from typing import Any

from explorer.errors import InputError
from explorer.locales import Message
from explorer.models.algebra.ratio import Ratio
from explorer.models.core.classifier import Classifier
from explorer.models.core.factor import Factor
from explorer.models.given.losses import TypedAction, TypedLosses
from explorer.models.given.typed import (
    MOST_CLASSES,
    MOST_FEATURES,
    MOST_VALUES,
    TypedFeature,
    TypedModel,
)
from explorer.tables.column import MISSING
from explorer.tables.samples import entries
from explorer.tables.table import abbreviated_list


@dataclass(frozen=True)
class Problem:
    """A problem from a textbook. Each part is given by language."""

    title: dict[str, str]
    credit: dict[str, str]
    typed: dict[str, TypedModel]


@cache
def problems() -> dict[str, Problem]:
    return {
        key: Problem(
            entry["title"], entry["credit"], {code: _typed(entry, code) for code in entry["title"]}
        )
        for key, entry in entries("given").items()
    }


def _typed(entry: dict[str, Any], language: str) -> TypedModel:
    classes = tuple(entry["classes"][language])
    features = tuple(
        TypedFeature(
            feature["name"][language],
            feature["form"],
            tuple(feature["values"][language]) if "values" in feature else (),
            tuple(map(tuple, feature["rows"])),
            feature["asked"],
        )
        for feature in entry["features"]
    )
    actions = tuple(
        TypedAction(action["name"][language], dict(zip(classes, action["costs"], strict=True)))
        for action in entry.get("actions", ())
    )
    losses = TypedLosses(actions) if actions else None
    return TypedModel(classes, tuple(entry["prior"]), features, losses)


def from_counts(model: Classifier, query: Mapping[str, str]) -> tuple[TypedModel, Message | None]:
    """Convert a fitted model to typed cells, with a note of any columns that do not fit."""
    if len(model.classes) > MOST_CLASSES:
        raise InputError(
            Message(
                "Probabilities can be typed for up to {most} classes, and the table has {count}.",
                most=MOST_CLASSES,
                count=len(model.classes),
            )
        )
    written = (_feature(factor, model, query.get(factor.name, "")) for factor in model.factors)
    features = tuple(filter(None, written))[:MOST_FEATURES]
    prior = as_typed(model.prior_term.ratios or ())
    kept = {feature.name for feature in features}
    left_out = [name for name in model.features if name not in kept]
    note = Message(
        "These columns have too many values to type, so they are left out: {names}.",
        names=abbreviated_list(left_out),
    )
    return TypedModel(model.classes, prior, features), note if left_out else None


def _feature(factor: Factor, model: Classifier, asked: str) -> TypedFeature | None:
    parameters = factor.parameters(model.alpha) if model.kinds[factor.name] == "number" else {}
    if "μ" in parameters:
        means = tuple(f"{mean:.10g}" for mean in parameters["μ"])
        variances = tuple(f"{variance:.7g}" for variance in parameters["σ²"])
        return TypedFeature(factor.name, "variance", (), (means, variances), asked)
    table = factor.frequency_table
    if not table or not 0 < len(table.values) <= MOST_VALUES or table.empty_class(model.alpha):
        return None
    by_class = zip(*table.parameters(model.alpha).values(), strict=True)
    columns = [as_typed(ratios) for ratios in by_class]
    position = table.position(asked)
    chosen = "" if position == MISSING else str(position)
    return TypedFeature(
        factor.name, "table", table.values, tuple(zip(*columns, strict=True)), chosen
    )


def _fraction(ratio: Ratio) -> str:
    return ratio.written or f"{float(ratio.numerator):.12g}/{float(ratio.denominator):.12g}"


def as_typed(ratios: Sequence[Ratio]) -> tuple[str, ...]:
    """Format a distribution as cells. The last is left empty, so edits keep the sum at 1."""
    texts = tuple(map(_fraction, ratios))
    return (*texts[:-1], "") if len(texts) > 1 else texts
