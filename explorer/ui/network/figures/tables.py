"""Conditional probability tables (CPTs), to read. editor.py has the one to type in."""

from htpy import Node, b, div, p, span

from explorer.figures import listings, numbers
from explorer.figures.actions import choice
from explorer.figures.document import Group, Table
from explorer.locales import _
from explorer.models.algebra.ratio import Ratio
from explorer.models.core.notation import equals
from explorer.models.networks.reading import NetworkReading
from explorer.models.networks.typed import SHORT_DECIMAL, TypedNetwork

MOST_FACTORS = 8  # of a joint distribution that is written out
DIGITS, EXPORTED_DIGITS = 4, 10  # at most, of a long decimal


def chosen_table(reading: NetworkReading, i: int) -> Node:
    """Show one node's table, with a list to choose another, and its place in the product."""
    names = reading.typed.names
    titles = {str(j): name for j, name in enumerate(names)}
    picker = choice(_("The node whose table is shown"), titles, str(i), "node")
    return div(".cpt")[
        p(".pills")[b[_("Conditional probability table (CPT)")], picker],
        names[i] not in reading.unfinished and _table(reading, i, DIGITS),
        1 < len(names) <= MOST_FACTORS and _joint(reading.typed, names[i]),
    ]


def all_tables(reading: NetworkReading) -> Group:
    """Tabulate every finished node."""
    finished = map(reading.typed.names.index, reading.network.values)
    return listings.cards([_table(reading, i, EXPORTED_DIGITS) for i in finished])


def _table(reading: NetworkReading, i: int, digits: int) -> Table:
    """Tabulate a node, with a row for each combination of its parents' values."""
    typed, name = reading.typed, reading.typed.names[i]
    parents = typed.parents[name]
    # A lone parent's values need no name, unless they could be taken for the node's own.
    is_clear = len(parents) == 1 and set(typed.values[parents[0]]).isdisjoint(typed.values[name])
    rows = []
    for given, row in zip(typed.given_values(i), reading.rows[name], strict=True):
        condition = ", ".join(given if is_clear else map(equals, parents, given))
        rows.append(listings.row(condition, *(_cell(ratio, digits) for ratio in row.known)))
    return listings.card(table_title(typed, name), typed.values[name], rows)


def _cell(ratio: Ratio, most_digits: int) -> str:
    """Write a probability as it was typed, unless it is a long decimal, which is rounded."""
    text, value = ratio.written, ratio.value
    if "/" in text or (len(text) <= SHORT_DECIMAL and "e" not in text):
        return text
    digits = min(most_digits, numbers.working_digits(value))
    rounded = numbers.decimal(value, digits)
    return rounded if numbers.relation(value, digits) == "=" else f"≈\N{NO-BREAK SPACE}{rounded}"


def table_title(typed: TypedNetwork, name: str) -> str:
    """Write p(node | its parents)."""
    parents = typed.parents[name]
    return f"p({name} | {', '.join(parents)})" if parents else f"p({name})"


def _joint(typed: TypedNetwork, chosen: str) -> Node:
    factors = [
        [" · " * bool(j), (b if name == chosen else span)(".factor-name")[table_title(typed, name)]]
        for j, name in enumerate(typed.names)
    ]
    return [p[_("The joint distribution is the product of all the tables:")], p[factors]]
