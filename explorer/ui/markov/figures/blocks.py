"""Paging through a large transition matrix, a block of rows and columns at a time."""

from collections.abc import Sequence
from dataclasses import dataclass

from htpy import Node, p, span

from explorer.figures.actions import choice
from explorer.locales import _

SHOWN = 12


@dataclass(frozen=True)
class Blocks:
    names: Sequence[str]
    order: Sequence[int]  # in which the states are dealt into blocks
    chosen: tuple[int, int] = (0, 0)
    size: int = SHOWN

    @property
    def all(self) -> list[list[int]]:
        starts = range(0, len(self.order), self.size)
        return [sorted(self.order[n : n + self.size]) for n in starts]

    @property
    def rows(self) -> list[int]:
        return self.all[self.position(0)]

    @property
    def columns(self) -> list[int]:
        return self.all[self.position(1)]

    def position(self, axis: int) -> int:
        return min(self.chosen[axis], (len(self.order) - 1) // self.size)


def pickers(blocks: Blocks, counted: bool) -> Node:
    if len(blocks.order) <= blocks.size:
        return None
    titles = {}
    for n, block in enumerate(blocks.all):
        first = n * blocks.size
        listed = ", ".join(blocks.names[state][:10] for state in block[:2])
        titles[str(n)] = f"{first + 1}–{first + len(block)}: {listed}" + ", …" * (len(block) > 2)
    lists = [
        span(".whole")[title, " ", choice(title, titles, str(blocks.position(axis)), "block", name)]
        for axis, name, title in [(0, "rows", _("From")), (1, "columns", _("To"))]
    ]
    return p(".controls")[lists, span(".aside")[which_shown(blocks, counted)]]


def which_shown(blocks: Blocks, counted: bool) -> str:
    shown, count = len(blocks.rows), len(blocks.order)
    told = _("{shown} of {count:,} states are shown.", shown=shown, count=count)
    return " ".join([told, _("Commoner states are listed first.")]) if counted else told
