"""The Help dialog: what this page shows, and then one of its tasks, its terms or its keys."""

from dataclasses import dataclass
from functools import partial

import streamlit as st
from htpy import dd, dl, dt, kbd

from explorer.lesson.pages import PAGES
from explorer.locales import Message, _
from explorer.ui.controls import dialogs, examples, layout
from explorer.ui.runtime.components import html
from explorer.ui.session import Session
from explorer.ui.shell.help_text import Task, help_of


@dataclass
class _Reading:
    section: str = ""  # kept, so that Help opens again on the task that is being followed


def draw(session: Session) -> None:
    text = help_of(PAGES[session.route].package, session.language)
    titles = {key: task.title for key, task in text.tasks.items()}
    titles |= {"terms": _("Terms"), "keys": _("Keys")}
    reading = session.view(_Reading)
    section = reading.section if reading.section in titles else next(iter(titles))

    def choose(new: str) -> None:
        reading.section = new

    st.write(text.shows)
    layout.section_picker(session, titles, section, choose, name="help")
    if section == "terms":
        terms = [[dt[term], dd[meaning]] for term, meaning in text.terms.items()]
        html(session, "help-terms", dl(".terms")[terms])
    elif section == "keys":
        keys = [[dt[kbd[key]], dd[effect]] for key, effect in text.keys.items()]
        html(session, "help-keys", dl(".terms")[keys])
    else:
        _draw_task(session, text.tasks[section])


def _draw_task(session: Session, task: Task) -> None:
    steps, example = st.container(key="help-task").columns(2, gap="medium")
    steps.markdown(task.numbered_steps)
    example.subheader(_("A worked example"), anchor=False)
    example.markdown(task.example)
    if task.opens:
        example.button(_("Open this example"), on_click=partial(_open_example, session, task.opens))


def _open_example(session: Session, key: str) -> None:
    [example] = [example for example in examples.of_page(session) if example.key == key]
    examples.open_example(session, example)
    dialogs.show(session, None)


DIALOG = dialogs.Dialog(Message("Help"), draw, width="large")
