"""Apply the form's actions to a model of given probabilities."""

from dataclasses import replace

from explorer.figures.actions import Action
from explorer.models.given.typed import (
    MOST_CLASSES,
    MOST_FEATURES,
    MOST_VALUES,
    PRIOR_GRID,
    TypedFeature,
    TypedModel,
    feature_grid,
    without,
)


def edited(typed: TypedModel, action: Action) -> TypedModel:
    """Return the model after one edit. An edit to a cell that no longer exists is ignored."""
    classes, features = _positions(typed.classes), _positions(typed.features)
    match action:
        case ["class", str(k), str(name)] if k in classes:
            return typed.with_class_named(int(k), name)
        case ["prior", str(k), str(text)] if k in classes:
            return typed.with_prior(int(k), text)
        case ["paste", str(text), *cell]:
            return _pasted(typed, text, cell)
        case ["add class"] if len(classes) < MOST_CLASSES:
            return typed.with_class()
        case ["remove class", str(k)] if k in classes and len(classes) > 2:
            return typed.without_class(int(k))
        case ["add feature", form] if len(features) < MOST_FEATURES:
            return typed.with_new_feature("table" if form == "table" else "variance")
        case ["remove feature", str(j)] if j in features:
            return replace(typed, features=without(typed.features, int(j)))
        case [verb, str(j), *rest] if j in features:
            feature = _edited_feature(typed.features[int(j)], [verb, *rest], classes)
            return typed.with_feature(int(j), feature)
    return typed


def _pasted(typed: TypedModel, text: str, cell: Action) -> TypedModel:
    """Return the model after a block of text is pasted at a cell."""
    classes, features = _positions(typed.classes), _positions(typed.features)
    match cell:
        case ["class", str(k)] if k in classes:
            return PRIOR_GRID.pasted(typed, text, int(k), corner="row name")
        case ["prior", str(k)] if k in classes:
            return PRIOR_GRID.pasted(typed, text, int(k))
        case ["value", str(j), str(v)] if j in features:
            return feature_grid(int(j), "table").pasted(typed, text, int(v), corner="row name")
        case ["cell", str(j), str(row), str(k)] if j in features:
            grid = feature_grid(int(j), typed.features[int(j)].form)
            return grid.pasted(typed, text, int(row), int(k))
    return typed


def _edited_feature(feature: TypedFeature, action: Action, classes: list[str]) -> TypedFeature:
    values, rows = _positions(feature.values), _positions(feature.rows)
    match action:
        case ["feature", str(name)]:
            return replace(feature, name=name)
        case ["cell", str(row), str(k), str(text)] if row in rows and k in classes:
            return feature.with_cell(int(row), int(k), text)
        case ["value", str(v), str(name)] if v in values:
            return feature.with_value_named(int(v), name)
        case ["add value"] if 0 < len(values) < MOST_VALUES:
            return feature.with_value()
        case ["remove value", str(v)] if v in values and len(values) > 1:
            return feature.without_value(int(v))
        case ["form", form] if not values:
            return replace(feature, form="deviation" if form == "deviation" else "variance")
    return feature


def _positions(items: tuple[object, ...]) -> list[str]:
    """List the valid indices as text, which is how actions give them."""
    return [str(i) for i in range(len(items))]
