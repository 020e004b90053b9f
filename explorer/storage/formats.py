"""Check JSON against the types of a stored format, and turn those types into JSON."""

import json
import re
from collections.abc import Callable, Mapping
from dataclasses import MISSING, fields, is_dataclass
from functools import cache
from types import GenericAlias
from typing import Any, TypeVar, cast

from explorer.errors import InputError
from explorer.locales import Message
from explorer.storage import version1, version2, version3

T = TypeVar("T")
Refusal = Callable[[str], InputError]  # takes the place of the damage
VERSION = 3
SNIFFED = 2**16  # bytes that show what a file is
_COUNTED = {
    "steps": Message("steps"),
    "nodes": Message("nodes"),
    "classes": Message("classes"),
    "features": Message("features"),
    "values": Message("values of one node"),
    "losses": Message("actions"),
    "work": Message("models"),
}


class Misfit(Exception):
    """Some JSON is not of the stored type that it claims to be."""

    def __init__(self, place: str) -> None:
        self.place = place


def validated(state: object) -> version2.Lesson:
    """Read a lesson as version 3, or as version 2 if it is older."""
    if is_newer(state, VERSION):
        raise InputError(Message("This lesson is from a newer Bayes Explorer. Upgrade to open it."))
    version = state.get("version") if isinstance(state, dict) else None
    if version not in (1, 2, 3):
        raise damaged("version")
    try:
        if version == 1:
            return version2.upgraded(checked(version1.Lesson, state))
        if version == 2:
            return checked(version2.Lesson, state)
        return checked(version3.Lesson, state)
    except Misfit as misfit:
        raise damaged(misfit.place) from misfit


def parsed(content: bytes, refusal: Refusal) -> object:
    """Read one of our JSON files. `refusal` words the error for that kind of file."""
    try:
        return json.loads(content)
    except (ValueError, RecursionError) as error:
        raise refusal("JSON") from error


def is_newer(state: object, newest: int) -> bool:
    version = state.get("version") if isinstance(state, dict) else None
    return isinstance(version, int) and version > newest


def is_marked(content: bytes, name: str) -> bool:
    """Say whether a file is JSON that gives this as its `format`, even if it is cut off."""
    start = content[:SNIFFED].lstrip(b"\xef\xbb\xbf \t\r\n")
    return start.startswith(b"{") and bool(
        re.search(rb'"format"\s*:\s*"%b"' % name.encode(), start)
    )


def check_count(things: Message, count: int, most: int) -> None:
    if count > most:
        raise InputError(
            Message(
                "This file or link has {count:,} {things}, and the limit is {most:,}. "
                "Remove some, or split it.",
                count=count,
                things=things,
                most=most,
            )
        )


def checked(kind: type[T], state: object) -> T:
    """Read JSON as a stored type. Raises InputError past a limit, and Misfit for other faults."""
    from pydantic import ValidationError  # which the first page can do without

    try:
        saved: T = _validator(cast(Any, kind)).validate_python([state])[0]
    except ValidationError as error:
        fault = error.errors()[0]
        keys = [str(key) for key in fault["loc"][1:]]
        place = ".".join(keys)[:60] or "JSON"
        if fault["type"] in ("too_long", "string_too_long"):
            things = _COUNTED.get(keys[-1], Message("entries at {where}", where=place))
            if isinstance(fault["input"], str):
                things = Message("characters at {where}", where=place)
            check_count(things, len(fault["input"]), fault["ctx"]["max_length"])
        raise Misfit(place) from error
    return saved


@cache
def _validator(kind: Any) -> Any:
    """Make a validator of a 1-tuple, since pydantic takes no configuration for a dataclass."""
    from pydantic import ConfigDict, TypeAdapter

    alone: Any = GenericAlias(tuple, kind)
    return TypeAdapter(alone, config=ConfigDict(extra="forbid", allow_inf_nan=False))


def as_json(value: Any) -> Any:
    """Turn a stored type into dictionaries, leaving out every field that has its default."""
    if isinstance(value, tuple) and value and is_dataclass(value[0]):
        return [as_json(item) for item in value]
    if isinstance(value, Mapping):
        return {name: as_json(item) for name, item in value.items()}
    if not is_dataclass(value):
        return value
    defaults = _defaults(cast(Any, type(value))).items()
    changed = (name for name, default in defaults if getattr(value, name) != default)
    return {name: as_json(getattr(value, name)) for name in changed}


@cache
def _defaults(kind: Any) -> dict[str, object]:
    return {
        part.name: part.default if part.default_factory is MISSING else part.default_factory()
        for part in fields(kind)
    }


def damaged(where: str) -> InputError:
    return InputError(
        Message(
            "This lesson is cut off or altered (at {where}). Ask for the link or the file again.",
            where=where,
        )
    )
