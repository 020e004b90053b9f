"""The document of Evaluate: the models compared, and one model's errors and calibration."""

from htpy import Node, p

from explorer.figures import numbers
from explorer.figures.document import Document, Heading, Paragraph, Subheading
from explorer.figures.models import model_name
from explorer.locales import _
from explorer.models.classifiers.insight import bits
from explorer.ui.evaluate.figures import comparison, verdict
from explorer.ui.evaluate.figures.costs import cost_table
from explorer.ui.evaluate.figures.mistakes import confusion
from explorer.ui.evaluate.mistakes import row_working, selection
from explorer.ui.evaluate.progress import finished_results
from explorer.ui.session import Session


def document(session: Session) -> Document:
    """Finish the cross-validation, if the page has not yet done so, and report it."""
    lesson, settings = session.lesson, session.lesson.evaluation
    results = finished_results(session)
    evaluation = results.evaluation
    while evaluation.waiting:
        evaluation.step()
    scores, (judged, reasons) = results.scores, results.judgement
    usable = [key for key, score in scores.items() if score.ran and key != "commonest"]
    chosen = scores[next((k for k in (settings.model, lesson.options.model) if k in usable), "nb")]
    row = selection(settings, chosen)[2]
    losses = lesson.losses_for(evaluation.labels)
    content: list[Node] = [
        p(".facts")[f"α = {numbers.count(session.model().alpha)}, {_('Seed')}: {settings.seed}"],
        p(".verdict")[verdict.meaning(judged)],
        p(".reasons")[verdict.why(reasons)],
        comparison.contest(scores, evaluation),
        [Heading(_("Mean cost")), cost_table(results.costs(losses), losses)] if losses else None,
        Heading(_("Mistakes")),
        Subheading(model_name(chosen.key)),
        confusion(chosen, None),
        row is not None and row_working(chosen, row),
    ]
    if calibration := comparison.trust(chosen):
        content += [Heading(_("Calibration")), Paragraph(calibration)]
    if settings.section == "columns":  # only when it is open, since it takes a fit for each column
        evidence = comparison.evidence(bits(session.model()), evaluation.accuracy_alone)
        content += [Heading(_("Which columns carry the evidence")), evidence]
    return Document(_("Evaluate"), f"{lesson.data.source.stem}-evaluation", content)
