"""The document of Priors: one column's posteriors, and the spread of the answer."""

from htpy import Node, p

from explorer.figures import numbers, remarks
from explorer.figures.document import Document, Heading
from explorer.figures.working import products
from explorer.locales import _
from explorer.models.core.notation import equals
from explorer.ui.priors import figures
from explorer.ui.priors.shown import Shown
from explorer.ui.session import Session


def document(session: Session) -> Document:
    shown = Shown.of(session)
    answer = shown.answer
    facts = [
        *(equals(name, value) for name, value in answer.given.items()),
        f"α = {numbers.plain_number(shown.model.alpha)}",
        f"{_('Rows used')}: {shown.rows:,}/{shown.every_row:,}",
        *([_("Pretend to have ten times the data")] if session.lesson.priors.tenfold else []),
    ]
    content: list[Node] = [p(".facts")[", ".join(facts)]]
    if factor := shown.factor:
        content += [Heading(f"p({factor.name} | y)"), shown.column_curves(factor)]
    content += [Heading("p(y | x)"), products(shown.working)]
    if draws := shown.draws:
        content += [figures.answers(draws, answer), figures.sampling(draws, answer)]
    content.append(remarks.notes([*shown.held_prior(), *shown.held(), *answer.notes]))
    return Document(_("Priors"), f"{session.lesson.data.source.stem}-priors", content)
