"""The document of Priors: one column's posteriors, and the spread of the answer."""

from htpy import Node, p

from explorer.figures import numbers
from explorer.figures.document import Document, Heading
from explorer.locales import _
from explorer.ui.controls import query
from explorer.ui.priors.page import _curves, _every_row, _model, _rows, _spread
from explorer.ui.session import Session


def document(session: Session) -> Document:
    model, settings = _model(session), session.lesson.priors
    answer = model.explain(query.answerable(session, model)[0])
    facts = [
        *(numbers.equals(name, value) for name, value in answer.given.items()),
        f"α = {numbers.count(model.alpha)}",
        f"{_('Rows fed in')}: {_rows(session):,}/{_every_row(session):,}",
        *([_("Pretend to have ten times the data")] if settings.tenfold else []),
    ]
    content: list[Node] = [p(".facts")[", ".join(facts)]]
    counted = {name: factor for name, factor in model.counted.items() if len(factor.values) > 1}
    if counted and model.alpha:  # at α = 0 there is no proper prior
        factor = counted.get(settings.column or "") or next(iter(counted.values()))
        content += [Heading(f"p({factor.name} | y)"), _curves(model, factor, answer)]
    columns = query.columns_on_show(session, model)
    content += [Heading("p(y | x)"), _spread(session, model, answer, columns, step=None)]
    return Document(_("Priors"), f"{session.lesson.data.source.stem}-priors", content)
