"""The first-order chain that a lesson has set up, whichever page asks for it."""

from dataclasses import dataclass

from explorer.lesson import Lesson
from explorer.models.core.ratio import Ratio, exact_alpha
from explorer.models.markov.chain import MarkovChain
from explorer.models.markov.sequences import parse_matrix, split


@dataclass(frozen=True, eq=False)
class StartedChain:
    chain: MarkovChain  # chain.step((i,), j) is p(xₙ=j | xₙ₋₁=i), and 0/0 if i has no way out
    start: tuple[Ratio, ...]  # p(x₁), for each of chain.states


def current_chain(lesson: Lesson) -> StartedChain:
    """Return the chain of the Markov page and its start, or raise InputError if there is none."""
    settings = lesson.markov
    if settings.source == "matrix":
        chain = parse_matrix(settings.matrix)
    else:
        if settings.source == "column":
            table, name = lesson.data.table, settings.column
            seen = table[name if name and name in table.columns else lesson.data.target].categories
        else:
            seen = split(settings.text, settings.source == "characters")
        chain = MarkovChain.counted(seen.values, seen.codes, 1, exact_alpha(settings.alpha))
    return StartedChain(chain, tuple(map(chain.start, range(len(chain.states)))))
