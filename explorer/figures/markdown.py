"""Render a document as Markdown. Users' text is escaped, so that it stays text."""

import re

from explorer.figures.document import (
    Document,
    Formulas,
    Heading,
    Leaf,
    Paragraph,
    Subheading,
    Table,
    plain_text,
)

_SPECIAL = re.compile(r"[\\`*_\[\]<>#$&~!:@]")
_STARTS_A_BLOCK = re.compile(r"^(\d*)([-+]|(?<=\d)[.)])(?=[\s-]|$)")  # a list, or a rule


def as_markdown(document: Document) -> str:
    title = f"# {_escaped(plain_text(document.title))}"
    return "\n\n".join([title, *map(_block, document.leaves())]) + "\n"


def _block(block: Leaf) -> str:
    match block:
        case Heading():
            return f"## {_escaped(plain_text(block.text))}"
        case Subheading():
            return f"### {_escaped(plain_text(block.text))}"
        case Paragraph():
            return _line(plain_text(block.text))
        case Formulas():
            return "\n".join(f"- {_line(text)}" for text in block.texts())
        case Table():
            return _table(block)


def _table(table: Table) -> str:
    head, *rows = [[_escaped(cell).replace("|", r"\|") for cell in row] for row in table.texts()]
    lines = [f"| {' | '.join(row)} |" for row in [head, ["---"] * len(head), *rows]]
    title = [f"**{_escaped(plain_text(table.title))}**", ""] if table.title else []
    return "\n".join([*title, *lines])


def _line(text: str) -> str:
    return _STARTS_A_BLOCK.sub(r"\1\\\2", _escaped(text))


def _escaped(text: str) -> str:
    return _SPECIAL.sub(r"\\\g<0>", text)
