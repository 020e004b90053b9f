"""The long run's working: the last step, the stationary equations and the chain's classes."""

import re
from collections.abc import Sequence

from htpy import Node, details, span, summary

from explorer.figures import numbers
from explorer.figures.document import Formulas
from explorer.locales import _
from explorer.models.core.notation import subscript
from explorer.models.markov.chain import MarkovChain
from explorer.models.markov.communication import CommunicatingClass
from explorer.models.markov.future import Future
from explorer.tables.table import abbreviated_list

MOST_WORKED = 6  # states
LISTED_CLASSES = 12
Section = tuple[str, Formulas]  # a title, and its lines


def working(chain: MarkovChain, future: Future, steps: int) -> list[Section]:
    if len(chain.states) > MOST_WORKED:
        return [_classes(future.classes)]
    sections = []
    if steps:
        title = _("From n = {before} to n = {steps}", before=steps - 1, steps=steps)
        sections.append((title, _last_step(chain, future, steps)))
    if future.long_run:
        sections.append((_("The stationary equations"), _equations(chain, future)))
    worked = [(title, Formulas([_line(line) for line in lines])) for title, lines in sections]
    return [*worked, _classes(future.classes)]


def _classes(classes: Sequence[CommunicatingClass]) -> Section:
    """List the communicating classes, under a title that says whether the chain is irreducible."""
    if len(classes) > 1:
        title = _("Reducible: {count:,} communicating classes", count=len(classes))
    elif classes[0].period == 1:
        title = _("Irreducible and aperiodic: one communicating class")
    else:
        title = _(
            "Irreducible, with period {period}: one communicating class", period=classes[0].period
        )
    lines = [_described(group) for group in classes[:LISTED_CLASSES]]
    if len(classes) > LISTED_CLASSES:
        lines.append(_("Classes not listed: {count:,}.", count=len(classes) - LISTED_CLASSES))
    meaning = _(
        "The states of a class can all reach each other. Its period is the greatest common "
        "divisor of the numbers of steps in which a state can return."
    )
    return title, Formulas([*lines, span(".aside")[meaning]])


def _described(group: CommunicatingClass) -> str:
    states = "{" + abbreviated_list(group.states, LISTED_CLASSES) + "}"
    if group.period is None:
        return _("{states}: transient, and never returned to.", states=states)
    if group.is_closed:
        return _(
            "{states}: recurrent (never left), period {period}.", states=states, period=group.period
        )
    return _(
        "{states}: transient (can be left), period {period}.", states=states, period=group.period
    )


def folded(sections: Sequence[Section]) -> Node:
    """Fold each section under its title. Opening one closes the other, to save room."""
    return [
        details(".ahead-working", name="ahead")[summary[title], lines] for title, lines in sections
    ]


def _line(line: str) -> Node:
    """Split a line into its terms, so that it wraps only between them."""
    return [[span[term], " "] for term in re.split(" (?=[+=≈] )", line)]


def _last_step(chain: MarkovChain, future: Future, steps: int) -> list[str]:
    now, earlier = (f"p{subscript(n)}" for n in (steps, steps - 1))
    before = [numbers.exact_or_decimal(share, numbers.LONG) for share in future.before]
    rule = _(
        "{rule}, where pₙ is the distribution after n steps.",
        rule=f"{now}(j) = Σ {earlier}(i) · p(j | i)",
    )
    lines = [rule]
    for j, name in enumerate(chain.states):
        inflow = _inflow(chain, before, j)
        result = f"= {inflow} {numbers.result(future.after[j])}" if inflow else "= 0"
        lines.append(f"{now}({name}) {result}")
    return lines


def _equations(chain: MarkovChain, future: Future) -> list[str]:
    shares = [f"π({name})" for name in chain.states]
    lines = [f"{share} = {_inflow(chain, shares, j) or 0}" for j, share in enumerate(shares)]
    lines.append(f"{' + '.join(shares)} = 1")
    if future.depends_on_start:
        lines.append(_("These have many solutions, and the start decides which is reached."))
    return lines


def _inflow(chain: MarkovChain, shares: Sequence[str], j: int) -> str:
    """Multiply a distribution by column j of the matrix, without the steps that cannot occur."""
    steps = ((share, chain.step((i,), j)) for i, share in enumerate(shares))
    terms = [f"{x} × {numbers.fraction(step)}" for x, step in steps if step.numerator]
    if not chain.step((j,), j).denominator:  # the runs that have ended there stay
        terms.append(f"{shares[j]} × 1")
    return " + ".join(terms)
