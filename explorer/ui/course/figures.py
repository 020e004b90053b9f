"""A course's list of steps, and a class's results: on the screen, and for a gradebook."""

import re
from collections.abc import Iterator, Sequence

import pandas as pd
from htpy import Element, Node, b, div, h2, li, ol, p, span, td, th, tr, ul

from explorer.figures import listings, numbers, remarks
from explorer.figures.actions import act
from explorer.lesson.course import Course, CourseStep, in_language
from explorer.lesson.hand_ins import Paper, commonest_slips, namesakes
from explorer.lesson.pages import PAGES
from explorer.lesson.practice import person
from explorer.lesson.questions import MarkedStep
from explorer.locales import Message, _
from explorer.models.core.answer import Number
from explorer.tables.table import Table, abbreviated_list

LISTED_SLIPS = 5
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


def answered(course: Course, own: Paper) -> Element:
    """Tell a student what is still empty. Their marks are on each question's page."""
    lines = []
    for number in course.questions:
        marked = own.questions.get(number, ())
        filled = sum(step.verdict != "empty" for step in marked)
        count = _("{filled} of {count} answers filled in", filled=filled, count=len(marked))
        lines.append(li[b[_step_name(number)], " · ", count if filled else _("not begun")])
    return ul(".listed")[lines]


def _step_name(number: int) -> str:
    return _("Step {number}", number=number + 1)


def results(
    course: Course, papers: Sequence[Paper], left_out: Sequence[tuple[str, Message]], language: str
) -> Node:
    said = [_("“{file}” is left out. {reason}", file=file, reason=why) for file, why in left_out]
    said += _doubts(course, papers)
    notices = [*map(_namesakes, namesakes(papers)), *map(remarks.notice, said)]
    doubts = bool(notices) and div(".doubts", tabindex=0)[notices]
    if not papers:
        return doubts
    slips = [_slips(number, papers) for number in course.questions]
    said_of_slips = _("How many students' numbers each slip would explain")
    commonest = [h2[_("The commonest slips"), span(".aside")[said_of_slips]], div(".slips")[slips]]
    questions = [_question(course, number, papers, language) for number in course.questions]
    key = _("✓ right · ↪ right but for an earlier error · ✗ wrong · ? unreadable · – empty")
    key += " · " + _("→ the right value")
    totals = len(course.questions) > 1 and _totals(course, papers)
    return div(".results")[doubts, commonest, totals, questions, p(".aside")[key]]


def _namesakes(group: Sequence[Paper]) -> Element:
    said = _(
        "{count} different files are from “{name}”. Each is counted until you leave it out.",
        count=len(group),
        name=group[0].student,
    )
    ways = [act(".link", "drop", own.file)[_("Leave out “{file}”", file=own.file)] for own in group]
    return remarks.notice(said, span[ways])


def _doubts(course: Course, papers: Sequence[Paper]) -> Iterator[str]:
    for own in papers:
        if own.variant is not None:
            yield _(
                "“{name}” answered the variant of “{other}”, and is marked on that.",
                name=own.student,
                other=own.variant,
            )
    for number in sorted({number for own in papers for number in own.outdated}):
        yield _(
            "The question that was step {number} has been changed or deleted since these students "
            "answered it, so it is not marked: {names}. To mark it, open the older course file.",
            number=number,
            names=abbreviated_list(own.student for own in papers if number in own.outdated),
        )
    for number in course.questions:
        unasked = [own for own in papers if number not in own.questions and not own.outdated]
        if unasked:
            yield _(
                "Step {number} was not a question in these students' course: {names}.",
                number=number + 1,
                names=abbreviated_list(own.student for own in unasked),
            )


def _who(own: Paper, papers: Sequence[Paper]) -> Element:
    has_namesake = sum(person(other.student) == person(own.student) for other in papers) > 1
    return th(scope="row", title=own.file)[own.student, has_namesake and span(".aside")[own.file]]


def _score(own: Paper, number: int | None = None) -> str:
    if number is not None and number not in own.questions:
        return _("not marked")
    earned, possible = own.score(number)
    return f"{earned}/{possible}"


def _totals(course: Course, papers: Sequence[Paper]) -> Node:
    parts = [*course.questions, None]
    rows = [tr[_who(own, papers), [td[_score(own, part)] for part in parts]] for own in papers]
    titles = [_("Student"), *map(_step_name, course.questions), _("Total")]
    return [h2[_("The class")], listings.grid(titles, rows, ".marks")]


def _question(course: Course, number: int, papers: Sequence[Paper], language: str) -> Node:
    step = course.steps[number]
    words = in_language(step.task, language) or in_language(step.caption, language)
    heading = h2[_step_name(number), span(".aside")[words]]
    marked = [own for own in papers if number in own.questions]
    if not marked:
        return [heading, p[_("No file answers this question.")]]
    width = max(len(own.questions[number]) for own in marked)
    columns = [
        [own.questions[number][j] for own in marked if j < len(own.questions[number])]
        for j in range(width)
    ]
    rows = []
    for own in marked:
        cells = [_cell(part, own.right[number][part.name]) for part in own.questions[number]]
        cells += [td] * (width - len(cells))
        rows.append(tr[_who(own, papers), td[_score(own, number)], cells])
    shares = [td[f"{sum(part.earns_mark for part in own)}/{len(own)}"] for own in columns]
    rows.append(tr(".shares")[th(scope="row")[_("Earned the mark")], td, shares])
    titles = [_("Student"), _("Marks"), *(_head(j, own) for j, own in enumerate(columns))]
    return [heading, listings.grid(titles, rows, ".marks")]


def _title(step: MarkedStep) -> str:
    """Translate a step's title if it is our own text, and not made of the user's names."""
    return _(step.title) if isinstance(step.title, Message) else step.title


def _head(j: int, column: Sequence[MarkedStep]) -> str:
    """Variants ask about other values, and then a heading has dots for what differs."""
    names = set(map(_title, column))
    pieces = [re.split(r"(\s*[()|,=]\s*)", name) for name in names]
    if len({len(own) for own in pieces}) > 1:
        return f"({j + 1}) {min(names)} …"
    return "".join(own[0] if len(set(own)) == 1 else "…" for own in zip(*pieces, strict=True))


def _cell(part: MarkedStep, right: Number) -> Element:
    value = numbers.exact_or_decimal(right)
    told = "\n".join([f"{_title(part)} = {value}", *map(_, part.slips.values())])
    typed = "" if part.verdict == "right" else f" {part.typed}"
    mended = part.verdict in ("wrong", "unreadable") and span(".aside")[f"→ {value}"]
    return td(f".{part.verdict}", title=told)[SIGNS[part.verdict], typed, mended]


def _slips(number: int, papers: Sequence[Paper]) -> Element:
    counted = commonest_slips(papers, number)
    known = [(_(slip), count) for slip, count in counted if slip][:LISTED_SLIPS]
    others = [(_("a number that no usual slip gives"), n) for slip, n in counted if not slip]
    lines = [li[b[_("{count} × ", count=count)], slip] for slip, count in known + others]
    listed = ul(".listed")[lines] if lines else p[_("Nobody typed a wrong number.")]
    return div[p(".aside")[_step_name(number)], listed]


def gradebook(course: Course, papers: Sequence[Paper]) -> Table:
    """A question that was not marked has empty cells, and is in neither of the totals."""
    columns = {_("Student"): [own.student for own in papers]}
    for number in [None, *course.questions]:
        name = _("Total") if number is None else _step_name(number)
        scores = [
            own.score(number) if number is None or number in own.questions else ("", "")
            for own in papers
        ]
        columns[name] = [str(earned) for earned, _possible in scores]
        columns[_("{name}: out of", name=name)] = [str(possible) for _earned, possible in scores]
    if any(own.variant is not None for own in papers):
        columns[_("Variant of")] = [own.variant or "" for own in papers]
    columns[_("File")] = [own.file for own in papers]
    return Table.of(pd.DataFrame(columns, dtype="str"))
