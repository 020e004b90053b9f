"""The document of Evaluate: the models compared, and one model's errors and calibration."""

from htpy import Node, p

from explorer.figures import numbers
from explorer.figures.document import Document, Heading, Paragraph, Subheading
from explorer.locales import _
from explorer.models.classifiers.choice import MODELS
from explorer.models.classifiers.insight import bits
from explorer.ui.evaluate.figures import comparison, verdict
from explorer.ui.evaluate.figures.costs import cost_table
from explorer.ui.evaluate.figures.mistakes import confusion
from explorer.ui.evaluate.mistakes import row_working, selection
from explorer.ui.evaluate.progress import current_results
from explorer.ui.session import Session


def document(session: Session) -> Document:
    """Finish the test, if the page has not yet done so, and report it."""
    lesson, settings = session.lesson, session.lesson.evaluation
    results = current_results(session)
    evaluation = results.evaluation
    evaluation.finish()
    scores, (judged, reasons) = results.scores, results.judgement
    losses = lesson.losses_for(evaluation.labels)
    facts = [f"α = {numbers.plain_number(session.model().alpha)}"]
    if settings.method == "folds":
        facts.append(f"{_('Seed')}: {settings.seed}")
    content: list[Node] = [
        p(".facts")[", ".join(facts)],
        p(".verdict")[verdict.meaning(judged)],
        p(".reasons")[verdict.why(reasons)],
        comparison.contest(scores, evaluation),
        [Heading(_("Mean cost")), cost_table(results.costs(losses), losses)] if losses else None,
    ]
    if (chosen := scores[lesson.options.model]).ran:
        row = selection(settings, chosen).row
        content += [
            Heading(_("Confusion matrix")),
            Subheading(_(MODELS[lesson.options.model])),
            confusion(chosen, None),
            row is not None and row_working(chosen, row),
        ]
        if calibration := comparison.calibration_sentence(chosen):
            content += [Heading(_("Calibration")), Paragraph(calibration)]
    if settings.section == "columns":  # only when it is open, since it takes a fit for each column
        evidence = comparison.evidence(bits(session.model()), evaluation.accuracy_alone)
        content += [Heading(_("Features")), evidence]
    return Document(_("Evaluate"), f"{lesson.data.source.stem}-evaluation", content)
