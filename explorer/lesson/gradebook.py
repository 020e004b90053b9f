"""A class's marks as a table, and the warnings about them. The app and --mark share both."""

from collections.abc import Iterator, Sequence
from functools import reduce

import pandas as pd

from explorer.lesson.course import Course
from explorer.lesson.papers import Paper, likeliest_mistakes
from explorer.locales import Message, _
from explorer.tables.table import Table, abbreviated_list

UNEXPLAINED = Message("an answer that no common mistake explains")


def step_name(number: int) -> str:
    return _("Step {number}", number=number + 1)


def named_mistakes(paper: Paper, number: int) -> list[str]:
    """Name a student's likeliest mistakes in one question."""

    def either(one: str, other: str) -> str:
        return _("{one}, or {other}", one=one, other=other)

    groups = likeliest_mistakes(paper.questions.get(number, ()))
    return [reduce(either, map(_, alternatives or [UNEXPLAINED])) for alternatives in groups]


def gradebook(course: Course, papers: Sequence[Paper]) -> Table:
    """Tabulate the marks for export. An unmarked question has empty cells, and is in no total."""
    columns = {_("Student"): [paper.student for paper in papers]}
    if any(paper.student_number for paper in papers):
        columns[_("Student number")] = [paper.student_number for paper in papers]
    for number in [None, *course.questions]:
        name = _("Total") if number is None else step_name(number)
        scores = [
            paper.score(number) if number is None or number in paper.questions else ("", "")
            for paper in papers
        ]
        columns[name] = [str(earned) for earned, _possible in scores]
        columns[_("{name}: out of", name=name)] = [str(possible) for _earned, possible in scores]
    if any(paper.variant is not None for paper in papers):
        columns[_("Variant of")] = [paper.variant or "" for paper in papers]
    if any(paper.is_revised for paper in papers):
        title = _("Changed after seeing the marks")
        columns[title] = [_("yes") if paper.is_revised else "" for paper in papers]
    columns[_("File")] = [paper.file for paper in papers]
    for number in course.questions:
        mistakes = [" · ".join(named_mistakes(paper, number)) for paper in papers]
        columns[_("{name}: mistakes", name=step_name(number))] = mistakes
    return Table.of(pd.DataFrame(columns, dtype="str"))


def left_out_warning(file: str, reason: Message) -> str:
    return _("“{file}” is left out. {reason}", file=file, reason=reason)


def namesake_warning(group: Sequence[Paper]) -> str:
    return _(
        "{count} different files are from “{name}”. Each is counted until you leave it out.",
        count=len(group),
        name=group[0].student,
    )


def warnings(course: Course, papers: Sequence[Paper]) -> Iterator[str]:
    """Point out shared student numbers, borrowed variants, second tries and unmarked questions."""
    yield from _shared_numbers(papers)
    if revised := [paper.student for paper in papers if paper.is_revised]:
        yield _(
            "These students changed answers after they had seen the marks: {names}.",
            names=abbreviated_list(revised),
        )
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
    has_variants = any(step.lesson.practice.has_variants for step in course.questions.values())
    if has_variants and any(paper.outdated for paper in papers):
        yield _("If you changed no question, the name in such a file may have been altered.")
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


def _shared_numbers(papers: Sequence[Paper]) -> Iterator[str]:
    by_number: dict[str, dict[str, Paper]] = {}
    for paper in papers:
        name, number = paper.identity
        by_number.setdefault(number, {})[name] = paper
    for number, by_name in by_number.items():
        if number and len(by_name) > 1:
            sharing = list(by_name.values())
            yield _(
                "The student number {number} is given under different names: {names}.",
                number=sharing[0].student_number,
                names=abbreviated_list(paper.student for paper in sharing),
            )
