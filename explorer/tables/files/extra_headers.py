"""Read headers that hold more than names: Orange's types and roles, and surveys' questions."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, field

from explorer.tables import cells

_ORANGE_TYPES = {
    **dict.fromkeys(["c", "continuous", "numeric"], "number"),
    **dict.fromkeys(["d", "discrete", "categorical"], "category"),
    **dict.fromkeys(["s", "string", "text", "t", "time", "basket"], "ignore"),
}
_ORANGE_ROLES = {
    **dict.fromkeys(["c", "class"], "class"),
    **dict.fromkeys(["m", "meta", "i", "ignore"], "ignore"),
    **dict.fromkeys(["w", "weight"], "weight"),
}
ORANGE_GAPS = frozenset(["~", ".", "NA", "nan"])
_FLAGGED_NAME = re.compile(r"([cmiw]?[CDST]|[CDST][cmiw]|[cmiw])#(\S.*)")
_UNESCAPED_SPACE = re.compile(r"(?<!\\) +")

_IMPORT_CODE = re.compile(r"""\{\s*["']ImportId["']\s*:""")  # Qualtrics
_ANSWER_TYPES = frozenset(["Response", "Open-Ended Response"])  # SurveyMonkey
_QUESTION = re.compile(r"\w.*[?？]")


@dataclass(frozen=True)
class ExtraHeader:
    names: list[str]
    declared: list[str | None]  # for each name, a kind or "class"
    rows: int  # how many of those under the names are not data
    possible: dict[int, tuple[str, ...]] = field(default_factory=dict)  # listed values, by position


def extra_header(names: list[str], below: Sequence[list[str]]) -> ExtraHeader | None:
    """Recognise such a header by its names and the first rows under them, blank ones left out."""
    rows = [[cell.strip() for cell in row] + [""] * (len(names) - len(row)) for row in below]
    if not rows:
        return None
    return _orange_rows(names, rows) or _orange_names(names) or _survey(names, rows)


def _orange_rows(names: list[str], rows: list[list[str]]) -> ExtraHeader | None:
    """Read a row of types and a row of roles, either of which may be blank."""
    blank = [""] * len(names)
    if _are_roles(rows[0]) and "class" in rows[0] and "" in rows[0]:
        types, roles, count = blank, rows[0], 1
    elif len(rows) > 1 and _are_roles(rows[1]):
        types, roles, count = rows[0], rows[1], 2
    else:
        types, roles, count = rows[0], blank, 1
    if not all(map(_is_type, types)):
        return None
    if {"class", "meta", "weight"}.isdisjoint(roles) and not _describe(types, rows[count:]):
        return None
    declared = [_declared(types[j], _words(roles[j])) for j in range(len(names))]
    possible = dict(enumerate(map(_listed, types)))
    return ExtraHeader(names, _with_single_roles(declared), count, possible)


def _are_roles(row: list[str]) -> bool:
    return any(row) and all(_is_role(flag) for cell in row for flag in _words(cell))


def _describe(types: list[str], data: list[list[str]]) -> bool:
    """Return whether a row holds types that suit the columns below, and not values or units."""
    columns = list(zip(types, zip(*data, strict=False), strict=False))
    if not all(_suits(text, values) for text, values in columns):
        return False
    telling = [text for text, _ in columns if _declared(text, []) in ("number", "category")]
    is_plain = any(len(text) > 1 or text == "c" for text in telling)
    return len(telling) >= (2 if is_plain else 3)


def _suits(type_name: str, values: Sequence[str]) -> bool:
    known = {value for value in values if not cells.is_gap_among_numbers(value)} - ORANGE_GAPS
    if _ORANGE_TYPES.get(type_name) == "number":
        return all(map(cells.looks_like_number, known))
    listed = _listed(type_name)
    return known <= set(listed) if listed else type_name not in known


def _listed(type_name: str) -> tuple[str, ...]:
    """Return the values that a type lists, or none if it is a type's name."""
    words = _words(type_name)
    return tuple(cells.tidy_one(w.replace("\\ ", " ")) for w in words) if len(words) > 1 else ()


def _words(text: str) -> list[str]:
    return _UNESCAPED_SPACE.split(text) if text else []


def _is_type(text: str) -> bool:
    """Return whether a cell is an Orange type: a type's name, empty, or a list of values."""
    return not text or text in _ORANGE_TYPES or len(_words(text)) > 1


def _is_role(flag: str) -> bool:
    return flag in _ORANGE_ROLES or bool(re.match(r"[^=]+=", flag))


def _declared(type_name: str, flags: list[str]) -> str | None:
    roles = {_ORANGE_ROLES.get(flag) for flag in flags}
    for role in ("ignore", "class", "weight"):
        if role in roles:
            return role
    return _ORANGE_TYPES.get(type_name, "category") if type_name else None


def _with_single_roles(declared: list[str | None]) -> list[str | None]:
    """Keep the first class and the first weight, and ignore any later ones."""
    return [
        "ignore" if kind in ("class", "weight") and declared.index(kind) < j else kind
        for j, kind in enumerate(declared)
    ]


def _orange_names(names: list[str]) -> ExtraHeader | None:
    """Read names such as cD#play, where a capital gives the type and a small letter the role."""
    matches = [_FLAGGED_NAME.fullmatch(name.strip()) for name in names]
    if not _prove_flags({match[1] for match in matches if match and match[2][0].isalpha()}):
        return None
    declared: list[str | None] = []
    for match in matches:
        flags = match[1] if match else ""
        type_name = "".join(filter(str.isupper, flags)).lower()
        declared.append(_declared(type_name, list(filter(str.islower, flags))))
    bare = [match[2] if match else name for match, name in zip(matches, names, strict=True)]
    return ExtraHeader(bare, _with_single_roles(declared), 0)


def _prove_flags(prefixes: set[str]) -> bool:
    """Tell flags from names such as C#4 and c#dev, which have one letter before the sign.

    It takes a type joined to a role, or three different prefixes of which one is a role.
    """
    has_role = any(map(str.islower, prefixes))
    return any(len(prefix) == 2 for prefix in prefixes) or (has_role and len(prefixes) >= 3)


def _survey(names: list[str], rows: list[list[str]]) -> ExtraHeader | None:
    """Recognise the extra header rows of Qualtrics and SurveyMonkey, or a row of questions."""
    nothing: list[str | None] = [None] * len(names)
    for count, row in enumerate(rows[:2], 1):
        if 2 * sum(bool(_IMPORT_CODE.match(cell)) for cell in row) > len(row):
            return ExtraHeader(names, nothing, count)
    first, *data = rows
    if not data:
        return None
    if _are_answer_types(first, data):
        return ExtraHeader(_with_options(names, first), nothing, 1)
    if _are_questions(first, data) or _spell_out(names, first):
        return ExtraHeader(names, nothing, 1)
    return None


def _are_answer_types(row: list[str], data: list[list[str]]) -> bool:
    """Recognise SurveyMonkey's row that says "Response" under each question."""
    typed = [j for j, cell in enumerate(row) if cell in _ANSWER_TYPES]
    recurs = any(other[j] in _ANSWER_TYPES for other in data for j in typed)
    return bool(typed) and not recurs and (not row[0] or len(typed) > 1)


def _with_options(questions: list[str], options: list[str]) -> list[str]:
    """Name a question's several columns by their options. It is written above the first only."""
    names = []
    question = ""
    for above, option in zip(questions, options, strict=False):
        question = above.strip() or question
        names.append(above if option in {"", *_ANSWER_TYPES} else f"{question} {option}")
    return names


def _are_questions(row: list[str], data: list[list[str]]) -> bool:
    asking = [j for j, cell in enumerate(row) if _QUESTION.match(cell)]
    asked_again = any(_QUESTION.match(other[j]) for other in data for j in asking)
    has_number = any(map(cells.looks_like_number, row))
    return len(asking) >= max(2, len(row) / 2) and not asked_again and not has_number


def _spell_out(names: list[str], row: list[str]) -> bool:
    """Recognise Qualtrics's row of questions, which has "Start Date" under StartDate."""
    spaced = [(name, cell) for name, cell in zip(names, row, strict=False) if " " in cell]
    return sum(cell.replace(" ", "").lower() == name.lower() for name, cell in spaced) > 1
