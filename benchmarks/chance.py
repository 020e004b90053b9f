"""How often "Why does my answer differ?" finds an explanation for a number drawn at random."""

import math
from random import Random

from explorer.lesson import Lesson
from explorer.teaching.conventions import Result, explanations, of_table
from explorer.teaching.entry import Entry

SAMPLES = ["lesson", "li_hang", "play_tennis", "watermelon", "china", "iris"]
DRAWS = 1000
DIGITS = (1, 2, 3, 4)


def results_of(sample: str) -> list[Result]:
    lesson = Lesson.opening(sample)
    return of_table(lesson.data, lesson.options, lesson.query)


def chance(results: list[Result], digits: int, like_products: bool, draws: int = DRAWS) -> float:
    """Return the share of random numbers that are put down to a convention, a rounding or a slip.

    A number like a posterior is uniform on 0 to 1. One like a product is within a factor of ten
    of a product on show, uniformly in its logarithm.
    """
    random = Random(0)
    shown = [own for own in results if not own.departures and own.name.startswith("p(x")]
    products = [float(own.value) for own in shown if own.value]
    diagnosed = 0
    for _ in range(draws):
        number = random.random()
        if like_products:
            number = random.choice(products) * math.pow(10, 2 * number - 1)
        found = explanations(results, Entry.read(f"{number:.{digits - 1}e}"))
        diagnosed += bool(found) and all(result.departures for result in found)
    return diagnosed / draws


def main() -> None:
    print(f"Diagnosed, of {DRAWS} numbers like a posterior / like a product, by digits {DIGITS}")
    for sample in SAMPLES:
        results = results_of(sample)
        shares = [
            f"{chance(results, digits, False):.1%} / {chance(results, digits, True):.1%}"
            for digits in DIGITS
        ]
        print(f"{sample:12}", *(f"{share:>16}" for share in shares))
