"""Run a page without a browser."""

import html
import json
import re
from functools import partial
from unittest.mock import patch
from urllib.parse import parse_qsl

from streamlit.testing.v1 import AppTest

from explorer.lesson import Lesson
from explorer.lesson.examples import BLANKS
from explorer.lesson.pages import PAGES
from explorer.ui.controls import recent_work
from explorer.ui.runtime import components
from explorer.ui.session import Session

SCRIPT = """
from explorer.ui.shell import arrival
from explorer.ui.controls.examples import example_picker
from {page} import show
session = arrival.current()
session.arrive({route!r})
session.destination = None
show(session)
example_picker(session)
"""


class Shown:
    def __init__(self, page, lesson=None, language="en", session=None, link=None):
        self.handlers = {}  # by a component's key: what a click in it calls
        page = page if page.count(".") > 1 else f"explorer.ui.{page}"
        [route] = [route for route in PAGES if f"{PAGES[route].package}.page" == page]
        self.app = AppTest.from_string(SCRIPT.format(page=page, route=route), default_timeout=120)
        if link is None:
            self.app.session_state["session"] = session or Session(
                lesson or Lesson.opening(), language
            )
        else:
            self.app.query_params.update(parse_qsl(link[1:]))
        self.run()
        self.session = self.app.session_state["session"]

    @staticmethod
    def of(route, lesson):
        return Shown(f"{PAGES[route].package}.page", session=Session(lesson, "en", route=route))

    @staticmethod
    def at(route, link):
        """Open a link as a new user."""
        return Shown(f"{PAGES[route].package}.page", link=link)

    def run(self):
        component = components.component

        def mount(name, key, **arguments):
            if clicked := arguments.get(
                "on_edits_change" if name == "form" else "on_action_change"
            ):
                self.handlers[key] = clicked.args[-1]
            return component(name)(key=key, **arguments)

        with patch.object(components, "component", lambda name: partial(mount, name)):
            self.app.run()
        assert not self.app.exception, self.app.exception[0].stack_trace
        return self

    def click(self, key, action):
        """Press a button in our own HTML, which AppTest cannot drive."""
        self.session.try_change(partial(self.handlers[key], action))
        return self.run()

    def actions(self, key):
        buttons = r'<(?:button|g)[^>]* data-action="(.*?)"'
        found = re.findall(buttons, self.components[key].get("html", ""))
        return [json.loads(html.unescape(action)) for action in found]

    def cells(self, key):
        """The action of each cell of a form, by its label."""
        inputs = r'<input[^>]* data-action="(.*?)"[^>]* aria-label="(.*?)"'
        found = re.findall(inputs, self.components[key].get("html", ""))
        return {html.unescape(label): json.loads(html.unescape(action)) for action, label in found}

    def type(self, key, label, text):
        return self.click(key, [*self.cells(key)[label], text])

    @property
    def lists(self):
        return [*self.app.selectbox, *self.app.radio, *self.app.get("button_group")]

    def choose(self, label, option):
        [widget] = [widget for widget in self.lists if widget.label == label]
        choose(widget, option)
        return self.run()

    def new(self, kind):
        """Open one of the blanks that New offers."""
        self.session.set(BLANKS[kind].change(self.session.lesson))
        return self.run()

    def open_work(self, title):
        """Open an entry of My work."""
        recent_work.open_entry(self.session, entry_called(self.session, title))
        return self.run()

    @property
    def components(self):
        """The data of each, by its key."""
        protos = (element.proto for element in self.app.get("bidi_component"))
        return {proto.id.split("-", 2)[2]: json.loads(proto.json or "{}") for proto in protos}

    def sent(self, part):
        return [data[part] for data in self.components.values() if part in data]

    @property
    def text(self):
        return html.unescape(re.sub("<[^>]+>", "", " ".join(self.sent("html"))))

    @property
    def figures(self):
        return [
            json.loads(figure.replace("currentColor", "black")) for figure in self.sent("figure")
        ]


def choose(widget, label):
    """AppTest takes the value, and knows only the labels."""
    titles = getattr(widget.format_func, "__self__", {})
    keys = (key for key, title in titles.items() if title.strip() == label.strip())
    widget.set_value(next(keys, label))


def work_titles(session):
    return [entry.label.title(session.language) for entry in recent_work.entries(session)]


def entry_called(session, title):
    return recent_work.entries(session)[work_titles(session).index(title)]
