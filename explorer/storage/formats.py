"""From JSON to the newest format's types, through any migration, and back."""

from dataclasses import MISSING, fields, is_dataclass
from functools import cache
from types import GenericAlias
from typing import Any

from explorer.errors import InputError
from explorer.locales import Message
from explorer.storage import version1, version2

VERSION = 2
_TYPES = {1: version1.Lesson, 2: version2.Lesson}


def validated(state: object) -> version2.Lesson:
    from pydantic import ValidationError  # which the first page can do without

    version = state.get("version") if isinstance(state, dict) else None
    if isinstance(version, int) and version > VERSION:
        raise InputError(Message("This lesson is from a newer Bayes Explorer. Upgrade to open it."))
    if version not in tuple(_TYPES):
        raise damaged("version")
    try:
        [saved] = _validator(version).validate_python([state])
    except ValidationError as error:
        place = error.errors()[0]["loc"][1:]
        raise damaged(".".join(map(str, place))[:60] or "JSON") from error
    newest: version2.Lesson = version2.upgraded(saved) if version == 1 else saved
    return newest


@cache
def _validator(version: int) -> Any:
    """pydantic takes a configuration for a tuple of dataclasses, but not for one alone."""
    from pydantic import ConfigDict, TypeAdapter

    alone: Any = GenericAlias(tuple, _TYPES[version])
    return TypeAdapter(alone, config=ConfigDict(extra="forbid", allow_inf_nan=False))


def as_json(value: Any) -> Any:
    """Turn a stored type into dictionaries, leaving out every field that has its default."""
    if isinstance(value, tuple) and value and is_dataclass(value[0]):
        return [as_json(item) for item in value]
    if not is_dataclass(value):
        return value
    state = {}
    for own in fields(value):
        default = own.default if own.default_factory is MISSING else own.default_factory()
        if getattr(value, own.name) != default:
            state[own.name] = as_json(getattr(value, own.name))
    return state


def damaged(where: str) -> InputError:
    return InputError(
        Message(
            "This lesson is cut off or altered (at {where}). Ask for the link or the file again.",
            where=where,
        )
    )
