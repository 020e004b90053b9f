"""Parse the text of a BIF file into its blocks. Comments and properties are passed over."""

import codecs
import re
from dataclasses import dataclass, field

from explorer.errors import InputError
from explorer.locales import Message
from explorer.tables.cells import tidy_one

WORD = r'(?:[^\s,;{}()\[\]|"/]++|/(?![/*]))++'  # wide enough for <5, 12+ and Asy/Patch
QUOTED_LENGTH = 30  # characters of a token that a message shows
SNIFFED = 100_000  # bytes

_GAP = r"(?:[\s,]++|//[^\n]*+|/\*(?s:.*?)\*/)*+"  # a comma is only a separator
_NAME = rf'{WORD}|"[^"\n]*+"'
_TOKEN = re.compile(rf"{_GAP}({_NAME}|/\*|\S|\Z)")
_IS_NAME = re.compile(_NAME)
_PROPERTY = re.compile(r'(?:"[^"\n]*+"|[^;])*+;')
_NUMBER = re.compile(
    r"[-+]?(?:[0-9]{1,20}(?:\.[0-9]{0,60})?|\.[0-9]{1,60})(?:[eE][-+]?[0-9]{1,3})?"
)
_OPENING = re.compile(rf"{_GAP}(?:network|variable)\s++(?:(?:{_NAME})\s*+)?\{{")


@dataclass(frozen=True)
class Variable:
    line: int
    name: str
    values: tuple[str, ...]


@dataclass(frozen=True)
class Entry:
    """One statement of a probability block."""

    line: int
    key: str | tuple[str, ...]  # "table", "default", or the parents' values
    numbers: tuple[str, ...]


@dataclass(frozen=True)
class Probability:
    line: int
    name: str
    parents: tuple[str, ...]
    entries: list[Entry]


@dataclass(frozen=True)
class Blocks:
    variables: list[Variable] = field(default_factory=list)
    probabilities: list[Probability] = field(default_factory=list)


def is_bif(name: str, content: bytes) -> bool:
    """Tell a BIF file by its name's ending, or by its first block."""
    return name.lower().endswith(".bif") or bool(_OPENING.match(_decoded(content[:SNIFFED])))


def at_line(line: int, fault: Message) -> InputError:
    """Make the error for a fault on one line."""
    return InputError(Message("Line {line}: {fault}", line=line, fault=fault))


def parsed(content: bytes) -> Blocks:
    """Parse a file, or raise an InputError that names the line at fault."""
    tokens, blocks = _Tokens(_decoded(content)), Blocks()
    while tokens.next:
        line = tokens.line
        match tokens.expect("network", "variable", "probability"):
            case "network":
                _network(tokens)
            case "variable":
                blocks.variables.append(_variable(tokens, line))
            case "probability":
                blocks.probabilities.append(_probability(tokens, line))
        tokens.accept(";")
    return blocks


def _decoded(content: bytes) -> str:
    """Decode a file. A byte that is not UTF-8 matters only if it turns out to be in a name."""
    is_wide = content.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE))
    text = content.decode("utf-16" if is_wide else "utf-8-sig", errors="replace")
    return text.replace("\r\n", "\n").replace("\r", "\n")


class _Tokens:
    """A scanner with one token of lookahead, which is empty at the end of the text."""

    def __init__(self, text: str) -> None:
        self._text = text
        self._start = self._end = 0
        self.next = ""
        self.line = 1  # of the next token, or of the last one at the end
        self.take()

    def take(self) -> str:
        taken = self.next
        found = _TOKEN.match(self._text, self._end)
        assert found  # its last alternatives match anything
        start, self._end = found.span(1)
        self.next = found[1]
        if self.next:
            self.line += self._text.count("\n", self._start, start)
            self._start = start
        if self.next == "/*":
            raise at_line(self.line, Message("This comment is never closed. End it with */."))
        return taken

    def accept(self, token: str) -> bool:
        """Take the next token if it is this one."""
        is_next = self.next == token
        if is_next:
            self.take()
        return is_next

    def expect(self, *choices: str) -> str:
        if self.next not in choices:
            raise self.unexpected(" / ".join(f"“{choice}”" for choice in choices))
        return self.take()

    def skip_properties(self) -> None:
        while self.next == "property":
            found = _PROPERTY.match(self._text, self._end)
            if not found:
                raise at_line(self.line, Message("This property has no end. End it with “;”."))
            self._end = found.end()
            self.take()

    def name(self) -> str:
        name = tidy_one(self.next.strip('"'))
        if not name or not _IS_NAME.fullmatch(self.next):
            raise self.unexpected(Message("a name"))
        if "\N{REPLACEMENT CHARACTER}" in name:
            raise at_line(self.line, Message("This name is not in UTF-8. Save the file as UTF-8."))
        self.take()
        return name

    def names(self, end: str) -> tuple[str, ...]:
        """Take names, and the bracket that ends them."""
        names = []
        while _IS_NAME.fullmatch(self.next):
            names.append(self.name())
        self.expect(end)
        return tuple(names)

    def numbers(self) -> tuple[str, ...]:
        """Take numbers, and the semicolon that ends them."""
        numbers, line = [], self.line
        while _NUMBER.fullmatch(self.next):
            line = self.line
            numbers.append(self.take())
        if self.next in ("(", "}", "default", "property"):
            raise at_line(line, Message("This row has no end. End it with “;”."))
        if not self.accept(";"):
            raise self.unexpected(Message("a number such as 0.25"))
        return tuple(numbers)

    def unexpected(self, wanted: str | Message) -> InputError:
        if not self.next:
            fault = Message(
                "The file ends where BIF needs {wanted}. Check that it is whole.", wanted=wanted
            )
        else:
            fault = Message(
                "BIF needs {wanted} here, not “{found}”.",
                wanted=wanted,
                found=self.next[:QUOTED_LENGTH],
            )
        return at_line(self.line, fault)


def _network(tokens: _Tokens) -> None:
    while _IS_NAME.fullmatch(tokens.next):
        tokens.take()
    tokens.expect("{")
    tokens.skip_properties()
    tokens.expect("}")


def _variable(tokens: _Tokens, line: int) -> Variable:
    name = tokens.name()
    tokens.expect("{")
    tokens.skip_properties()
    values = _values(tokens, name)
    tokens.skip_properties()
    tokens.expect("}")
    return Variable(line, name, values)


def _values(tokens: _Tokens, name: str) -> tuple[str, ...]:
    """Parse `type discrete [ 2 ] { yes, no };`."""
    line = tokens.line
    for token in ("type", "discrete", "["):
        tokens.expect(token)
    if not re.fullmatch("[1-9][0-9]{0,8}", tokens.next):
        raise tokens.unexpected(Message("the number of values"))
    declared = int(tokens.take())
    tokens.expect("]")
    tokens.expect("{")
    values = tokens.names("}")
    tokens.accept(";")
    if len(values) != declared:
        fault = Message(
            "“{name}” declares [{declared}] but lists {count}. Correct the number, or put quotes "
            "around a value that contains a space.",
            name=name,
            declared=declared,
            count=len(values),
        )
        raise at_line(line, fault)
    if len(set(values)) < len(values):
        raise at_line(line, Message("{name} has an empty or a repeated name.", name=name))
    return values


def _probability(tokens: _Tokens, line: int) -> Probability:
    tokens.expect("(")
    name = tokens.name()
    tokens.accept("|")  # which the oldest files leave out
    parents = tokens.names(")")
    tokens.expect("{")
    entries = []
    tokens.skip_properties()
    while tokens.next != "}":
        entries.append(_entry(tokens))
        tokens.skip_properties()
    tokens.take()
    return Probability(line, name, parents, entries)


def _entry(tokens: _Tokens) -> Entry:
    line = tokens.line
    opening = tokens.expect("(", "table", "default", "}")
    key = tokens.names(")") if opening == "(" else opening
    return Entry(line, key, tokens.numbers())
