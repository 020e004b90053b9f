"""What Jupyter shows: an answer as its working, and a model as its tables."""

from functools import cache
from pathlib import Path

from htpy import Node, b, div, p, style
from markupsafe import Markup

from explorer.figures import numbers, remarks
from explorer.figures.cards import frequency_tables
from explorer.figures.working import WorkingView, leading_classes, working
from explorer.locales import _
from explorer.models.classifiers.insight import most_telling
from explorer.models.core.answer import Answer
from explorer.models.core.classifier import Classifier
from explorer.models.core.notation import equals

MOST_COLUMNS, MOST_CLASSES = 24, 12
SHEETS = ("working.css", "tables.css", "printing.css")


def register() -> None:
    """Give answers and classifiers the method for which Jupyter looks."""
    Answer._repr_html_ = answer_html  # type: ignore[attr-defined]
    Classifier._repr_html_ = model_html  # type: ignore[attr-defined]


def answer_html(answer: Answer) -> str:
    columns = list(answer.given)
    shown = columns[:MOST_COLUMNS]
    classes = leading_classes(answer, MOST_CLASSES)
    symbols = numbers.symbols(columns)
    view = WorkingView(answer, symbols, shown, classes, choosable=False)
    key = [f"{symbols[name]}: {equals(name, answer.given[name])}" for name in shown]
    return _cell(
        p(".aside")["; ".join(key)],
        working(view),
        remarks.undefined(answer),
        _left_out(len(answer.joint) - len(classes), 0),
        remarks.notes(answer.notes),
    )


def model_html(model: Classifier) -> str:
    columns = model.features
    if len(columns) > MOST_COLUMNS:
        columns = most_telling(model)[:MOST_COLUMNS]
    classes = range(min(len(model.classes), MOST_CLASSES))
    symbols = numbers.symbols(model.features)
    view = WorkingView(model.explain({}), symbols, columns, classes, choosable=False)
    return _cell(
        p[b[type(model).__name__], f" y = {model.target}"],
        frequency_tables(model, view, dict.fromkeys(columns, 1)),
        _left_out(len(model.classes) - len(classes), len(model.features) - len(columns)),
        remarks.notes(model.notes),
    )


def _left_out(classes: int, columns: int) -> Node:
    return [
        classes > 0 and p(".note")[_("More classes: {count}", count=classes)],
        columns > 0 and p(".note")[_("other columns: {count}", count=columns)],
    ]


def _cell(*content: Node) -> str:
    """Wrap content, with its styles, for a notebook's cell."""
    # The last two classes stop MathJax 2 and 3 from reading users' dollar signs.
    return str(div(".bx.notebook.tex2jax_ignore.mathjax_ignore")[style[Markup(_styles())], content])


@cache
def _styles() -> str:
    folder = Path(__file__).parent / "ui" / "controls"
    return "".join((folder / name).read_text(encoding="utf-8") for name in SHEETS)
