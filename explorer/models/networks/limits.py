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


def check_product(cells: int) -> None:
    if cells > MOST_CELLS:
        raise InputError(
            Message(
                "Summing out would make a table of {cells:,} cells, and the limit is {most:,}. "
                "Remove some edges, or observe more nodes.",
                cells=cells,
                most=MOST_CELLS,
            )
        )
