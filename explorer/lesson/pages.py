"""The app's pages, in the order of the menu."""

from dataclasses import dataclass

from explorer.locales import Message


@dataclass(frozen=True)
class Page:
    title: Message
    module: str  # in `explorer.ui`, whose show(session) draws the page


PAGES = {  # by route
    "": Page(Message("Naive Bayes"), "naive_bayes.page"),
    "boundaries": Page(Message("Boundaries"), "boundaries.page"),
    "independence": Page(Message("Independence"), "independence.page"),
    "network": Page(Message("Networks"), "network.page"),
    "priors": Page(Message("Priors"), "priors.page"),
    "markov": Page(Message("Markov chains"), "markov.page"),
    "evaluate": Page(Message("Evaluate"), "evaluate.page"),
    "practice": Page(Message("Practice"), "practice.page"),
}
