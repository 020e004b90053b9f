"""The check-up of a user's table: how it was read, what is in doubt, and each column."""

from collections.abc import Sequence

from htpy import Element, Node, b, div, label, p, span

from explorer.figures.actions import act, choice
from explorer.figures.listings import grid, row
from explorer.locales import _
from explorer.tables.dataset import Dataset
from explorer.tables.files.reading import Reading, notes_left_out
from explorer.tables.issues import DataIssue
from explorer.tables.kinds import KINDS
from explorer.tables.table import some

FEW_ISSUES, MANY_ISSUES = 3, 12
ENCODINGS = {
    "ascii": "ASCII",
    "utf-8": "UTF-8",
    "utf-8-sig": "UTF-8 (BOM)",
    "utf-16": "UTF-16",
    "gb18030": "GBK / GB18030",
    "big5hkscs": "Big5",
    "cp1252": "Windows-1252",
}


def role_names() -> dict[str, str]:
    return {key: _(kind.title) for key, kind in KINDS.items()} | {"class": _("class y")}


def checkup(data: Dataset, issues: Sequence[DataIssue], listed: int, all_issues: bool) -> Element:
    """Draw the check-up, with so many columns listed. With none, the list is closed."""
    reading = data.source.reading
    rows, columns = len(data.table), len(data.table.columns)
    summary = _(
        "{rows}, {columns}. Predicting “{target}”.",
        rows=_("1 row") if rows == 1 else _("{count:,} rows", count=rows),
        columns=_("1 column") if columns == 1 else _("{count:,} columns", count=columns),
        target=data.target,
    )
    toggle = act(
        ".link", "columns", "close" if listed else "more", aria_expanded=str(bool(listed)).lower()
    )
    shown = issues if all_issues else issues[:FEW_ISSUES]
    hidden = len(issues) - len(shown)
    return div(".checkup")[
        p(".facts")[
            b[_("Check-up")],
            span[summary],
            form_choices(reading, pasted=not data.source.file_name) if reading else None,
            toggle[_("Hide the columns") if listed else _("Columns and missing cells")],
        ],
        _skipped(reading) if reading else None,
        [_issue(issue) for issue in shown],
        hidden > 0 and act(".link", "doubts")[_("More to look at: {count}", count=hidden)],
        listed > 0 and _columns(data, listed),
    ]


def class_question(data: Dataset) -> Element:
    """Draw the likeliest class columns as buttons, each with some of its labels."""

    def offer(name: str) -> Element:
        labels = some(data.table[name].categories.values, 3)
        return act(".cure", "class", name)[span[name], " ", span(".aside")[labels]]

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


def of_a_file(reading: Reading, issues: Sequence[DataIssue]) -> Element:
    """Draw the check-up of a file to predict, whose columns have their kinds already."""
    return div(".checkup")[
        p(".facts")[b[_("Check-up")], form_choices(reading)],
        _skipped(reading),
        [_issue(issue) for issue in issues[:MANY_ISSUES]],
    ]


def _skipped(reading: Reading) -> Node:
    lines = some(map(str, reading.skipped_lines))
    return [
        lines and p(".note")[_("Lines left out as titles or notes: {lines}.", lines=lines)],
        p(".note")[_(notes_left_out(reading))] if reading.notes_beside else None,
    ]


def form_choices(reading: Reading, pasted: bool = False) -> Node:
    file_format = reading.file_format
    separators = {",": _("comma"), ";": _("semicolon"), "\t": _("tab"), "|": "|"}
    separators |= {"，": _("Chinese comma"), "、": _("Chinese list mark"), " ": _("spaces")}
    settings = [
        ("sheet", _("Sheet"), {name: name for name in reading.sheets}, file_format.sheet),
        ("encoding", _("Encoding"), ENCODINGS, file_format.encoding),
        ("separator", _("Separator"), separators, file_format.separator),
        ("decimal", _("Decimals"), {".": "1.5", ",": "1,5"}, file_format.decimal),
    ]
    return [
        label[
            span(".aside")[title],
            choice(title, {str(value): str(value)} | titles, str(value), "form", part),
            part == "encoding" and span(".aside")[" ".join(reading.decoded_words)],
        ]
        for part, title, titles, value in settings
        if value is not None and len(titles) > 1 and (part != "encoding" or not pasted)
    ]


def _issue(issue: DataIssue) -> Element:
    if issue.settled and issue.cure:
        return p(".note")[_(issue.sign), " ", act(".link", "cure", issue.key)[_(issue.cure)]]
    return div(".notice.doubt")[
        span[_(issue.sign)],
        issue.cure and act(".cure", "cure", issue.key)[_(issue.cure)],
        act(".link", "dismiss", issue.key)[_("Leave it")],
    ]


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
