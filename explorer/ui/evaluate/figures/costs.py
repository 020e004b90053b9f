"""Each model's mean cost under the lesson's losses."""

import math
from collections.abc import Mapping

from htpy import Element, Node, b, p, span

from explorer.figures import listings, numbers
from explorer.figures.charts import PENS
from explorer.locales import _
from explorer.models.core.losses import Losses
from explorer.models.evaluation.costs import Cost


def cost_table(costs: Mapping[str, Cost], losses: Losses) -> Node:
    least = min((cost.mean for cost in costs.values()), default=0)

    def row(key: str, cost: Cost) -> Element:
        # Under losses the baseline need not name the commonest class.
        name = _("The prior alone") if key == "commonest" else _(PENS[key].name)
        mean = (b if math.isclose(cost.mean, least) else span)[numbers.decimal(cost.mean)]
        error = span(".aside")[f" ± {numbers.decimal(cost.error, 2)}"]
        return listings.row(name, [mean, error], *map(numbers.percent, cost.shares))

    rows = [row(key, cost) for key, cost in costs.items()]
    notes = [
        _(
            "Each unseen row gets the action of least risk. The columns after the cost give each "
            "action's share of the rows; ± is the standard error."
        )
    ]
    if any(cost.ties for cost in costs.values()):
        notes.append(_("Actions that tie share their row equally."))
    if any(cost.unanswered for cost in costs.values()):
        notes.append(_("A row with no answer gets the action that the prior alone would choose."))
    titles = [_("Model"), _("Mean cost"), *losses.actions]
    return [listings.grid(titles, rows, ".costs"), p(".note")[" ".join(notes)]]
