"""Write a lesson file. docs/format.md describes it."""

import json

from explorer.lesson import Lesson
from explorer.storage.formats import VERSION
from explorer.storage.lessons import to_state

_ON_ONE_LINE = json.JSONEncoder(ensure_ascii=False).encode


def to_file(lesson: Lesson, page: str, language: str) -> str:
    """Write a lesson for people to read too: a line for each part, and for each row."""
    state = {"version": VERSION, "page": page, "language": language} | to_state(lesson)
    return _laid_out(state, "") + "\n"


def _laid_out(value: object, indent: str) -> str:
    deeper = f"{indent} "
    if isinstance(value, dict) and (not indent or "rows" in value):
        lines = [f'{deeper}"{key}": {_laid_out(part, deeper)}' for key, part in value.items()]
        return "{\n" + ",\n".join(lines) + f"\n{indent}}}"
    if isinstance(value, tuple) and value and isinstance(value[0], tuple):
        return "[\n" + ",\n".join(deeper + _ON_ONE_LINE(row) for row in value) + f"\n{indent}]"
    return _ON_ONE_LINE(value)
