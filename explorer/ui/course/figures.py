"""A course's list of steps, and a class's results: on the screen, and for a gradebook."""

import re
from collections.abc import Iterator, Sequence

import pandas as pd
from htpy import Element, Node, b, div, h2, li, ol, p, span, td, th, tr, ul

from explorer.figures import listings, numbers, remarks
from explorer.figures.actions import act
from explorer.lesson.course import Course, CourseStep, in_language
from explorer.lesson.hand_ins import Paper, commonest_mistakes, namesakes
from explorer.lesson.pages import PAGES
from explorer.lesson.practice import person
from explorer.lesson.questions import MarkedStep
from explorer.locales import Message, _
from explorer.models.core.answer import Number
from explorer.tables.table import Table, abbreviated_list

LISTED_MISTAKES = 5
SIGNS = {"right": "✓", "carried": "↪", "wrong": "✗", "unreadable": "?", "empty": "–"}


def steps(course: Course, language: str) -> Element:
    if not course.steps:
        return p[_("No steps yet. Set any page up, and press “Add as a step” in the sidebar.")]
    count = len(course.steps)
    return ol(".steps")[[_step(j, count, step, language) for j, step in enumerate(course.steps)]]


def _step(j: int, count: int, step: CourseStep, language: str) -> Element:
    number = j + 1
    page = _("Question") if step.is_question else _(PAGES[step.route].title)
    words = in_language(step.caption, language) or in_language(step.task, language)
    up = _button("↑", _("Move step {number} up", number=number), "move", j, j - 1)
    down = _button("↓", _("Move step {number} down", number=number), "move", j, j + 1)
    buttons = [
        up if j else span,
        down if number < count else span,
        _button("✎", _("Change step {number}", number=number), "change", j),
        _button("✕", _("Delete step {number}", number=number), "delete", j),
    ]
    return li[b[f"{number}. {page}"], span(".words", title=words)[words], div(".doing")[buttons]]


def _button(sign: str, label: str, verb: str, *places: int) -> Element:
    return act(".sign", verb, *map(str, places), pressed=None, aria_label=label, title=label)[sign]


def answered(course: Course, paper: Paper) -> Element:
    """Tell a student what is still empty. Their marks are on each question's page."""
    lines = []
    for number in course.questions:
        marked = paper.questions.get(number, ())
        filled = sum(step.verdict != "empty" for step in marked)
        count = _("{filled} of {count} answers filled in", filled=filled, count=len(marked))
        lines.append(li[b[_step_name(number)], " · ", count if filled else _("not begun")])
    return ul(".listed")[lines]


def _step_name(number: int) -> str:
    return _("Step {number}", number=number + 1)


def results(
    course: Course, papers: Sequence[Paper], left_out: Sequence[tuple[str, Message]], language: str
) -> Node:
    """Draw the class's results: warnings, common mistakes, totals, and each question's marks."""
    warnings = [
        _("“{file}” is left out. {reason}", file=file, reason=why) for file, why in left_out
    ]
    warnings += _warnings(course, papers)
    notices = [*map(_namesakes, namesakes(papers)), *map(remarks.notice, warnings)]
    notice_box = bool(notices) and div(".doubts", tabindex=0)[notices]
    if not papers:
        return notice_box
    mistakes = [_common_mistakes(number, papers) for number in course.questions]
    explanation = _("How many students' answers each mistake would explain")
    commonest = [h2[_("Common mistakes"), span(".aside")[explanation]], div(".slips")[mistakes]]
    questions = [_question(course, number, papers, language) for number in course.questions]
    legend = _("✓ right · ↪ right but for an earlier error · ✗ wrong · ? unreadable · – empty")
    legend += " · " + _("→ the right value")
    totals = len(course.questions) > 1 and _totals(course, papers)
    return div(".results")[notice_box, commonest, totals, questions, p(".aside")[legend]]


def _namesakes(group: Sequence[Paper]) -> Element:
    warning = _(
        "{count} different files are from “{name}”. Each is counted until you leave it out.",
        count=len(group),
        name=group[0].student,
    )
    buttons = [
        act(".link", "drop", paper.file)[_("Leave out “{file}”", file=paper.file)]
        for paper in group
    ]
    return remarks.notice(warning, span[buttons])


def _warnings(course: Course, papers: Sequence[Paper]) -> Iterator[str]:
    for paper in papers:
        if paper.variant is not None:
            yield _(
                "“{name}” answered the variant of “{other}”, and is marked on that.",
                name=paper.student,
                other=paper.variant,
            )
    for number in sorted({number for paper in papers for number in paper.outdated}):
        yield _(
            "The question that was step {number} has been changed or deleted since these students "
            "answered it, so it is not marked: {names}. To mark it, open the older course file.",
            number=number,
            names=abbreviated_list(paper.student for paper in papers if number in paper.outdated),
        )
    for number in course.questions:
        unasked = [
            paper for paper in papers if number not in paper.questions and not paper.outdated
        ]
        if unasked:
            yield _(
                "Step {number} was not a question in these students' course: {names}.",
                number=number + 1,
                names=abbreviated_list(paper.student for paper in unasked),
            )


def _student_cell(paper: Paper, papers: Sequence[Paper]) -> Element:
    has_namesake = sum(person(other.student) == person(paper.student) for other in papers) > 1
    return th(scope="row", title=paper.file)[
        paper.student, has_namesake and span(".aside")[paper.file]
    ]


def _score(paper: Paper, number: int | None = None) -> str:
    if number is not None and number not in paper.questions:
        return _("not marked")
    earned, possible = paper.score(number)
    return f"{earned}/{possible}"


def _totals(course: Course, papers: Sequence[Paper]) -> Node:
    parts = [*course.questions, None]
    rows = [
        tr[_student_cell(paper, papers), [td[_score(paper, part)] for part in parts]]
        for paper in papers
    ]
    titles = [_("Student"), *map(_step_name, course.questions), _("Total")]
    return [h2[_("The class")], listings.grid(titles, rows, ".marks")]


def _question(course: Course, number: int, papers: Sequence[Paper], language: str) -> Node:
    step = course.steps[number]
    words = in_language(step.task, language) or in_language(step.caption, language)
    heading = h2[_step_name(number), span(".aside")[words]]
    marked = [paper for paper in papers if number in paper.questions]
    if not marked:
        return [heading, p[_("No file answers this question.")]]
    width = max(len(paper.questions[number]) for paper in marked)
    columns = [
        [paper.questions[number][j] for paper in marked if j < len(paper.questions[number])]
        for j in range(width)
    ]
    rows = []
    for paper in marked:
        cells = [_cell(part, paper.right[number][part.name]) for part in paper.questions[number]]
        cells += [td] * (width - len(cells))
        rows.append(tr[_student_cell(paper, papers), td[_score(paper, number)], cells])
    shares = [td[f"{sum(part.earns_mark for part in column)}/{len(column)}"] for column in columns]
    rows.append(tr(".shares")[th(scope="row")[_("Earned the mark")], td, shares])
    titles = [
        _("Student"),
        _("Marks"),
        *(_column_heading(j, column) for j, column in enumerate(columns)),
    ]
    return [heading, listings.grid(titles, rows, ".marks")]


def _title(step: MarkedStep) -> str:
    """Translate a step's title if it is our own text, and not made of the user's names."""
    return _(step.title) if isinstance(step.title, Message) else step.title


def _column_heading(j: int, column: Sequence[MarkedStep]) -> str:
    """Head a column of answers, with dots for the parts in which the variants differ."""
    names = set(map(_title, column))
    pieces = [re.split(r"(\s*[()|,=]\s*)", name) for name in names]
    if len({len(parts) for parts in pieces}) > 1:
        return f"({j + 1}) {min(names)} …"
    return "".join(parts[0] if len(set(parts)) == 1 else "…" for parts in zip(*pieces, strict=True))


def _cell(part: MarkedStep, right: Number) -> Element:
    value = numbers.exact_or_decimal(right)
    tooltip = "\n".join([f"{_title(part)} = {value}", *map(_, part.mistakes.values())])
    typed = "" if part.verdict == "right" else f" {part.typed}"
    correction = part.verdict in ("wrong", "unreadable") and span(".aside")[f"→ {value}"]
    return td(f".{part.verdict}", title=tooltip)[SIGNS[part.verdict], typed, correction]


def _common_mistakes(number: int, papers: Sequence[Paper]) -> Element:
    counted = commonest_mistakes(papers, number)
    known = [(_(mistake), count) for mistake, count in counted if mistake][:LISTED_MISTAKES]
    others = [
        (_("a number that no common mistake explains"), n) for mistake, n in counted if not mistake
    ]
    lines = [li[b[_("{count} × ", count=count)], mistake] for mistake, count in known + others]
    listed = ul(".listed")[lines] if lines else p[_("Nobody typed a wrong number.")]
    return div[p(".aside")[_step_name(number)], listed]


def gradebook(course: Course, papers: Sequence[Paper]) -> Table:
    """Tabulate the marks for export. An unmarked question has empty cells, and is in no total."""
    columns = {_("Student"): [paper.student for paper in papers]}
    for number in [None, *course.questions]:
        name = _("Total") if number is None else _step_name(number)
        scores = [
            paper.score(number) if number is None or number in paper.questions else ("", "")
            for paper in papers
        ]
        columns[name] = [str(earned) for earned, _possible in scores]
        columns[_("{name}: out of", name=name)] = [str(possible) for _earned, possible in scores]
    if any(paper.variant is not None for paper in papers):
        columns[_("Variant of")] = [paper.variant or "" for paper in papers]
    columns[_("File")] = [paper.file for paper in papers]
    return Table.of(pd.DataFrame(columns, dtype="str"))
