"""The words for a step of a question, as Practice and a class's results both show them."""

from explorer.locales import translated
from explorer.models.core.steps import WorkedStep


def title(step: WorkedStep) -> str:
    return translated(step.title or step.name)


def answer(step: WorkedStep, entered: str) -> str:
    """Write an answer: a number as it was typed, or the choice at that position."""
    choices = {str(i): choice for i, choice in enumerate(step.choices)}
    return translated(choices.get(entered, entered))
