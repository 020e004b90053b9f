"""A course's list of steps, and a student's list of what they have answered."""

from collections.abc import Mapping

from htpy import Element, b, div, li, ol, p, span, ul

from explorer.figures.actions import act
from explorer.lesson.course import Course, CourseStep, in_language
from explorer.lesson.gradebook import step_name
from explorer.lesson.pages import PAGES
from explorer.locales import _
from explorer.ui.controls.captions import on_one_line


def steps(course: Course, language: str) -> Element:
    if not course.steps:
        return p[_("No steps yet. Set any page up, and press “Add as a step” in the sidebar.")]
    count = len(course.steps)
    return ol(".steps")[[_step(j, count, step, language) for j, step in enumerate(course.steps)]]


def _step(j: int, count: int, step: CourseStep, language: str) -> Element:
    number = j + 1
    page = _("Question") if step.is_question else _(PAGES[step.route].title)
    words = on_one_line(in_language(step.caption, language) or in_language(step.task, language))
    up = _button("↑", _("Move step {number} up", number=number), "move", j, j - 1)
    down = _button("↓", _("Move step {number} down", number=number), "move", j, j + 1)
    buttons = [
        up if j else span,
        down if number < count else span,
        _button("✎", _("Change step {number}", number=number), "change", j),
        _button("✕", _("Delete step {number}", number=number), "delete", j),
    ]
    summary = span(".words", title=words.striptags())[words]
    return li[b[f"{number}. {page}"], summary, div(".doing")[buttons]]


def _button(sign: str, label: str, verb: str, *places: int) -> Element:
    return act(".sign", verb, *map(str, places), pressed=None, aria_label=label, title=label)[sign]


def answered(counts: Mapping[int, tuple[int, int]]) -> Element:
    """Tell a student how many answers of each question are filled in, and not which are right."""
    lines = []
    for number, (filled, count) in counts.items():
        share = _("{filled} of {count} answers filled in", filled=filled, count=count)
        lines.append(li[b[step_name(number)], " · ", share if filled else _("not begun")])
    return ul(".listed")[lines]
