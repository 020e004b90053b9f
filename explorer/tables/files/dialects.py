"""Guess a text file's separator and quote, by trying each dialect on its first lines."""

import re
from collections import Counter
from dataclasses import dataclass, replace
from statistics import mean

import pyarrow as pa
import pyarrow.compute as pc

from explorer.tables import cells

SEPARATORS = (",", ";", "\t", "|", "，", "、", " ")  # " " stands for any run of spaces or tabs
SPACES = " \t\u00a0\u3000"
TRIED_LINES = 100
TRIED_CHARACTERS = 20_000  # unless that is under FEWEST_LINES
FEWEST_LINES = 6
JUDGED_ROWS = 12  # whose cells are searched for other separators
MOSTLY = 0.8
SELDOM = 0.25

RULE = re.compile(r"(?=.*(?:--|==|-\||:-|-:))[-=+|: \t]+")  # a line drawn under a header
_MARKDOWN_RULE = re.compile(r"(?m)^(?=.*[|+])[ |+]*:?-+:? *(?:[|+] *:?-+:? *)*[ |+]*$")
_LINED_UP = re.compile(r"^[-\d. ]*\d {2,}-?\d")
_EDGE = r"[^\s,;|，]"  # what cannot stand just outside a quoted cell
_DOUBLE_QUOTED = re.compile(rf'(?<!{_EDGE})"(?:[^"]|""|(?<=\\)"(?!\s))*+"(?!{_EDGE})')
_SINGLE_QUOTED = re.compile(rf"(?<!{_EDGE})'(?:[^'\n\\]|\\.|'')*+'(?!{_EDGE})")
# A quoted cell with both a tab and a line break has swallowed a row.
_TAB_CELL = r'(?: *"(?:[^"\t]|"")*" *| *"(?:[^"\n]|"")*" *| *(?:[^" \t\n][^\t\n]*)?)'


@dataclass(frozen=True)
class Dialect:
    """How lines are split into cells. With no `gap` it is standard CSV: cells may span lines."""

    separator: str
    gap: str | None = None  # the pattern between two cells of a line
    quote: str | None = '"'
    ruled: bool = False  # a Markdown table, with bars around its rows and a line under its header

    @property
    def pattern(self) -> str:
        return self.gap or re.escape(self.separator)

    def trimmed(self, line: str) -> str:
        """Remove what stands around a line's cells."""
        if self.ruled:
            return line.strip(SPACES).removeprefix("|").removesuffix("|")
        return line.strip(SPACES) if self.separator == " " else line


TABS = Dialect("\t")
ANY_SPACES = Dialect(" ", f"[{SPACES}]+")
MARKDOWN = Dialect("|", r"(?<!\\)\|", quote=None, ruled=True)
# Within a family, the dialect whose rows agree best stands for all. The first wins a tie.
FAMILIES = (
    (TABS, Dialect(" ", " *\t[ \t]*"), ANY_SPACES, Dialect(" ", f"[{SPACES}]{{2,}}|[\t\u3000]")),
    (Dialect(";"),),
    (Dialect(","), Dialect("，", "，"), Dialect("，", "[，,]")),
    (Dialect("|"),),
    (Dialect("、", "、"),),
)


@dataclass(frozen=True)
class _Trial:
    """The first lines of a text, as one dialect splits them."""

    dialect: Dialect
    rows: list[list[str]]
    width: int  # the commonest, of the rows that were split at all

    @property
    def agreement(self) -> float:
        """The share of rows that have that width. The upper ones may be titles, and count less."""
        agree = [len(row) == self.width for row in self.rows]
        return (mean(agree) + mean(agree[len(agree) // 2 :])) / 2

    @property
    def is_complete(self) -> bool:
        """Return whether no cell still holds numbers that spaces have lined up."""
        return not any(_LINED_UP.search(cell) for cell in self.rows[-1])

    @property
    def is_plausible(self) -> bool:
        if self.dialect.gap is None:
            return len(self.rows[0]) > 1 or self.agreement >= SELDOM
        # Spaces and Chinese commas also stand in sentences, so they have more to prove.
        table = [row for row in self.rows if len(row) == self.width]
        has_numbers = any(map(cells.looks_like_number, table[-1]))
        if len(self.rows[0]) == 1 and self.width <= 3 and not has_numbers:
            return False  # one column, of short phrases
        if len(table) == len(self.rows) or (has_numbers and self.agreement > 1 / 2):
            return True
        return len(table) >= max(3, min(MOSTLY * len(self.rows), len(self.rows) - 1))

    @property
    def merit(self) -> tuple[bool, float, bool, int]:
        """Rank a split by whether its rows agree, and its cells are free of other separators."""
        judged = [row for row in self.rows if len(row) == self.width][-JUDGED_ROWS:]
        is_tabs = "\t" in self.dialect.pattern and self.dialect != ANY_SPACES
        purity = 1.0 if is_tabs else mean(map(_purity, judged))
        return self.agreement == 1, self.agreement * purity, self.dialect.gap is None, self.width


def _purity(row: list[str]) -> float:
    """Score a row lower if its cells still contain what could be a separator."""
    texts = (cell.strip() for cell in row[:50])
    words = "".join(t for t in texts if t.endswith(",") or not cells.looks_like_number(t))
    if re.search("[,;|\t]", words):
        return 1 / 2
    return 3 / 4 if re.search("[ ，]", words) else 1.0


def guess_dialect(start: str, separator: str | None = None) -> Dialect:
    """Choose the dialect from the start of a text. A given separator limits the choice."""
    top = _top(start)
    if separator in (None, "|") and _MARKDOWN_RULE.search(top) and "|" in top:
        return MARKDOWN
    masked, doubles = _DOUBLE_QUOTED.subn("q", top)
    single_masked, singles = _SINGLE_QUOTED.subn("q", top)
    if singles > 2 * doubles:
        dialect = _best(single_masked, separator)
        if _has_single_quotes(top, dialect):
            return replace(dialect, gap=dialect.pattern, quote="'")
    return _best(masked, separator)


def _top(start: str) -> str:
    lines = [line for line in start.split("\n") if line.strip()]
    del lines[TRIED_LINES:]
    while len(lines) > FEWEST_LINES and sum(map(len, lines)) > TRIED_CHARACTERS:
        lines.pop()
    return "\n".join(line[: 5 * TRIED_CHARACTERS] for line in lines)


def _best(masked: str, separator: str | None) -> Dialect:
    """Choose the best dialect for a text whose quoted cells have been masked."""
    lines = [line for line in masked.split("\n") if line.strip() and not RULE.fullmatch(line)]
    finalists = []
    for family in FAMILIES:
        allowed = [dialect for dialect in family if separator in (None, dialect.separator)]
        trials = [trial for dialect in allowed if (trial := _tried(dialect, lines))]
        trials = [trial for trial in trials if separator or trial.is_plausible]
        if trials:
            finalists.append(max(trials, key=lambda trial: (trial.agreement, trial.is_complete)))
    if separator:
        usual = ANY_SPACES if separator == " " else Dialect(separator, None)
        return finalists[0].dialect if finalists else usual
    if finalists and not _is_column_of_decimals(lines):
        return max(finalists, key=lambda trial: trial.merit).dialect
    return Dialect(min(",\t;|", key=masked.count))  # one column, which nothing should split


def _tried(dialect: Dialect, lines: list[str]) -> _Trial | None:
    gap = re.compile(dialect.pattern)
    rows = [gap.split(dialect.trimmed(line)) for line in lines]
    widths = Counter(len(row) for row in reversed(rows) if len(row) > 1)
    if not widths:
        return None
    [(width, _)] = widths.most_common(1)
    return _Trial(dialect, rows, width)


def _is_column_of_decimals(lines: list[str]) -> bool:
    name, *values = lines
    is_one_name = not re.search("[,;|\t]", name) and not cells.looks_like_number(name)
    is_numbers = all(cells.looks_like_number(text) and " " not in text for text in values)
    return is_one_name and bool(values) and is_numbers


def _has_single_quotes(top: str, dialect: Dialect) -> bool:
    """Tell quotes around cells from apostrophes, and from the odd quotation among sentences."""
    lines = [dialect.trimmed(line) for line in top.split("\n")]
    opening = rf"(?:^|{dialect.pattern}) *"
    whole = re.compile(rf"{opening}{_SINGLE_QUOTED.pattern}(?= *(?:$|{dialect.pattern}))")
    quoted = sum(len(whole.findall(line)) for line in lines)
    opened = sum(len(re.findall(f"{opening}'", line)) for line in lines)
    return quoted >= max(2, len(lines) / 10, MOSTLY * opened)


def with_tab_quoting(text: str) -> Dialect:
    """Return the dialect of a tab-separated text, by whether its quotes enclose cells."""
    well_formed = f"^{_TAB_CELL}(?:[\t\n]{_TAB_CELL})*$"
    if pc.match_substring_regex(pa.scalar(text, pa.large_string()), well_formed).as_py():
        return TABS
    first_cells = text[:TRIED_CHARACTERS].lstrip("\n").partition("\n")[0].split("\t")
    if all(map(_DOUBLE_QUOTED.fullmatch, first_cells)):
        return Dialect("\t", "\t")
    return Dialect("\t", "\t", quote=None)
