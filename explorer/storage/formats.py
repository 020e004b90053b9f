"""From JSON to the newest format's types, through any migration, and back."""

import re
from collections.abc import Mapping
from dataclasses import MISSING, fields, is_dataclass
from functools import cache
from types import GenericAlias
from typing import Any, TypeVar, cast

from explorer.errors import InputError
from explorer.locales import Message
from explorer.storage import version1, version2

T = TypeVar("T")
VERSION = 2
SNIFFED = 2**16  # bytes that show what a file is


class Misfit(Exception):
    """Some JSON is not of the stored type that it claims to be."""

    def __init__(self, place: str) -> None:
        self.place = place


def validated(state: object) -> version2.Lesson:
    if is_newer(state, VERSION):
        raise InputError(Message("This lesson is from a newer Bayes Explorer. Upgrade to open it."))
    version = state.get("version") if isinstance(state, dict) else None
    if version not in (1, 2):
        raise damaged("version")
    try:
        if version == 1:
            return version2.upgraded(checked(version1.Lesson, state))
        return checked(version2.Lesson, state)
    except Misfit as misfit:
        raise damaged(misfit.place) from misfit


def is_newer(state: object, newest: int) -> bool:
    version = state.get("version") if isinstance(state, dict) else None
    return isinstance(version, int) and version > newest


def is_marked(content: bytes, name: str) -> bool:
    """Say whether a file is JSON that gives this as its `format`, even if it is cut off."""
    start = content[:SNIFFED].lstrip(b"\xef\xbb\xbf \t\r\n")
    return start.startswith(b"{") and bool(
        re.search(rb'"format"\s*:\s*"%b"' % name.encode(), start)
    )


def checked(kind: type[T], state: object) -> T:
    from pydantic import ValidationError  # which the first page can do without

    try:
        saved: T = _validator(cast(Any, kind)).validate_python([state])[0]
    except ValidationError as error:
        place = error.errors()[0]["loc"][1:]
        raise Misfit(".".join(map(str, place))[:60] or "JSON") from error
    return saved


@cache
def _validator(kind: Any) -> Any:
    """pydantic takes a configuration for a tuple of dataclasses, but not for one alone."""
    from pydantic import ConfigDict, TypeAdapter

    alone: Any = GenericAlias(tuple, kind)
    return TypeAdapter(alone, config=ConfigDict(extra="forbid", allow_inf_nan=False))


def as_json(value: Any) -> Any:
    """Turn a stored type into dictionaries, leaving out every field that has its default."""
    if isinstance(value, tuple) and value and is_dataclass(value[0]):
        return [as_json(item) for item in value]
    if isinstance(value, Mapping) and any(map(is_dataclass, value.values())):
        return {name: as_json(item) for name, item in value.items()}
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
