"""A teacher's caption or task as HTML: Markdown with formulas, and no HTML or pictures of its own.

A formula becomes a <tex-formula> element, which katex.js typesets in the browser.
"""

import re
from functools import cache
from typing import TYPE_CHECKING, Any

from htpy import Element, Node, div, fragment, strong
from markupsafe import Markup

from explorer.locales import _

if TYPE_CHECKING:
    from markdown_it import MarkdownIt
    from markdown_it.rules_block import StateBlock
    from markdown_it.rules_inline import StateInline

_RULES = [
    *["blockquote", "fence", "heading", "list", "table"],
    *["autolink", "backticks", "emphasis", "escape", "link", "newline"],
]
_WEB_ADDRESS = re.compile(r"https?://", re.IGNORECASE)
_DISPLAYED = re.compile(r"\$\$((?:\\.|[^\\$])+)\$\$", re.DOTALL)
# As in Pandoc, no space just inside a dollar and no digit after the last: "$5 or $6" is text.
_INLINE = re.compile(r"\$(?!\s)((?:\\.|[^\\$])+)(?<!\s)\$(?!\d)", re.DOTALL)


def banner(place: str, caption: str, task: str, is_question: bool) -> Element:
    """Set a step's words as a student sees them, after its place in the course."""
    lead: list[Node] = [strong[place], " "]
    told = caption.strip() and rendered(caption, lead)
    lead = [] if told else lead
    if task.strip() and not is_question:
        lead = [*lead, strong[_("Try it:")], " "]
    return div(".prose")[div[told], div[rendered(task, lead)]]


def rendered(text: str, lead: Node = None) -> Markup:
    """Render a text, with `lead` at the start of its first paragraph."""
    html, opening = _parser().render(text), str(fragment[lead])
    if html.startswith("<p>"):
        return Markup(f"<p>{opening}{html.removeprefix('<p>')}")
    return Markup(f"<p>{opening}</p>{html}" if opening else html)


def on_one_line(text: str) -> Markup:
    """Render a text for a list or a heading, with no line breaks, blocks or links."""
    parser, pieces = _parser(), []
    for block in parser.parse(text):
        if block.type == "fence":
            pieces.append(Markup("<code>{}</code>").format(block.content.strip()))
        for token in [block] if block.type == "formula" else block.children or ():
            if token.type == "formula":
                pieces.append(_formula(token.content, is_displayed=False))
            elif token.type.endswith("break"):
                pieces.append(Markup(" "))
            elif not token.type.startswith("link"):
                pieces.append(Markup(parser.renderer.render([token], parser.options, {})))
        if block.type in ("inline", "fence", "formula"):
            pieces.append(Markup(" "))
    return Markup("").join(pieces).strip()


def split_at_formulas(line: str) -> list[str]:
    """Return a line's text and formulas in turn, text first. No formula holds a dollar sign."""
    return re.split(r"(?<![\\$])\$(?!\s)([^$\n]+)(?<![\s\\])\$(?![\d$])", line)


def with_formulas(line: str) -> list[Node]:
    """Render a line's formulas, and nothing else in it."""
    parts = enumerate(split_at_formulas(line))
    return [_formula(part, is_displayed=False) if i % 2 else part for i, part in parts]


@cache
def _parser() -> "MarkdownIt":
    from markdown_it import MarkdownIt  # which the first page can do without

    parser = MarkdownIt("zero", {"breaks": True, "html": False}).enable(_RULES)
    parser.validateLink = lambda url: bool(_WEB_ADDRESS.match(url))  # type: ignore[method-assign]
    parser.inline.ruler.before("escape", "formula", _inline_formula)
    parser.block.ruler.before("table", "formula", _formula_block, {"alt": ["paragraph"]})
    parser.add_render_rule("formula", _render_formula)
    parser.add_render_rule("link_open", _render_link)
    # A heading would outrank the page's own title, so it is a bold line.
    parser.add_render_rule("heading_open", lambda *_arguments: "<p><strong>")
    parser.add_render_rule("heading_close", lambda *_arguments: "</strong></p>")
    return parser


def _inline_formula(state: "StateInline", is_silent: bool) -> bool:
    """Read $…$ or $$…$$ at the parser's position, if one is there."""
    place = state.src, state.pos, state.posMax
    displayed = _DISPLAYED.match(*place)
    if not (found := displayed or _INLINE.match(*place)):
        return False
    if not is_silent:
        token = state.push("formula", "", 0)
        token.content, token.markup = found[1], "$$" if displayed else "$"
    state.pos = found.end()
    return True


def _formula_block(state: "StateBlock", first: int, end: int, is_silent: bool) -> bool:
    """Read the lines between two lines of $$, so that one which begins with + is no list."""

    def is_fence(line: int) -> bool:
        start = state.bMarks[line] + state.tShift[line]
        return state.src[start : state.eMarks[line]].strip() == "$$"

    last = is_fence(first) and next(filter(is_fence, range(first + 1, end)), None)
    if not last:
        return False
    if not is_silent:
        token = state.push("formula", "", 0)
        token.content, token.markup = state.getLines(first + 1, last, state.blkIndent, False), "$$"
        state.line = last + 1
    return True


def _render_formula(_renderer: Any, tokens: Any, index: int, *_others: Any) -> str:
    return str(_formula(tokens[index].content, is_displayed=tokens[index].markup == "$$"))


def _formula(source: str, is_displayed: bool) -> Markup:
    opening = "<tex-formula displayed>" if is_displayed else "<tex-formula>"
    return Markup(opening + "{}</tex-formula>").format(source)


def _render_link(renderer: Any, tokens: Any, index: int, *others: Any) -> str:
    """Open a link in another tab, and keep our address, which may hold the course, from it."""
    tokens[index].attrs.update(target="_blank", rel="noopener noreferrer")
    return str(renderer.renderToken(tokens, index, *others))
