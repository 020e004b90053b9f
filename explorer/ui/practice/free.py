"""The form in which a teacher writes a free question."""

from collections.abc import Callable
from dataclasses import replace
from typing import Any

from explorer.lesson.practice import LONGEST_ANSWER, PracticeSettings
from explorer.locales import _
from explorer.teaching.free import LONGEST_HINT, LONGEST_TEXT
from explorer.ui.controls.widgets import menu, switch, text_box
from explorer.ui.runtime.binding import Binding, bind
from explorer.ui.runtime.components import typing_area
from explorer.ui.session import Session


def editor(session: Session) -> None:
    free = session.lesson.practice.free

    def setter(field: str) -> Callable[[Any], None]:
        def change(value: Any) -> None:
            edited = replace(session.lesson.practice.free, **{field: value})
            session.change(PracticeSettings, free=edited)

        return change

    def bound(field: str) -> Binding[Any]:
        return bind(session, f"free-{field}", getattr(free, field), setter(field))

    label = _("The question. Markdown and $formulas$ work")
    typing_area(session, "free-text", label, free.text, LONGEST_TEXT, setter("text"))
    switch(_("Kind of answer"), {False: _("A number"), True: _("A choice")}, bound("has_choices"))
    if free.has_choices:
        label, lines = _("The choices, one on each line"), free.choice_lines
        typing_area(session, "free-choices", label, lines, LONGEST_TEXT, setter("choice_lines"))
        menu(
            _("The right choice"),
            {choice: choice for choice in free.choices},
            bound("right_choice"),
        )
    else:
        text_box(_("The right answer"), bound("number"), max_chars=LONGEST_ANSWER)
    text_box(_("A hint, if you wish"), bound("hint"), max_chars=LONGEST_HINT)
