"""Read the `help.toml` in a page's folder. The Help dialog and the guide both show this text."""

import tomllib
from dataclasses import dataclass
from functools import cache
from importlib.resources import files
from typing import Any


@dataclass(frozen=True)
class Task:
    """A task is a few steps and a worked example, in Markdown.

    Bold text is quoted from the screen. In the example, code is what the reader types or chooses.
    """

    title: str
    steps: list[str]
    example: str
    opens: str | None  # the key of the entry under Examples that holds the worked example

    @property
    def numbered_steps(self) -> str:
        return "\n".join(f"{number}. {step}" for number, step in enumerate(self.steps, 1))


@dataclass(frozen=True)
class Help:
    shows: str
    tasks: dict[str, Task]
    terms: dict[str, str]
    keys: dict[str, str]  # the page's own, and then those that work on every page


def help_of(package: str, language: str) -> Help:
    text = _read(package)
    written = text[language]
    tasks = {key: _task(task, language) for key, task in text["tasks"].items()}
    keys = written.get("keys", {}) | _read("explorer.ui.shell")[language]["keys"]
    return Help(written["shows"], tasks, written["terms"], keys)


def _task(task: dict[str, Any], language: str) -> Task:
    opens = task.get("opens")
    if isinstance(opens, dict):  # a sample that has a table for each language
        opens = opens[language]
    return Task(**task[language], opens=opens)


@cache
def _read(package: str) -> dict[str, Any]:
    return tomllib.loads((files(package) / "help.toml").read_text(encoding="utf-8"))
