"""How large a Bayesian network may be. Each limit is checked before the memory is spent."""

from explorer.errors import InputError
from explorer.locales import Message

MOST_NODES = 500
MOST_CELLS_IN_ALL = 5_000_000  # of the nodes' own tables, in a file
MOST_PARENTS = 30  # a table has an axis for each, however few values they have
MOST_CELLS = 1_000_000  # of one table, whether a node's own or one that elimination makes


def check_nodes(count: int, most: int = MOST_NODES) -> None:
    if count > most:
        raise InputError(
            Message(
                "A network can have up to {most} nodes, and this would have {count:,}. "
                "Leave some out.",
                most=most,
                count=count,
            )
        )


def check_cells_in_all(cells: int, most: int = MOST_CELLS_IN_ALL) -> None:
    if cells > most:
        raise InputError(
            Message(
                "The tables would have over {most:,} cells in all. Remove some edges or nodes.",
                most=most,
            )
        )


def check_table(name: str, cells: int, most: int = MOST_CELLS) -> None:
    if cells > most:
        raise InputError(
            Message(
                "The table of “{name}” would have {cells:,} cells, and the limit is {most:,}. "
                "Give it fewer parents, or fewer values.",
                name=name,
                cells=cells,
                most=most,
            )
        )


MEMORY = 2000  # MB, for the tables that one question makes
PAGE_MEMORY = 300  # the same in the app, whose users share a server and wait for every click
BYTES_PER_CELL = 16  # a float, and another in the table that is being made from it


def check_memory(cells: int, most: int = MEMORY) -> None:
    """Refuse a question that would hold this many cells at once, if they take over `most` MB."""
    if cells * BYTES_PER_CELL > most * 10**6:
        raise InputError(
            Message(
                "Summing out would hold {cells:,} cells at once, which take over the limit of "
                "{most:,} MB. Remove some edges, or observe more nodes.",
                cells=cells,
                most=most,
            )
        )


def check_answer(cells: int, most: int = MOST_CELLS) -> None:
    if cells > most:
        raise InputError(
            Message(
                "These nodes have {cells:,} combinations of values, and the limit is {most:,}. "
                "Ask for fewer nodes.",
                cells=cells,
                most=most,
            )
        )
