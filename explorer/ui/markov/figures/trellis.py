"""A trellis: a column for each symbol, a row for each state, and the steps between columns."""

from dataclasses import dataclass

from htpy import Element, Node, b, div, p, span, table, tbody, td, th, thead, tr

from explorer.figures.actions import act
from explorer.figures.curves import svg
from explorer.figures.document import Formulas, Group
from explorer.figures.palette import chip, tint
from explorer.locales import _
from explorer.models.core.notation import subscript
from explorer.ui.markov.figures.sums import Sum, Sums

line = Element("line")


@dataclass(frozen=True)
class TrellisView:
    columns: range  # on show
    worked: range  # the columns that have their numbers
    chosen: tuple[int, int] | None = None  # a column, and a state
    path: tuple[int, ...] = ()  # the likeliest, once it is known


def trellis(sums: Sums, view: TrellisView) -> Element:
    first = view.columns[0]
    titles: list[Node] = []
    for t in view.columns:
        symbol = span(".chip", title=sums.symbol(t))[sums.symbol(t)]
        number = span(".aside")[f"o{subscript(t + 1)}"]
        titles += [t > first and td, th(scope="col")[number, symbol]]
    rows = []
    for j, name in enumerate(sums.names):
        cells: list[Node] = []
        for t in view.columns:
            if t > first and not j:
                cells.append(td(".steps", rowspan=len(sums.names))[_steps(sums, view, t)])
            cells.append(td[_cell(sums, view, t, j)])
        rows.append(tr(style=tint(j))[th(scope="row")[chip(j, name)], cells])
    return div(".scroll")[table(".trellis")[thead[tr[td, titles]], tbody[rows]]]


def _cell(sums: Sums, view: TrellisView, t: int, j: int) -> Element:
    if t not in view.worked:
        return span(".value.unworked")["?"]
    look = ".value.best" if view.path and view.path[t] == j else ".value"
    is_chosen, text = view.chosen == (t, j), sums.brief(t, j)
    label = f"{sums.name(t, j)}: {text}"
    return act(look, "cell", str(t), str(j), pressed=is_chosen, aria_label=label)[text]


def _steps(sums: Sums, view: TrellisView, t: int) -> Element:
    """Draw the steps into column t that are possible. Viterbi keeps only the best into a cell."""
    size, lines = len(sums.names), []
    is_pruned = sums.sweep == "viterbi" and t in view.worked

    def drawn(look: str | None, i: int, j: int) -> Element:
        return line(class_=look, x1="0", y1=f"{i}.5", x2="1", y2=f"{j}.5")

    if view.path:  # a band, under the step's own line
        lines.append(drawn("best", view.path[t - 1], view.path[t]))
    for j in range(size):
        best = sums.comes_from(t, j) if is_pruned else []
        for i, row in enumerate(sums.reading.rows):
            is_open = view.chosen == ((t - 1, i) if sums.sweep == "backward" else (t, j))
            look = "kept" if i in best else None
            if is_open and sums.sweep != "smoothed":
                look = "loses" if is_pruned and i not in best else "feeds"
            if row.known[j].value:
                lines.append(drawn(look, i, j))
    frame = {"viewBox": f"0 0 1 {size}", "preserveAspectRatio": "none"}
    return svg(frame, aria_hidden="true")[lines]


def key(sums: Sums, view: TrellisView) -> Node:
    """Draw the legend of Viterbi's marked steps."""
    if sums.sweep != "viterbi" or sums.length < 2:
        return None
    has_winner = view.chosen and bool(sums.comes_from(*view.chosen))
    return p(".note.trellis-key")[
        has_winner and span[_("the best way into the chosen cell")],
        bool(view.path) and span(".best")[_path_name(sums)],
    ]


def _path_name(sums: Sums) -> str:
    is_tied = sums.trellis.best_path_count > 1
    return _("one of the likeliest paths") if is_tied else _("the likeliest path")


def cell_sum(worked: Sum) -> Group:
    """Write the sum behind one cell: in symbols, and then in numbers."""
    in_symbols = p[b[worked.name], worked.formula and f" = {worked.formula}"]
    in_numbers = p[worked.worked and f"= {worked.worked} ", b(".whole")[worked.result]]
    content: list[Node] = [Formulas([[in_symbols, in_numbers]], div), p(".note")[worked.note]]
    return Group(div(".working.opened", aria_live="polite"), content)


def answer(total: Sum) -> Group:
    return Group(div(".working.answer"), [p[b[total.note]], Formulas([_equation(total)])])


def prediction(sums: Sums, t: int) -> Group:
    """Write what the observed symbols say about a step that was not observed."""
    title = _("Prediction for step {number:,}, given the observed symbols o", number=t + 1)
    states, symbols = sums.prediction(t)
    shares = [span[_equation(state), " "] for state in states]
    lines = Formulas([span(".shares")[shares], *map(_equation, symbols)])
    return Group(div(".working.answer.prediction"), [p[b[title]], lines])


def _equation(total: Sum) -> list[Node]:
    sides = " = ".join(side for side in (total.name, total.formula, total.worked) if side)
    return [sides, " ", b(".whole")[total.result]]
