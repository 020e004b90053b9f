"""A finding is one line of a table's report: what was done or noticed, and how to change it.

With strong evidence the change is made, and the finding says how to reverse it. With weak evidence
the data stays as it is, and the finding asks. A change that is proven and lossless has no finding.
"""

import warnings
from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass, field, replace
from functools import partial
from typing import TYPE_CHECKING, Any

from explorer.locales import Message
from explorer.tables.table import abbreviated_list

if TYPE_CHECKING:
    from explorer.tables.dataset import Dataset

Change = Callable[["Dataset"], "Dataset"]
LONGEST_QUOTE = 40  # characters


@dataclass(frozen=True, eq=False)
class Finding:
    topic: str
    message: Message
    button: Message | None = None  # names the other choice
    # That choice, as arguments of `read_table` or of `fit`. `...` stands for one of several values.
    arguments: Mapping[str, Any] = field(default_factory=dict)
    change: Change | None = None  # makes that choice, unless the file must be read again
    columns: tuple[str, ...] = ()  # which it is about
    done: Message | None = None  # a few words on what was done. None where nothing was

    @property
    def keys(self) -> tuple[str, ...]:
        """The keys under which it is dismissed. They are stored, so they never change."""
        return tuple(f"{self.topic} {name}" for name in self.columns) or (self.topic,)

    @property
    def key(self) -> str:
        return self.keys[0]

    @property
    def text(self) -> Message:
        if not self.columns:
            return self.message
        if len(self.columns) == 1:
            return Message("Column {name}: {what}", name=self.columns[0], what=self.message)
        return Message(
            "Columns {names}: {what}", names=abbreviated_list(self.columns, 20), what=self.message
        )


def merged(findings: Iterable[Finding]) -> list[Finding]:
    """Join the findings that say the same of several columns."""
    groups: dict[object, list[Finding]] = {}
    for finding in findings:
        groups.setdefault(_grouping_key(finding), []).append(finding)
    return [group[0] if len(group) == 1 else _joined(group) for group in groups.values()]


def _grouping_key(finding: Finding) -> object:
    """Return what findings must share to be joined. Cells that are only examples may differ."""
    if not finding.columns or "weight" in finding.arguments:  # a table has one weight
        return finding
    if not finding.arguments:
        return finding.topic, str(finding.message)
    reasons = [value for value in finding.message.values.values() if isinstance(value, Message)]
    return finding.topic, finding.message.template, finding.button, *reasons


def _joined(group: list[Finding]) -> Finding:
    kinds = {n: k for finding in group for n, k in finding.arguments.get("kinds", {}).items()}
    changes = [finding.change for finding in group if finding.change]
    first, done = group[0], group[0].done
    if kinds and done:
        done = Message("{first} and {count} more", first=done, count=len(group) - 1)
    return replace(
        first,
        columns=tuple(name for finding in group for name in finding.columns),
        arguments={"kinds": kinds} if kinds else first.arguments,
        done=done,
        change=partial(_apply_all, changes) if changes else None,
    )


def _apply_all(changes: list[Change], data: "Dataset") -> "Dataset":
    for change in changes:
        data = change(data)
    return data


def quoted(texts: Iterable[str], most: int = 5) -> str:
    """Quote the first few cells that are not empty."""
    filled = (text.strip() for text in texts if text.strip())
    cut = (t if len(t) <= LONGEST_QUOTE else f"{t[:LONGEST_QUOTE]}…" for t in filled)
    return abbreviated_list((f"‘{text}’" for text in cut), most)


def as_keywords(arguments: Mapping[str, Any]) -> str:
    return ", ".join(f"{name}={'…' if v is ... else repr(v)}" for name, v in arguments.items())


def in_words(finding: Finding, spell: Callable[[Mapping[str, Any]], str] = as_keywords) -> str:
    """Write a finding as plain text, with the arguments to pass in place of its button."""
    if not finding.arguments:
        return finding.text
    return f"{finding.text} {finding.button}: {spell(finding.arguments)}"


def warn(findings: Iterable[Finding], stacklevel: int) -> None:
    """Issue the whole report as one Python warning, with a line for each finding."""
    if lines := [in_words(finding) for finding in findings]:
        warnings.warn("\n".join(lines), stacklevel=stacklevel + 1)
