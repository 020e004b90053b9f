"""Write the guide from guide.toml and the pages' Help: `python -m docs.write_guide`."""

import re
import tomllib
from pathlib import Path

from explorer.lesson.pages import PAGES
from explorer.locales import LANGUAGES, _, language
from explorer.ui.shell.help_text import Task, help_of

DOCS = Path(__file__).parent
OUTLINE = tomllib.loads((DOCS / "guide.toml").read_text(encoding="utf-8"))
NOTICE = "<!-- Made by `python -m docs.write_guide`. Edit guide.toml or a page's help.toml. -->"


def tasks_in(code: str) -> dict[str, Task]:
    """Return every page's tasks in one language."""
    helps = [help_of(page.package, code) for page in PAGES.values()]
    return {key: task for text in helps for key, task in text.tasks.items()}


def anchor(heading: str) -> str:
    """Return the fragment by which a code host links to a heading."""
    return re.sub(r"[^\w\- ]", "", heading.lower()).replace(" ", "-")


def guide(code: str) -> str:
    language.set(code)
    tasks = tasks_in(code)
    contents, body = [], []
    for chapter in OUTLINE["chapters"]:
        titles = [tasks[key].title for key in chapter["tasks"]]
        contents.append(f"- {chapter['title'][code]}")
        contents += [f"  - [{title}](#{anchor(title)})" for title in titles]
        body.append(f"## {chapter['title'][code]}")
        for key in chapter["tasks"]:
            body += _section(tasks[key], f"pictures/{key}.{code}.png")
        if "closing" in chapter:
            body.append(chapter["closing"][code])
    blocks = [NOTICE, OUTLINE[code]["opening"], "\n".join(contents), *body]
    return "\n\n".join(block.strip() for block in blocks) + "\n"


def _section(task: Task, picture: str) -> list[str]:
    example_heading = _("A worked example")
    return [
        f"### {task.title}",
        task.numbered_steps,
        f"#### {example_heading}",
        task.example,
        f"![{task.title}]({picture})",
    ]


def write_guides() -> None:
    for code in LANGUAGES:
        (DOCS / OUTLINE[code]["file"]).write_text(guide(code), encoding="utf-8", newline="\n")


if __name__ == "__main__":
    write_guides()
