"""A class's results on the screen: warnings, every student's marks, and the common mistakes."""

import re
from collections.abc import Sequence

from htpy import Element, Node, b, div, h2, li, p, span, table, tbody, td, th, thead, tr, ul

from explorer.figures import numbers, remarks, steps
from explorer.figures.actions import act
from explorer.lesson import gradebook
from explorer.lesson.course import Course, in_language
from explorer.lesson.gradebook import named_mistakes, step_name
from explorer.lesson.papers import MarkedStep, Paper, commonest_mistakes, namesakes
from explorer.locales import Message, _
from explorer.ui.controls.captions import on_one_line, with_formulas

LISTED_MISTAKES = 5
MOST_SINGLE_NOTICES = 3  # for files that are left out for one reason. More share a notice
SIGNS = {"right": "✓", "carried": "↪", "wrong": "✗", "unreadable": "?", "empty": "–"}


def _answer_texts(part: MarkedStep) -> tuple[str, str]:
    """Write what the student typed and the right value."""
    if part.step.choices:
        return steps.answer(part.step, part.typed), steps.answer(part.step, str(part.right))
    return part.typed, numbers.exact_or_decimal(part.right)


def results(
    course: Course,
    papers: Sequence[Paper],
    left_out: Sequence[tuple[str, Message]],
    language: str,
    question: int | None = None,
) -> Node:
    """Draw the warnings, and then every answer to one question, or else the marks for them all."""
    notices = [
        *map(_namesakes, namesakes(papers)),
        *map(remarks.notice, gradebook.warnings(course, papers)),
        *_left_out(left_out),
    ]
    notice_box = bool(notices) and div(".doubts", tabindex=0)[notices]
    if not papers:
        return notice_box
    if question is None:
        shown, questions = _totals(course, papers), list(course.questions)
    else:
        shown, questions = _question(course, question, papers, language), [question]
    explanation = _("How many students' answers each mistake would explain")
    heading = h2[_("Common mistakes"), span(".aside")[explanation]]
    mistakes = div(".slips")[[_common_mistakes(number, papers) for number in questions]]
    return div(".results")[notice_box, shown, heading, mistakes]


def _left_out(left_out: Sequence[tuple[str, Message]]) -> list[Element]:
    """Say why files are left out. The rarer reasons come first, before a PDF from everybody."""
    by_reason: dict[Message, list[str]] = {}
    for file, reason in left_out:
        by_reason.setdefault(reason, []).append(file)
    notices = []
    for reason, files in sorted(by_reason.items(), key=lambda group: len(group[1])):
        if len(files) <= MOST_SINGLE_NOTICES:
            notices += [remarks.notice(gradebook.left_out_warning(file, reason)) for file in files]
            continue
        said = _(
            "{count} files are left out, each for this reason: {reason}",
            count=len(files),
            reason=reason,
        )
        notices.append(div[remarks.notice(said), ul[[li[file] for file in files]]])
    return notices


def _namesakes(group: Sequence[Paper]) -> Element:
    buttons = [
        act(".link", "drop", paper.file)[_("Leave out “{file}”", file=paper.file)]
        for paper in group
    ]
    return remarks.notice(gradebook.namesake_warning(group), span[buttons])


def _student_cells(papers: Sequence[Paper]) -> dict[str, Element]:
    """Head each file's row with the student's name and number, and a namesake's with the file."""
    doubtful = {paper.file for group in namesakes(papers) for paper in group}
    cells = {}
    for paper in papers:
        details = [paper.student_number, paper.file if paper.file in doubtful else ""]
        asides = [span(".aside")[detail] for detail in details if detail]
        cells[paper.file] = th(scope="row", title=paper.file)[paper.student, asides]
    return cells


def _score(paper: Paper, number: int | None = None) -> str:
    if number is not None and number not in paper.questions:
        return _("not marked")
    earned, possible = paper.score(number)
    return f"{earned}/{possible}"


def _table(headings: Sequence[Element], rows: Sequence[Element]) -> Element:
    marks = table(".figures.marks")[thead[tr[headings]], tbody[rows]]
    return div(".scroll", tabindex=0)[marks]


def _headings(*titles: str) -> list[Element]:
    return [th(scope="col")[title] for title in titles]


def _mistakes_heading() -> Element:
    return th(".mistakes", scope="col")[_("Likely mistakes")]


def _mistakes_cell(lines: Sequence[Node]) -> Element:
    return td(".mistakes")[bool(lines) and ul(".listed")[[li[line] for line in lines]]]


def _totals(course: Course, papers: Sequence[Paper]) -> Node:
    students, rows = _student_cells(papers), []
    for paper in papers:
        scores = [td[_score(paper, number)] for number in course.questions]
        mistakes = _mistakes_cell(_mistakes_with_steps(paper))
        rows.append(tr[students[paper.file], td[b[_score(paper)]], scores, mistakes])
    headings = _headings(_("Student"), _("Total"), *map(step_name, course.questions))
    count = span(".aside")[_("Hand-ins marked: {count}", count=len(papers))]
    return [h2[_("The class"), count], _table([*headings, _mistakes_heading()], rows)]


def _mistakes_with_steps(paper: Paper) -> list[Node]:
    """Name each of a student's mistakes once, after the steps in which it was made."""
    made_in: dict[str, list[str]] = {}
    for number in paper.questions:
        for mistake in named_mistakes(paper, number):
            made_in.setdefault(mistake, []).append(str(number + 1))
    return [
        [span(".aside")[_("Step {number}", number=", ".join(places))], " ", mistake]
        for mistake, places in made_in.items()
    ]


def _question(course: Course, number: int, papers: Sequence[Paper], language: str) -> Node:
    step = course.steps[number]
    words = in_language(step.task, language) or in_language(step.caption, language)
    heading = h2[step_name(number), span(".aside")[on_one_line(words)]]
    marked = [paper for paper in papers if number in paper.questions]
    if not marked:
        return [heading, p[_("No file answers this question.")]]
    width = max(len(paper.questions[number]) for paper in marked)
    columns = [
        [paper.questions[number][j] for paper in marked if j < len(paper.questions[number])]
        for j in range(width)
    ]
    students, rows = _student_cells(papers), []
    for paper in marked:
        cells = [_cell(part) for part in paper.questions[number]]
        cells += [td] * (width - len(cells))
        mistakes = _mistakes_cell(named_mistakes(paper, number))
        rows.append(tr[students[paper.file], td[_score(paper, number)], mistakes, cells])
    shares = [td[f"{sum(part.earns_mark for part in column)}/{len(column)}"] for column in columns]
    rows.append(tr(".shares")[th(scope="row")[_("Earned the mark")], td, td, shares])
    answers = _headings(*(_column_heading(j, column) for j, column in enumerate(columns)))
    headings = [*_headings(_("Student"), _("Marks")), _mistakes_heading(), *answers]
    legend = _("✓ right · ↪ right but for an earlier error · ✗ wrong · ? unreadable · – empty")
    legend += " · " + _("→ the right value")
    return [heading, _table(headings, rows), p(".aside")[legend]]


def _column_heading(j: int, column: Sequence[MarkedStep]) -> str:
    """Head a column of answers, with dots for the parts in which the variants differ."""
    # The word joiner keeps a line from breaking after a determinant's first bar.
    names = {steps.title(part.step).replace("|Σ", "|\u2060Σ") for part in column}
    pieces = [re.split(r"(\s*[()|,=]\s*)", name) for name in names]
    if len({len(parts) for parts in pieces}) > 1:
        return f"({j + 1}) {min(names)} …"
    return "".join(parts[0] if len(set(parts)) == 1 else "…" for parts in zip(*pieces, strict=True))


def _cell(part: MarkedStep) -> Element:
    typed, right = _answer_texts(part)
    tooltip = "\n".join([f"{steps.title(part.step)} = {right}", *map(_, part.mistakes.values())])
    entry = part.verdict != "right" and _written(part, f" {typed}")
    correction = (
        part.verdict in ("wrong", "unreadable") and span(".aside")[_written(part, f"→ {right}")]
    )
    return td(f".{part.verdict}", title=tooltip)[SIGNS[part.verdict], entry, correction]


def _written(part: MarkedStep, text: str) -> Node:
    return with_formulas(text) if part.step.has_formulas and part.step.choices else text


def _common_mistakes(number: int, papers: Sequence[Paper]) -> Element:
    counted = commonest_mistakes(papers, number)
    known = [(_(mistake), count) for mistake, count in counted if mistake][:LISTED_MISTAKES]
    others = [(_(gradebook.UNEXPLAINED), count) for mistake, count in counted if not mistake]
    lines = [li[b[_("{count} × ", count=count)], mistake] for mistake, count in known + others]
    listed = ul(".listed")[lines] if lines else p[_("Nobody gave a wrong answer.")]
    return div[p(".aside")[step_name(number)], listed]
