"""Run a page without a browser."""

import html
import json
import re

from streamlit.testing.v1 import AppTest

from explorer.lesson import Lesson
from explorer.ui.session import Session

SCRIPT = """
from explorer.ui.shell import arrival
from explorer.ui.{page} import show
show(arrival.current())
"""


class Shown:
    """A page, run without a browser."""

    def __init__(
        self, page, lesson=None, language="en", prepare=lambda session: None, session=None
    ):
        self.session = session or Session(lesson or Lesson.opening(), language)
        prepare(self.session)
        script = SCRIPT.format(page=page)
        self.app = AppTest.from_string(script, default_timeout=120)
        self.app.session_state["session"] = self.session
        self.run()

    def run(self):
        self.app.run()
        assert not self.app.exception, self.app.exception[0].stack_trace
        return self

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
