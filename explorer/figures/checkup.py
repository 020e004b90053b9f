"""The check-up of a user's table: how it was read, what is in doubt, and each column."""

from collections.abc import Mapping, Sequence

from htpy import Element, Node, b, div, label, p, span

from explorer.figures.actions import act, choice
from explorer.figures.listings import grid, row
from explorer.locales import _
from explorer.tables.dataset import Dataset
from explorer.tables.files.reading import Reading
from explorer.tables.findings import Finding
from explorer.tables.kinds import KINDS
from explorer.tables.table import abbreviated_list

FEW_WARNINGS, FEW_DONE, MOST_FINDINGS = 3, 4, 40
NO_HEADER = "none"
ENCODINGS = {
    "ascii": "ASCII",
    "utf-8": "UTF-8",
    "utf-8-sig": "UTF-8 (BOM)",
    "utf-16": "UTF-16",
    "gb18030": "GBK / GB18030",
    "big5hkscs": "Big5",
    "cp932": "Shift JIS (日本語)",
    "euc_jis_2004": "EUC-JP (日本語)",
    "cp949": "EUC-KR (한국어)",
    "cp1252": "Windows-1252",
    "cp1250": "Windows-1250 (Polski, Čeština)",
    "iso8859-2": "ISO 8859-2 (Polski, Čeština)",
    "cp1251": "Windows-1251 (Русский)",
    "koi8-r": "KOI8-R (Русский)",
}


def role_names() -> dict[str, str]:
    return {key: _(kind.title) for key, kind in KINDS.items()} | {"class": _("class y")}


def checkup(
    data: Dataset, findings: Sequence[Finding], listed: int, is_open: bool, can_show: bool = False
) -> Element:
    """Draw one line, and under it whatever needs a decision. The rest waits under Details.

    With `can_show`, a finding about columns offers to show their cells in the table.
    """
    reading = data.source.reading
    rows, columns = len(data.table), len(data.table.columns)
    summary = _(
        "{rows}, {columns}. Predicting “{target}”.",
        rows=_("1 row") if rows == 1 else _("{count:,} rows", count=rows),
        columns=_("1 column") if columns == 1 else _("{count:,} columns", count=columns),
        target=data.target,
    )
    if reading and len(reading.sheets) > 1 and reading.asked.sheet is not None:
        summary = _("Sheet ‘{name}’: {summary}", name=reading.file_format.sheet, summary=summary)
    toggle = act(
        ".link", "columns", "close" if listed else "more", aria_expanded=_aria_boolean(listed)
    )
    columns_link = toggle[_("Hide the columns") if listed else _("Columns and missing cells")]
    controls = _controls(reading, pasted=not data.source.file_name) if reading else None
    details = [p(".facts")[controls, columns_link], listed > 0 and _columns(data, listed)]
    return _panel(summary, findings, details, is_open or listed > 0, can_show)


def of_a_file(reading: Reading, findings: Sequence[Finding], is_open: bool) -> Element:
    """Draw the check-up of a file to predict, whose columns have their kinds already."""
    return _panel("", findings, p(".facts")[_controls(reading, pasted=False)], is_open)


def _panel(
    summary: str, findings: Sequence[Finding], details: Node, is_open: bool, can_show: bool = False
) -> Element:
    done = [finding for finding in findings if finding.done]
    warnings = [finding for finding in findings if not finding.done]
    shown = warnings[: MOST_FINDINGS if is_open else FEW_WARNINGS]
    briefly = [_(finding.done or "") for finding in sorted(done, key=_is_minor)]
    briefly = briefly if len(done) <= FEW_DONE else [*briefly[:FEW_DONE], "…"]
    toggle = act(".link", "details", aria_expanded=_aria_boolean(is_open))
    more = _("More to look at: {count}", count=len(warnings) - len(shown))
    return div(".checkup")[
        p(".facts")[
            b[_("Check-up")],
            summary and span[summary],
            bool(done) and not is_open and span(".aside")[" · ".join(briefly)],
            toggle[_("Hide the details") if is_open else _("Details")],
        ],
        [_warning(finding, can_show) for finding in shown],
        len(warnings) > len(shown) and not is_open and act(".link", "details")[more],
        is_open and [[_done(finding) for finding in done[:MOST_FINDINGS]], details],
    ]


def _is_minor(finding: Finding) -> bool:
    """Say whether a finding may go last. An encoding or a dropped row must come first."""
    return not {"encoding", "keep_lines"} & finding.arguments.keys()


def _aria_boolean(value: object) -> str:
    return "true" if value else "false"


def _button(finding: Finding, look: str) -> Node:
    """Draw a finding's button, unless its fix needs a choice from a list."""
    is_offered = finding.button and ... not in finding.arguments.values()
    return act(look, "fix", finding.key)[_(finding.button or "")] if is_offered else None


def _done(finding: Finding) -> Element:
    return p(".note")[_(finding.text), " ", _button(finding, ".link")]


def _warning(finding: Finding, can_show: bool) -> Element:
    show = can_show and bool(finding.columns) and act(".link", "show", finding.key)[_("Show cells")]
    leave = act(".link", "dismiss", finding.key)[_("Leave it")]
    return div(".notice.doubt")[span[_(finding.text)], _button(finding, ".fix"), show, leave]


def class_question(data: Dataset) -> Element:
    """Draw the likeliest class columns as buttons, each with some of its labels."""

    def offer(name: str) -> Element:
        labels = abbreviated_list(data.table[name].categories.values, 3)
        return act(".fix", "class", name)[span[name], " ", span(".aside")[labels]]

    question = _("Which column is the class?")
    return div(".notice.doubt.class-question", role="group", aria_label=question)[
        b[question],
        [offer(name) for name in data.open_candidates],
        choice(_("Another column"), _other_columns(data), "", "class"),
        span(".aside")[_("Until you choose, “{name}” is predicted.", name=data.target)],
    ]


def _other_columns(data: Dataset) -> dict[str, str]:
    others = {name: name for name in data.table.columns if name not in data.candidates}
    return {"": _("Another column")} | others


def _controls(reading: Reading, pasted: bool) -> Node:
    """Draw a direct control for each thing that the reader decides."""
    used = reading.file_format
    separators = {",": _("comma"), ";": _("semicolon"), "\t": _("tab"), "|": "|"}
    separators |= {"，": _("Chinese comma"), "、": _("Chinese list mark"), " ": _("spaces")}
    lists: list[tuple[str, str, Mapping[str, str], object]] = [
        ("sheet", _("Sheet"), {name: name for name in reading.sheets}, used.sheet),
        ("encoding", _("Encoding"), {} if pasted else ENCODINGS, used.encoding),
        ("separator", _("Separator"), separators, used.separator),
        ("decimal", _("Decimals"), {".": "1.5", ",": "1,5"}, used.decimal),
        *_header_and_last_row(reading),
    ]
    swap = act(".link", "swap", pressed=reading.asked.transpose)[_("Swap rows and columns")]
    drawn = []
    for part, title, listed, value in lists:
        if value is None or len(listed) < 2:
            continue
        current = str(value)
        titles = listed if current in listed else {current: current, **listed}
        drawn.append(label[span(".aside")[title], choice(title, titles, current, "form", part)])
    return [drawn, bool(reading.previews) and swap]


def _header_and_last_row(reading: Reading) -> list[tuple[str, str, Mapping[str, str], object]]:
    """List the lines that could be the header, and those on which the data could end."""
    first, last = reading.file_format.header_line, reading.file_format.last_line
    if first is None or last is None:
        return []
    titles = {
        line: _("line {line}: {cells}", line=line, cells=cells)
        for line, cells in reading.previews.items()
    }
    headers = {NO_HEADER: _("none")} | {str(n): title for n, title in titles.items() if n < last}
    ends = {str(line): title for line, title in titles.items() if line > first}
    header = first if reading.file_format.header else NO_HEADER
    return [("header_line", _("Header"), headers, header), ("last_line", _("Last row"), ends, last)]


def _columns(data: Dataset, listed: int) -> Node:
    def line(name: str) -> Element:
        missing = f"{data.missing(name):,}"
        if name == data.target:
            return row(name, role_names()["class"], _("the column to predict"), missing)
        kind = choice(name, role_names(), data.role(name), "role", name)
        return row(name, kind, _(data.guesses[name].reason), missing)

    rows = [line(name) for name in list(data.table.columns)[:listed]]
    titles = [_("Column"), _("Kind"), _("Why"), _("Missing cells")]
    hidden = len(data.table.columns) - len(rows)
    return [
        grid(titles, rows, ".listing"),
        hidden > 0 and act(".link", "columns", "more")[_("More columns: {count:,}", count=hidden)],
    ]
