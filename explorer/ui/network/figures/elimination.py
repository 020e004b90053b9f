"""The steps of variable elimination, as blocks for the page and for its document."""

from itertools import islice

from explorer.figures.document import Group
from explorer.locales import _
from explorer.models.core.notation import conditional, factor_name
from explorer.models.networks.working import Working, sums
from explorer.tables.table import abbreviated_list
from explorer.ui.network.figures.conclusions import conclusion
from explorer.ui.network.figures.notation import Writer, box

LISTED = 32  # cells of one step's table


def steps(working: Working, in_fractions: bool) -> list[Group]:
    """Write the joint distribution, each elimination so far, and the answer once it is reached."""
    writer = Writer(working, in_fractions)
    blocks = [_joint(writer), *(_step(writer, n) for n in range(1, len(working.steps) + 1))]
    if joint := working.joint:
        blocks += conclusion(writer, joint)
    return blocks


def question(working: Working) -> str:
    query, seen = working.query, Writer(working, False).seen
    if query.maximise:
        return f"x* = argmax {conditional('x', seen)}"
    if not query.nodes:
        return f"p({seen})" if seen else _("Probability of the evidence")
    return conditional(", ".join(query.nodes), seen, "p′" if query.soft else "p")


def _joint(writer: Writer) -> Group:
    working = writer.working
    formula = " · ".join(writer.table_of(name, observed=False) for name in working.network.values)
    note = _(
        "These are not ancestors of the query or the evidence, so their tables sum to 1 "
        "and drop out: {names}.",
        names=abbreviated_list(working.dropped),
    )
    return box(_("The joint distribution"), formula, note=note if working.dropped else "")


def _step(writer: Writer, n: int) -> Group:
    step = writer.working.steps[n - 1]
    title = _("{number}. Sum out {name}", number=n, name=step.variable)
    operator, combined = "Σ", writer.sum_of_products
    if writer.working.query.maximise:
        title = _("{number}. Max out {name}", number=n, name=step.variable)
        operator, combined = "max", writer.max_of_products
    lines = [
        (
            factor_name(n, writer.members(cell.positions)),
            combined(cell.products),
            writer.result(cell.result),
        )
        for cell in islice(sums(step.used, step.result, step.variable), LISTED)
    ]
    more = step.result.cells.size - len(lines)
    return box(
        title,
        f"{writer.name_of(step.result)} = {operator}[{step.variable}] {writer.product(step.used)}",
        lines,
        _("{count:,} more cells are worked in the same way.", count=more) if more else "",
    )


def cost(working: Working) -> str:
    """Compare the order taken with the cheap one, by the cells that their products have."""
    taken, cheap = (sum(working.costs(order)) for order in (working.order, working.cheap_order))
    told = _("Summing out in this order means working out {cells:,} table cells.", cells=taken)
    if working.query.maximise:
        told = _("Maxing out in this order means working out {cells:,} table cells.", cells=taken)
    if cheap < taken:
        better = _(
            "The order {order} needs only {cells:,}.",
            order=", ".join(working.cheap_order),
            cells=cheap,
        )
        return f"{told} {better}"
    return told
