"""Variable elimination, described once for the page and for every export."""

from collections.abc import Sequence
from dataclasses import dataclass
from fractions import Fraction
from itertools import islice, product

from htpy import Element, Node, b, div, p, span, table, tbody, td, th, tr

from explorer.figures import numbers
from explorer.figures.sections import Section
from explorer.locales import _
from explorer.models.algebra.potential import Potential
from explorer.models.networks.bayesian import impossible
from explorer.models.networks.reading import NetworkReading
from explorer.models.networks.validation import row_title
from explorer.models.networks.working import Working, sums
from explorer.tables.table import abbreviated_list

LISTED = 32  # cells of one step's table


@dataclass(frozen=True)
class Block:
    title: str
    formula: str
    lines: Sequence[tuple[str, str, str]] = ()  # a cell's name, its sum, and its value
    note: str = ""


@dataclass(frozen=True, eq=False)
class _Writer:
    working: Working
    in_fractions: bool

    def number(self, cell: Potential) -> tuple[str, bool]:
        """Write a cell, and say whether that is all of it."""
        value = cell.cells.item()
        if not cell.is_exact:
            return numbers.from_log(value, 6), False
        decimal = numbers.decimal(value, 10)
        if self.in_fractions and value.denominator < 10**12:
            return str(value), True
        if Fraction(f"{float(value):.10g}") == value:
            return decimal, True
        return numbers.decimal(value, 6), False

    def result(self, cell: Potential) -> str:
        text, is_whole = self.number(cell)
        return f"{'=' if is_whole else '≈'} {text}"

    def member(self, name: str) -> str:
        seen = self.working.evidence.get(name)
        return (
            name if seen is None else numbers.equals(name, self.working.network.values[name][seen])
        )

    def members(self, positions: dict[str, int]) -> str:
        values = self.working.network.values
        return ", ".join(numbers.equals(name, values[name][v]) for name, v in positions.items())

    def table_of(self, name: str, observed: bool = True) -> str:
        own, *parents = map(
            self.member if observed else str, [name, *self.working.network.parents[name]]
        )
        return f"p({own} | {', '.join(parents)})" if parents else f"p({own})"

    def name_of(self, potential: Potential) -> str:
        for name, own in self.working.factors.items():
            if own is potential:
                return self.table_of(name)
        [n] = [n for n, step in enumerate(self.working.steps, 1) if step.result is potential]
        return _factor(n, ", ".join(potential.variables))

    def product(self, potentials: Sequence[Potential]) -> str:
        return " · ".join(map(self.name_of, potentials))

    def spelt(self, products: list[list[Potential]]) -> str:
        return " + ".join(" × ".join(self.number(cell)[0] for cell in own) for own in products)


def _factor(n: int, arguments: str) -> str:
    return f"f{numbers.subscript(n)}" + (f"({arguments})" if arguments else "")


def described(working: Working, in_fractions: bool) -> list[Block]:
    writer = _Writer(working, in_fractions)
    blocks = [_joint(writer), *(_step(writer, n) for n in range(1, len(working.steps) + 1))]
    if joint := working.joint:
        blocks += [_last_product(writer, joint), _posterior(writer, joint)]
    return blocks


def question(working: Working, value: str | None = None) -> str:
    seen = _Writer(working, False).members(dict(working.evidence))
    asked = working.node if value is None else numbers.equals(working.node, value)
    return f"p({asked} | {seen})" if seen else f"p({asked})"


def _joint(writer: _Writer) -> Block:
    working = writer.working
    formula = " · ".join(writer.table_of(name, observed=False) for name in working.network.values)
    note = _(
        "Nothing asked or observed lies below these, so their tables sum to 1 "
        "and drop out: {names}.",
        names=abbreviated_list(working.dropped),
    )
    return Block(_("The joint distribution"), formula, note=note if working.dropped else "")


def _step(writer: _Writer, n: int) -> Block:
    step = writer.working.steps[n - 1]
    lines = [
        (
            _factor(n, writer.members(own.positions)),
            writer.spelt(own.products),
            writer.result(own.result),
        )
        for own in islice(sums(step.used, step.result, step.variable), LISTED)
    ]
    more = step.result.cells.size - len(lines)
    return Block(
        _("{number}. Sum out {name}", number=n, name=step.variable),
        f"{writer.name_of(step.result)} = Σ[{step.variable}] {writer.product(step.used)}",
        lines,
        _("{count:,} more cells are worked in the same way.", count=more) if more else "",
    )


def _last_product(writer: _Writer, joint: Potential) -> Block:
    working = writer.working
    more = ", …" if working.evidence else ""
    lines = [
        (
            f"p({writer.members(own.positions)}{more})",
            writer.spelt(own.products),
            writer.result(own.result),
        )
        for own in sums(working.left, joint, None)
    ]
    members = ", ".join(map(writer.member, [working.node, *working.evidence]))
    return Block(
        _("Multiply what is left"), f"p({members}) = {writer.product(working.left)}", lines
    )


def _posterior(writer: _Writer, joint: Potential) -> Block:
    working, posterior = writer.working, joint.normalised()
    title, network = _("Divide by the sum"), working.network
    if not posterior:
        return Block(title, "", note=_(impossible(network.written(working.evidence))))
    total, lines = writer.number(joint.total())[0], []
    for v, value in enumerate(network.values[working.node]):
        place = {working.node: v}
        division = numbers.division(writer.number(joint.given(place))[0], total)
        lines.append((question(working, value), division, _answer(posterior.given(place))))
    seen = writer.members(dict(working.evidence))
    return Block(title, f"p({seen}) {writer.result(joint.total())}" if seen else "", lines)


def _answer(cell: Potential) -> str:
    value = cell.cells.item()
    if not cell.is_exact:
        return f"≈ {numbers.from_log(value)}"
    decimal = f"{numbers.relation(value)} {numbers.decimal(value)}"
    return f"= {value} {decimal}" if 1 < value.denominator < 10**16 else decimal


def as_html(blocks: Sequence[Block]) -> Node:
    return [_block(block) for block in blocks]


def _block(block: Block) -> Element:
    rows = [
        tr[th(scope="row")[name], td[span(".sum")[f"= {worked} "], b[result]]]
        for name, worked, result in block.lines
    ]
    return div(".working.block")[
        p[b[block.title]],
        p(".terms")[
            [
                [" · " * bool(j), span(".whole")[term]]
                for j, term in enumerate(block.formula.split(" · "))
            ]
        ],
        bool(rows) and table(".sums")[tbody[rows]],
        p(".note")[block.note],
    ]


def as_sections(blocks: Sequence[Block]) -> list[Section]:
    def lines(block: Block) -> list[str]:
        cells = (f"{name} = {worked} {result}" for name, worked, result in block.lines)
        return [line for line in (block.formula, *cells, block.note) if line]

    return [(block.title, lines(block)) for block in blocks]


def cost(working: Working) -> str:
    """Compare the order taken with the cheap one, by the cells that their products have."""
    taken, cheap = (sum(working.costs(order)) for order in (working.order, working.cheap_order))
    told = _("Summing out in this order means working out {cells:,} table cells.", cells=taken)
    if cheap < taken:
        better = _(
            "The order {order} needs only {cells:,}.",
            order=", ".join(working.cheap_order),
            cells=cheap,
        )
        return f"{told} {better}"
    return told


def tables(reading: NetworkReading) -> Section:
    """List every finished table, a row to a line."""
    typed, lines = reading.typed, []
    for name in reading.network.values:
        parents = typed.parents[name]
        conditions = product(*(typed.values[parent] for parent in parents))
        for given, row in zip(conditions, reading.rows[name], strict=True):
            cells = zip(typed.values[name], row.known, strict=True)
            listed = "; ".join(f"{value} {ratio.written}" for value, ratio in cells)
            lines.append(f"{row_title(name, parents, given)}: {listed}")
    return _("The tables"), lines
