"""A page's working as a tree of blocks, which is rendered as HTML, LaTeX and Markdown.

A block renders itself as HTML, so the screen shows the very blocks that are exported. The text
inside a block may carry inline HTML, such as colours and buttons. `latex.py` and `markdown.py`
keep only its words, and an element's `data-text` attribute replaces those words.
"""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from html.parser import HTMLParser

import htpy as h
from htpy import Element, Node
from markupsafe import Markup

from explorer.figures.rendering import render


class Block:
    """A part of a document. It can also be placed in any HTML on screen."""

    def html(self) -> Node:
        raise NotImplementedError

    def __html__(self) -> str:
        return Markup(render(self.html()))

    __str__ = __html__


@dataclass(frozen=True)
class Heading(Block):
    """The title of a section."""

    text: Node

    def html(self) -> Node:
        return h.h2[self.text]


@dataclass(frozen=True)
class Subheading(Block):
    """The title of one step of the working, followed by the formulas that it applies."""

    text: Node
    formulas: Sequence[str] = ()

    def html(self) -> Node:
        return h.p(".formula")[h.b[self.text], [h.span[text] for text in self.formulas if text]]


@dataclass(frozen=True)
class Paragraph(Block):
    """Running text. Whatever stands between blocks, and is not one, is read as a paragraph."""

    text: Node
    classes: str = ""  # of CSS

    def html(self) -> Node:
        return h.p(self.classes)[self.text] if self.classes else h.p[self.text]


@dataclass(frozen=True)
class Formulas(Block):
    """Lines of working. A line that is a list has its parts separated by spaces in text."""

    lines: Sequence[Node]
    frame: Element | None = None  # lays the lines out in HTML; without it, each is a paragraph

    def html(self) -> Node:
        if self.frame is None:
            return [h.p[line] for line in self.lines]
        return self.frame[self.lines]

    def texts(self) -> list[str]:
        lines = (line if isinstance(line, list) else [line] for line in self.lines)
        return [plain_text([[part, " "] for part in line]) for line in lines]


@dataclass(frozen=True)
class Table(Block):
    """A table. With a title it is drawn as a card, and otherwise as wide as it needs."""

    heads: Sequence[Node]  # None leaves a column without a header
    rows: Sequence[Element]  # of <tr>
    title: str | None = None
    classes: str = ""  # of CSS
    below: Node = None  # inside the card. Text formats keep the blocks, and drop any drawing

    def html(self) -> Node:
        heads = [h.td if head is None else h.th(scope="col")[head] for head in self.heads]
        parts = h.thead[h.tr[heads]], h.tbody[self.rows]
        if self.title is None:
            return h.div(".scroll")[h.table(f".figures{self.classes}")[parts]]
        caption = h.caption(title=self.title)[self.title]
        return h.div(".card")[h.table[caption, parts], self.below]

    def texts(self) -> list[list[str]]:
        """Return the header and then each row, as text, padded to the same length."""
        rows = [list(map(plain_text, self.heads)), *(_Words(row).cells for row in self.rows)]
        width = max(map(len, rows))
        return [row + [""] * (width - len(row)) for row in rows]


@dataclass(frozen=True)
class Picture(Block):
    """A drawing, which only HTML can show. The other formats print its description, if any."""

    drawing: Node
    description: str = ""

    def html(self) -> Node:
        return self.drawing


@dataclass(frozen=True)
class Group(Block):
    """Blocks that HTML puts inside one element, such as a box."""

    frame: Element
    content: Node

    def html(self) -> Node:
        return self.frame[self.content]


Leaf = Heading | Subheading | Paragraph | Formulas | Table


@dataclass(frozen=True)
class Document:
    title: str
    stem: str  # the files are named <stem>-working.<suffix>
    content: Node  # blocks, in lists of any depth. False and None are skipped

    def leaves(self) -> list[Leaf]:
        """List the blocks that have text, in reading order."""
        return list(_leaves(self.content))


def _leaves(content: Node, only_blocks: bool = False) -> Iterator[Leaf]:
    match content:
        case list() | tuple():
            for part in content:
                yield from _leaves(part, only_blocks)
        case Group():
            yield from _leaves(content.content)
        case Picture():
            yield from _leaves(content.description)
        case Table():
            yield content
            yield from _leaves(content.below, only_blocks=True)
        case Subheading():
            yield content
            yield from _leaves(list(content.formulas))
        case Formulas():
            if content.lines:
                yield content
        case Heading() | Paragraph():
            yield content
        case _ if not only_blocks and plain_text(content):
            yield Paragraph(content)


def html_page(heading: str, content: Node, styles: str, language: str) -> str:
    """Write a self-contained HTML page, which opens offline and prints."""
    head = h.head[
        h.meta(charset="utf-8"),
        h.meta(name="viewport", content="width=device-width"),
        h.title[heading],
        h.style[Markup(styles)],
    ]
    return str(h.html(lang=language)[head, h.body(".bx.paper")[h.h1[heading], content]])


def plain_text(text: Node) -> str:
    """Return the words of some inline HTML, on one line."""
    return " ".join(_Words(text).cells)


class _Words(HTMLParser):
    """Collects the words of some HTML, separately for each cell if it is a table's row."""

    _SEPARATED = ("p", "div", "li", "summary")
    _SUPERSCRIPTS = str.maketrans("0123456789", "⁰¹²³⁴⁵⁶⁷⁸⁹")

    def __init__(self, content: Node) -> None:
        super().__init__()
        self._cells: list[list[str]] = [[]]  # the first is what comes before any cell
        self._open: list[tuple[str, bool]] = []  # each open tag, and whether its words are dropped
        self.feed(render(content))
        self.close()

    @property
    def cells(self) -> list[str]:
        texts = ("".join(pieces) for pieces in self._cells[1:] or self._cells)
        return [re.sub(r"[^\S\xa0]+", " ", text).strip() for text in texts]

    def handle_starttag(self, tag: str, attrs: list[tuple[str, str | None]]) -> None:
        attributes = dict(attrs)
        if tag in ("td", "th"):
            self._cells.append([])
        if tag in self._SEPARATED:
            self.handle_data(" ")
        self.handle_data(attributes.get("data-text") or "")
        is_dropped = tag == "svg" or "data-text" in attributes or "aria-hidden" in attributes
        self._open.append((tag, is_dropped))

    def handle_endtag(self, tag: str) -> None:
        self._open.pop()
        if tag in self._SEPARATED:
            self.handle_data(" ")

    def handle_data(self, data: str) -> None:
        if any(is_dropped for _tag, is_dropped in self._open):
            return
        is_raised = self._open and self._open[-1][0] == "sup"
        self._cells[-1].append(data.translate(self._SUPERSCRIPTS) if is_raised else data)
