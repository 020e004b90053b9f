"""Rank the columns that could be the class, and decide whether the best is certain.

It is certain only by a declaration, by its name, or if it has no rival. Position and other signs
add points, which decide the order in which the candidates are offered.
"""

import re
from collections import Counter
from collections.abc import Mapping

import numpy as np

from explorer.errors import InputError
from explorer.locales import Message
from explorer.tables import limits
from explorer.tables.column import MISSING, Column, Ints
from explorer.tables.table import Table

CLASS_NAMES = ("class", "label", "target", "y", "类别", "标签")
OFFERED = 3
CLEAR_LEAD = 2.5
TEXTBOOK_ROWS = 30
SAMPLE_ROWS = 2000  # rows, evenly spread
COMPARED = 24  # columns, of which every pair is compared

# Each pattern is sought in a name's words: "DeathEvent" and "death_event" are "death event".
_OUTCOME = re.compile(
    r"\b(?:class|label|target|outcome|result|response|decision|diagnosis|species|variety|verdict"
    r"|surviv\w+|died|death|churn\w*|attrition|exited|default\w*|fraud\w*|spam|sentiment|disease"
    r"|approved|accepted|admit\w*|passed|purchased?|bought|buys?|clicked|converted|play"
    r"|klasse|ergebnis|classe|clase|resultado)\b|类别|标签|结果|分类|诊断|流失|违约|品种"
)
_GROUPING = re.compile(
    r"\b(?:type|kind|category|group|status|grade|quality|risk)\b|类型|等级|状态"
    r"|^(?:is|has|will) |\?$|是否"
)
_BACKGROUND = re.compile(
    r"\b(?:sex|gender|age|year|month|day|weekday|season|region|country|state|city|site|department"
    r"|marital|fold|split|batch|notes?|comments?|remarks?)\b|性别|年龄|年份|月份|地区|城市|部门|备注"
)


def likely_targets(table: Table, kinds: Mapping[str, str]) -> tuple[str, ...]:
    """List the likeliest class columns, the best first. If the table settles it, there is one."""
    declared = {column.declared: name for name, column in table.columns.items()}
    if "class" in declared:
        return (declared["class"],)
    named, names = _named_as_class(table, kinds), list(table.columns)
    if named == names[-1]:
        return (named,)
    points = _points(table, kinds)
    last_first = list(points)[::-1]
    ranked = sorted(last_first, key=points.__getitem__, reverse=True)
    outcomes = [name for name in ranked if _OUTCOME.search(_words(name))]
    if named:  # before the last column, "class" may be a pupil's or a ticket's
        rivals = [name for name in outcomes if name != named]
        is_outranked = named.casefold() == "class" and rivals[:1] == names[-1:]
        return (*([rivals.pop(0)] if is_outranked else []), named, *rivals)[:OFFERED]
    if not ranked:
        return (_last_category(kinds),)
    best, *others = ranked
    is_clear = best == last_first[0] and all(points[best] - points[n] >= CLEAR_LEAD for n in others)
    if not others or (is_clear and outcomes == [best]):
        return (best,)
    # Beside a yes or no, a last column of several values may be just one more description.
    binary = [name for name in ranked if len(table[name].categories.values) == 2]
    leads = is_clear and (not binary or best in binary or best in outcomes)
    for name, share in _entropy_explained(table, kinds, ranked[:COMPARED]).items():
        points[name] += 2 * share
    ranked = sorted(ranked[:COMPARED], key=points.__getitem__, reverse=True)
    leader = declared.get("usual class") or (best if leads else ranked[0])
    offered = list(dict.fromkeys([leader, *ranked]))[:OFFERED]
    if names[0] in points and names[0] not in offered:  # where many files have their class
        offered[-1] = names[0]
    return tuple(offered)


def holds_labels(column: Column, kind: str) -> bool:
    """Return whether a column of that kind could be a class."""
    if kind != "number":
        return kind == "category" and 2 <= len(column.categories.values) <= limits.CLASSES
    head = column.numbers[:SAMPLE_ROWS]
    if (head % 1 > 0).any() or (head > limits.CLASSES).any():
        return False
    numbers = column.numbers[~np.isnan(column.numbers)]
    distinct = np.unique(numbers)
    if not 2 <= len(distinct) <= min(limits.CLASSES, len(numbers) / 2):
        return False
    # Labels count up, as 1 to 26 do; a measurement's values lie scattered.
    return bool(distinct[0] in (0, 1) and (np.diff(distinct) == 1).all())


def _named_as_class(table: Table, kinds: Mapping[str, str]) -> str | None:
    for wanted in CLASS_NAMES:
        for name in reversed(list(table.columns)):
            # Beside x, a column y may be a coordinate.
            if name.casefold() == wanted and (
                wanted != "y" or holds_labels(table[name], kinds[name])
            ):
                return name
    return None


def _last_category(kinds: Mapping[str, str]) -> str:
    """Choose for a table that is too small for a class to repeat, or has only one class."""
    for name in reversed(list(kinds)):
        if kinds[name] == "category":
            return name
    raise InputError(
        Message(
            "No column looks like a class: one whose few labels repeat, such as yes and no. "
            "Add one, or choose the column to predict."
        )
    )


def _points(table: Table, kinds: Mapping[str, str]) -> dict[str, float]:
    """Score each column that could be the class by its position, its name and its values."""
    used = [name for name in table.columns if kinds[name] not in ("ignore", "weight")]
    candidates = [name for name in used if holds_labels(table[name], kinds[name])]
    scales = Counter(table[name].categories.values for name in candidates)
    is_small = len(table) <= TEXTBOOK_ROWS
    points = {}
    for name in candidates:
        categories = table[name].categories
        is_last, is_binary = name == used[-1], len(categories.values) == 2
        gaps = np.mean(categories.codes[:: len(table) // SAMPLE_ROWS + 1] == MISSING)
        words = _words(name)
        is_outcome = bool(_OUTCOME.search(words))
        signs = [
            (3, is_last),
            (2, name == used[0]),
            (1.5, is_last and is_binary and is_small),  # as every textbook sets it out
            (3.5, is_outcome),
            (1.5, not is_outcome and bool(_GROUPING.search(words))),
            (-2.5, not is_outcome and bool(_BACKGROUND.search(words))),
            (1, is_binary),
            (1.5, not is_small and _comes_in_blocks(categories.codes, len(categories.values))),
            (-1, not is_small and scales[categories.values] > 2),  # one of a row of questions
            (-1, kinds[name] == "number"),
            (-1, not is_small and gaps > 0),
            (-2, gaps > 0.5),
        ]
        points[name] = float(sum(weight for weight, holds in signs if holds))
    return points


def _words(name: str) -> str:
    spaced = re.sub(r"(?<=[a-z])(?=[A-Z])|[_.-]", " ", name)
    return spaced.casefold()


def _comes_in_blocks(codes: Ints, values: int) -> bool:
    """Return whether equal values stand together, as when each class was collected in turn."""
    changes = np.count_nonzero(codes[1:] != codes[:-1])
    commonest = np.bincount(codes[:: len(codes) // SAMPLE_ROWS + 1] + 1)
    others = len(codes) * (1 - commonest.max() / commonest.sum())
    return bool(changes < values or changes <= others / 10)


def _entropy_explained(
    table: Table, kinds: Mapping[str, str], names: list[str]
) -> dict[str, float]:
    """Estimate the share of each column's entropy that its three best predictors remove."""
    rows = slice(None, None, len(table) // SAMPLE_ROWS + 1)
    numbers = [name for name, kind in kinds.items() if kind == "number" and name not in names]
    codes = {name: table[name].categories.codes[rows].astype(int) + 1 for name in names}
    codes |= {name: _quintiles(table[name], rows) for name in numbers[:COMPARED]}
    shares = {}
    for name in names:
        coefficients = sorted(
            _uncertainty_coefficient(codes[name], x) for other, x in codes.items() if other != name
        )
        shares[name] = min(1.0, sum(coefficients[-3:]))
    return shares


def _quintiles(column: Column, rows: slice) -> Ints:
    numbers = column.numbers[rows]
    return np.searchsorted(np.sort(numbers), numbers) * 5 // len(numbers)


def _uncertainty_coefficient(y: Ints, x: Ints) -> float:
    """Return the mutual information, less its bias in a sample, as a share of y's entropy."""
    information = _entropy(y) + _entropy(x) - _entropy(y * (x.max() + 1) + x)
    by_chance = (_distinct(y) - 1) * (_distinct(x) - 1) / (2 * len(y))
    return max(0.0, information - by_chance) / (_entropy(y) or 1)


def _entropy(codes: Ints) -> float:
    counts = np.bincount(codes)
    shares = counts[counts > 0] / len(codes)
    return float(-(shares * np.log(shares)).sum())


def _distinct(codes: Ints) -> int:
    return int(np.count_nonzero(np.bincount(codes)))
