"""Make an exercise of one Naive Bayes query, on a table or on given probabilities."""

from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress
from dataclasses import replace

import numpy as np

from explorer.errors import InputError
from explorer.locales import Message
from explorer.models.classifiers.naive_bayes import NaiveBayes, fitted
from explorer.models.core.answer import Answer
from explorer.models.core.factor import Query, Tallies
from explorer.models.core.mistakes import Mistake
from explorer.models.core.options import Options
from explorer.models.core.steps import WorkedStep
from explorer.models.given.reading import read
from explorer.models.given.typed import TypedModel
from explorer.tables.bags import split
from explorer.tables.cells import GAPS, tidy_one
from explorer.tables.column import MISSING, Bools
from explorer.tables.dataset import Dataset
from explorer.tables.table import Table
from explorer.teaching.exercise import MOST_STEPS, Card, Exercise, printed

MOST_FACTORS = 200  # in all the products together, counting each repeat of a word
LISTED_ROWS, LISTED_COLUMNS, LISTED_WORDS = 40, 12, 60  # beyond these, a question gives counts


def from_rows(data: Dataset, options: Options, query: Query) -> Exercise:
    """Make an exercise of a query on a table, under the conventions in the options."""
    data = narrowed(data, query)
    return asking(model_of(data, options), data, options, query)


def narrowed(data: Dataset, query: Query) -> Dataset:
    """Keep only the columns that a query needs."""
    kinds = data.kinds
    asked = [name for name in data.features if tidy_one(query.get(name)) not in GAPS]
    if not asked:
        raise _nothing_asked()
    if any(kinds[name] == "word" for name in asked):
        asked = [name for name in data.features if name in {*asked} or kinds[name] == "word"]
    return data.edited(data.table.select([*asked, data.target, *data.columns_of("weight")]))


def model_of(data: Dataset, options: Options) -> NaiveBayes:
    return fitted(data, options, "cuts" if options.model == "cuts" else "gaussian")


def asking(model: NaiveBayes, data: Dataset, options: Options, query: Query) -> Exercise:
    """Make the exercise for a model fitted to the narrowed table, with the table's misreadings."""
    query = {name: query[name] for name in data.features if name in query}
    exercise = classifying(model, data.table, query)
    if exercise.table is None:
        return exercise
    steps = exercise.steps
    for mistake, misread, misread_options in _misreadings(model, data, options):
        with suppress(InputError):  # what cannot be fitted is nobody's answer
            wrong = model_of(misread, misread_options)
            steps = _with_mistake(steps, mistake, steps_by_hand(wrong, wrong.explain(query)))
    return replace(exercise, steps=steps)


def classifying(model: NaiveBayes, table: Table, query: Query) -> Exercise:
    """Make the exercise, showing the rows if they are few, and their counts otherwise."""
    answer = model.explain(query)
    exercise = _without_data(model, answer, query)
    conventions = [*_conventions(model, table), *exercise.conventions]
    if _can_be_listed(model, table):
        return replace(exercise, table=table, conventions=conventions)
    sizes: Tallies = {Message("rows"): model.prior.counts.tolist()}
    cards = [_card(model.target, model, sizes), *_factor_cards(model, answer)]
    counted_note = Message("The table has been counted for you, class by class.")
    return replace(exercise, cards=cards, conventions=[*conventions, counted_note])


def from_given(typed: TypedModel) -> Exercise:
    """Make an exercise of given probabilities. Raises InputError if they are unfinished."""
    reading = read(typed)
    faults = [fault for review in [reading.prior, *reading.features] for fault in review.faults]
    if fault := reading.lacks or next(iter(faults), None):
        raise InputError(
            Message("The given probabilities on the first page are not ready. {fault}", fault=fault)
        )
    model = reading.model
    assert model
    answer = model.explain(reading.query)
    exercise = _without_data(model, answer, reading.query)
    gaussians = {
        tidy_one(feature.name): feature for feature in typed.features if feature.form != "table"
    }
    cards = [_card("p(y)", model, {Message("prior"): model.prior_term.ratios or ()})]
    for card in _factor_cards(model, answer):
        if feature := gaussians.get(card.title):  # show σ or σ², whichever was typed
            means, spread = feature.rows
            symbol = "σ" if feature.form == "deviation" else "σ²"
            card = replace(card, rows=(("μ", *means), (symbol, *spread)))
        cards.append(replace(card, title=f"p({card.title} | y)"))
    return replace(exercise, cards=cards)


def steps_by_hand(model: NaiveBayes, answer: Answer) -> list[WorkedStep]:
    """List the steps, or refuse a query that nobody would work by hand."""
    factors = sum(sum(part.power for part in term.parts) or 1 for term in answer.terms)
    steps = model.steps(answer) if factors * len(model.classes) <= MOST_FACTORS else []
    if not 0 < len(steps) <= MOST_STEPS:
        raise InputError(
            Message(
                "This query takes over {most} steps by hand. "
                "On the first page, leave some features unknown, or shorten the text.",
                most=MOST_STEPS,
            )
        )
    return steps


def _without_data(model: NaiveBayes, answer: Answer, query: Query) -> Exercise:
    """Make the task and its steps. The caller adds the table or the cards to work from."""
    if not answer.given:
        raise _nothing_asked()
    steps = steps_by_hand(model, answer)
    if not answer.best or float(answer.evidence) < 1e-300:
        raise InputError(
            Message(
                "This query has no answer to work out, since every product is 0 or nearly so. "
                "On the first page, raise α or change the query."
            )
        )
    if len(model.classes) == 2:
        steps = steps[:-1]  # the second posterior is only 1 − the first
    task = Message(
        "Classify {query} by Naive Bayes.", query=", ".join(_query_terms(model, answer, query))
    )
    factors = [model.by_column[term.column or ""] for term in answer.terms[1:]]
    stated = [convention for factor in factors for convention in factor.conventions(model.alpha)]
    conventions = list(dict.fromkeys([*stated, *answer.notes]))
    return Exercise(task, steps, conventions=conventions, classes=model.classes)


def _nothing_asked() -> InputError:
    return InputError(
        Message("The query has no value that the model knows. Choose some on the first page.")
    )


def _query_terms(model: NaiveBayes, answer: Answer, query: Query) -> Iterator[str]:
    """Yield each known part of the query, as name=value."""
    given = answer.given
    for name, kind in model.kinds.items():
        text = tidy_one(query.get(name))
        if kind == "text" and text not in GAPS:
            yield f"{name}=“{text}”"
        elif name in given if kind == "word" else text not in GAPS:
            yield f"{name}={text}"


def _conventions(model: NaiveBayes, table: Table) -> Iterator[Message]:
    """Yield the conventions that a student needs to reach the one right answer."""
    if model.alpha:
        yield Message("Smooth the counts with α = {alpha}.", alpha=printed(model.alpha))
    else:
        yield Message("Do not smooth: α = 0.")
    if model.prior.given:
        shares = zip(model.classes, model.prior.given, strict=True)
        prior = ", ".join(f"p(y={label}) = {printed(share)}" for label, share in shares)
        yield Message("The prior is given: {prior}.", prior=prior)
    elif model.alpha and model.smooth_prior:
        yield Message("Smooth the prior too.")
    elif model.alpha:
        yield Message("Leave the prior unsmoothed.")
    if model.target != "y":
        yield Message("The class y is “{name}”.", name=model.target)
    if not _can_be_listed(model, table):
        return
    for name in (name for name, kind in model.kinds.items() if kind == "weight"):
        yield Message("Count each row as often as “{name}” says.", name=name)
    if _with_gaps(model, table).any():
        yield Message("Leave a missing value out of its own column only.")


def _with_gaps(model: NaiveBayes, table: Table) -> Bools:
    """Mark the rows that lack a feature."""
    gaps = np.zeros(len(table), bool)
    for name in model.features:
        if model.kinds[name] in ("category", "text"):
            gaps |= table[name].categories.codes == MISSING
        elif model.kinds[name] != "word":
            gaps |= np.isnan(table[name].numbers)
    return gaps


def _can_be_listed(model: NaiveBayes, table: Table) -> bool:
    """Return whether the table is small enough to count by hand, and its words plain to see."""
    if len(table) > LISTED_ROWS or len(table.columns) > LISTED_COLUMNS:
        return False
    texts = [t for name in model.features if model.kinds[name] == "text" for t in table[name].texts]
    is_plain = all(split(text) == text.lower().split() for text in texts)
    return is_plain and sum(len(text.split()) for text in texts) <= LISTED_WORDS


def _factor_cards(model: NaiveBayes, answer: Answer) -> Iterator[Card]:
    for term in answer.terms[1:]:
        factor = model.by_column[term.column or ""]
        title = factor.name if len(factor.columns) == 1 else Message("words")
        yield _card(title, model, factor.tallies(term, model.alpha))


def _card(title: str, model: NaiveBayes, tallies: Tallies) -> Card:
    rows = tuple((name, *map(printed, numbers)) for name, numbers in tallies.items())
    return Card(title, tuple(f"y={label}" for label in model.classes), rows)


def _misreadings(
    model: NaiveBayes, data: Dataset, options: Options
) -> Iterator[tuple[Mistake, Dataset, Options]]:
    """Yield each common misreading of the whole table, with the data and options that model it."""
    if (gaps := _with_gaps(model, data.table)).any() and not gaps.all():
        yield "dropped row", data.edited(data.table.take(~gaps)), options
    if weights := data.columns_of("weight"):
        yield "unweighted", data.with_roles(weights, "ignore"), options
    if data.columns_of("text") or data.columns_of("word"):
        is_multinomial = options.text_model == "multinomial"
        other = replace(options, text_model="bernoulli" if is_multinomial else "multinomial")
        yield "text model", data, other


def _with_mistake(
    steps: list[WorkedStep], mistake: Mistake, misread: Sequence[WorkedStep]
) -> list[WorkedStep]:
    """Add a mistake to each step that is counted from the rows, with its misread value."""
    wrong: Mapping[str, WorkedStep] = {step.name: step for step in misread if not step.formula}
    return [
        replace(step, mistakes={**step.mistakes, mistake: wrong[step.name].rule})
        if step.name in wrong
        else step
        for step in steps
    ]
