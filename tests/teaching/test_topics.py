"""Every slip against every topic, and each topic against its model or arithmetic by hand."""

import math
from dataclasses import replace
from fractions import Fraction as F
from itertools import product
from statistics import NormalDist
from typing import get_args

import networkx as nx
import numpy as np
import pytest
from scipy.stats import multivariate_normal

from explorer.lesson import Lesson
from explorer.lesson.questions import Question
from explorer.models.core.mistakes import MISTAKE_NAMES, Mistake
from explorer.models.core.options import Options
from explorer.models.core.steps import mistakes_in, result_of
from explorer.models.given.templates import problems
from explorer.models.markov.hidden import HiddenMarkov
from explorer.teaching.classifying import from_given, from_rows
from explorer.teaching.exercises import Topic, fresh
from explorer.teaching.marking import Mark, marks
from tests.claims.pages import table
from tests.problems import PROBLEMS

SEEDS = range(12)
POSTERIOR = {"unnormalised", "odds", "complement"}
CLASSIFYING = POSTERIOR | {"added", "no prior", "equal priors"}
COUNTING = CLASSIFYING | {"all rows", "reversed"}
SMOOTHING = {"unsmoothed", "numerator", "denominator", "alpha once", "alpha per class"}
DENSITY = {"deviation", "variance", "no constant", "no half"}
PAIRS = {"all pairs", "pair reversed", "pairs into", "last symbol", "no memory"}
STARTS = {"added", "no start", "equal starts"}
JOINT = {"added", "multiplied", "wrong row", "no parents", "not summed", "no weights"}
EVIDENCE = {"conditional reversed", "no evidence", "part of evidence", "still independent"}
TRELLIS = {"no emission", "no transition", "transposed", "earlier symbol", "same state"}
MAHALANOBIS = {"diagonal", "no inverse", "cross sign", "cross once", "euclidean", "unsquared"}
MAHALANOBIS |= {"no normaliser", "no root", "one dimension"}
LOSSES = {"losses transposed", "prior for posterior", "most probable", "largest risk"}
# The slips that each topic can name. It names no other.
NAMED = {
    "counts": COUNTING | {"smoothed"},
    "zero": COUNTING - {"odds"} | {"smoothed", "skipped zero"},
    "smoothing": COUNTING | SMOOTHING | {"seen values", "smoothed prior"},
    "missing": COUNTING | {"smoothed", "counted gap", "dropped row"},
    "gaussian": CLASSIFYING | DENSITY | {"undivided", "root", "divisor n", "conditional reversed"},
    "markov": PAIRS | STARTS,
    "network": POSTERIOR | JOINT | EVIDENCE,
    "hidden": STARTS | TRELLIS | {"multiplied", "max for sum", "sum for max"},
    "gda": POSTERIOR | MAHALANOBIS | {"added", "no prior", "no half", "determinant added"},
    "risk": POSTERIOR | LOSSES | {"added", "no prior", "conditional reversed"},
    "separation": {
        "collider as chain",
        "chain as collider",
        "descendant",
        "given ignored",
        "one path",
    },
}


def typed(value):
    return str(value) if isinstance(value, F) else f"{value:.6g}"


def test_every_slip_has_a_name():
    assert set(MISTAKE_NAMES) == set(get_args(Mistake))


def named_in(exercise):
    """Make each slip in each step alone, and return those that the marking had to name."""
    truth, named = exercise.values(), set()
    for step in exercise.steps:
        for slip, rule in step.mistakes.items():
            value = result_of(rule, truth)
            if not math.isfinite(value) or (step.choices and value == len(step.choices)):
                continue
            mark = marks(exercise, {step.name: typed(value)})[step.name]
            if mark.verdict == "right":  # rounding gives that number too
                assert value == pytest.approx(truth[step.name], rel=0.1)
                continue
            assert slip in mark.mistakes
            named.add(slip)
    return named


@pytest.mark.parametrize("topic", get_args(Topic))
def test_every_slip_of_a_topic_is_named_where_it_is_made(topic):
    assert set().union(*(named_in(fresh(topic, seed)) for seed in SEEDS)) == NAMED[topic]


def asked(sample, **options):
    lesson = Lesson.opening(sample)
    return from_rows(lesson.data, replace(lesson.options, **options), lesson.query)


def test_every_other_slip_is_named_in_a_teachers_question():
    counts = table("x,n,y", ["a,3,p", "b,1,p", "a,1,q", "b,4,q"]).with_role("n", "weight")
    exercises = [
        asked("china"),
        asked("china", text_model="bernoulli"),
        asked("watermelon", variance="n"),
        asked("china", smooth_prior=True),
        asked("play_tennis", prior="uniform"),
        from_rows(counts.data, Options(), {"x": "a"}),
        *(from_given(problem.typed["en"]) for problem in problems().values()),
        *(Question.of(lesson).exercise() for lesson in PROBLEMS.values()),
    ]
    others = set(MISTAKE_NAMES).difference(["digits"], *NAMED.values())
    assert others and others <= set().union(*map(named_in, exercises))


@pytest.mark.parametrize("digits", [3, 6])
@pytest.mark.parametrize("topic", get_args(Topic))
def test_a_slip_is_an_error_only_in_the_steps_where_it_is_made(topic, digits):
    """The student keeps all the digits on the calculator, and enters only some."""
    for exercise in (fresh(topic, seed) for seed in range(2)):
        for slip in mistakes_in(exercise.steps):
            entries = {name: f"{float(v):.{digits}g}" for name, v in exercise.values(slip).items()}
            marked = marks(exercise, entries)
            for step in exercise.steps:
                if marked[step.name].verdict == "wrong":
                    assert slip in step.mistakes and slip in marked[step.name].mistakes


@pytest.mark.parametrize(
    ("topic", "step", "text", "slip"),
    [
        ("smoothing", "p(x1=b | y=0)", "1/4", "unsmoothed"),  # for (1+1)/(4+3)
        ("smoothing", "p(x1=b | y=0)", "3/6", "numerator"),  # (1+1)/4
        ("smoothing", "p(x1=b | y=1)", "3/6", "alpha once"),  # (2+1)/(5+1)
        ("missing", "p(x1=c | y=0)", "2/5", "counted gap"),  # of 5 rows, one is “?”
        ("gaussian", "σ²(x1 | y=1)", "1.76", "divisor n"),  # 8.8 ÷ 5
        ("gaussian", "σ²(x1 | y=0)", "1", "digits"),  # for 1.37
        # p(A) = 0.3, p(B) = 0.2, and p(C | A, B) is 0.9, 0.8, 0.5 and 0.1.
        ("network", "p(A=1, B=0, C=1)", "0.12", "wrong row"),  # 0.3 × 0.8 × 0.5
        ("network", "p(A=1, C=1)", "0.054", "not summed"),
        ("network", "p(A=1 | C=1)", "0.246", "unnormalised"),
        ("network", "p(A=1 | C=1)", "0.82", "conditional reversed"),  # 0.2 × 0.9 + 0.8 × 0.8
        ("network", "p(A=1 | B=1, C=1)", "0.661", "still independent"),
        # α₁ is 0.48 and 0.1, the rows of the matrix are 0.6 0.4 and 0.2 0.8, and 1 emits a by 0.3.
        ("hidden", "α₂(1)", "0.308", "no emission"),
        ("hidden", "α₂(1)", "0.0864", "max for sum"),
        ("hidden", "α₂(1)", "0.0984", "transposed"),  # (0.48 × 0.6 + 0.1 × 0.4) × 0.3
        ("hidden", "δ₂(1)", "0.0924", "sum for max"),
    ],
)
def test_the_first_exercise_names_the_slip_that_it_teaches(topic, step, text, slip):
    mark = marks(fresh(topic, 0), {step: text})[step]
    assert mark.verdict == "wrong" and slip in mark.mistakes


def test_marking_follows_the_options_that_the_question_states():
    exercise, step = fresh("gaussian", 0, Options(variance="n")), "σ²(x1 | y=1)"
    assert "divided by n." in " ".join(exercise.conventions)
    assert marks(exercise, {step: "1.76"})[step] == Mark("right")
    assert marks(exercise, {step: "2.2"})[step] == Mark("wrong", ("divisor n-1",))
    exercise = fresh("smoothing", 0, Options(smooth_prior=True))
    assert "Smooth the prior too." in exercise.conventions
    assert "unsmoothed prior" in marks(exercise, {"p(y=0)": "4/9"})["p(y=0)"].mistakes


@pytest.mark.parametrize(
    ("variance", "verdict"),
    # The squares about 7.8 sum to 8.8, so those about 8 sum to 8.8 + 5 × 0.2² = 9.
    [("2.25", "carried"), ("2.9", "wrong")],
)
def test_a_variance_that_follows_from_a_wrong_mean_is_no_second_error(variance, verdict):
    marked = marks(fresh("gaussian", 0), {"μ(x1 | y=1)": "8", "σ²(x1 | y=1)": variance})
    assert [mark.verdict for mark in marked.values()] == ["wrong", verdict]


@pytest.mark.parametrize("topic", ["markov", "hidden"])
def test_a_chain_is_never_told_of_rows_classes_or_priors(topic):
    steps = fresh(topic, 0).steps
    said = " ".join([*(step.hint for step in steps), *(MISTAKE_NAMES[s] for s in NAMED[topic])])
    assert not [word for word in (" row", "class", "prior") if word in said]


def printed_numbers(card):
    return [[F(cell) for cell in row[1:]] for row in card.rows]


@pytest.mark.parametrize("seed", SEEDS)
def test_the_network_is_solved_from_what_is_printed(seed):
    exercise = fresh("network", seed)
    ([a], [b]), effect = map(printed_numbers, exercise.cards)
    weights = [p_a * p_b for p_a, p_b in product([a, 1 - a], [b, 1 - b])]
    both, only_a, only_b, neither = (w * p for w, [p] in zip(weights, effect, strict=True))
    raised, lowered = (both + only_a) / (both + only_a + only_b + neither), both / (both + only_b)
    assert list(exercise.values().values())[-2:] == [raised, lowered]
    assert a < raised > lowered
    assert exercise.conclusion.values == pytest.approx(
        {"first": a, "raised": raised, "lowered": lowered}
    )


@pytest.mark.parametrize("seed", SEEDS)
def test_the_hidden_chain_is_solved_from_what_is_printed(seed):
    exercise = fresh("hidden", seed)
    start, moves, emissions = map(printed_numbers, exercise.cards)
    symbols = exercise.task.values["symbols"]
    seen = ["abc".index(symbol) for symbol in symbols.split()]
    paths = {}
    for i, j, k in product(range(2), repeat=3):
        emitted = emissions[i][seen[0]] * emissions[j][seen[1]] * emissions[k][seen[2]]
        paths[f"{i + 1} → {j + 1} → {k + 1}"] = start[i][0] * moves[i][j] * moves[j][k] * emitted
    values = exercise.values()
    assert values[f"p({symbols})"] == sum(paths.values())
    [best] = [path for path in paths if paths[path] == values[f"max p(x, {symbols})"]]
    assert best == max(paths, key=paths.get) == exercise.conclusion.values["path"]
    model = HiddenMarkov(("1", "2"), ("a", "b", "c"), [p for [p] in start], moves, emissions)
    assert list(values.values())[:6] == list(model.trellis(seen).forward.cells.flat)


def test_iris_is_solved_from_what_is_printed():
    exercise = asked("iris")
    sizes, *features = map(printed_numbers, exercise.cards)
    products = [float(size / 150) for size in sizes[0]]
    for x, rows in zip([6.1, 2.9, 4.8, 1.6], features, strict=True):
        for k, (n, total, scatter) in enumerate(zip(*rows, strict=True)):
            products[k] *= NormalDist(total / n, math.sqrt(scatter / (n - 1))).pdf(x)
    posterior = exercise.values()["p(y=versicolor | x)"]
    assert posterior == pytest.approx(products[1] / sum(products))


@pytest.mark.parametrize(("product", "verdict"), [("0.00902", "carried"), ("0.0099", "wrong")])
def test_an_error_may_be_carried_with_more_digits_than_were_entered(product, verdict):
    # 6/11 × 2/11 × 1/11 is 0.00902, whereas 6/11 × 0.18 × 0.091 is 0.00893.
    entries = {"p(x1=b | y=0)": "0.18", "p(x2=S | y=0)": "0.091", "p(x, y=0)": product}
    assert marks(fresh("counts", 0), entries)["p(x, y=0)"].verdict == verdict


@pytest.mark.parametrize("seed", SEEDS)
def test_gda_is_solved_from_what_is_printed(seed):
    exercise = fresh("gda", seed)
    by_class, covariance = (np.array(printed_numbers(card), float) for card in exercise.cards)
    x = [float(term.split("=")[1]) for term in exercise.task.values["query"].split(", ")]
    joint = [prior * multivariate_normal(mean, covariance).pdf(x) for prior, *mean in by_class]
    assert exercise.values()["p(y=0 | x)"] == pytest.approx(joint[0] / sum(joint))
    assert exercise.values()["decision"] == np.argmax(joint)


def test_minimum_risk_is_solved_from_what_is_printed():
    overturned = set()
    for exercise in (fresh("risk", seed) for seed in SEEDS):
        [prior], by_value, losses = (np.array(printed_numbers(c)) for c in exercise.cards)
        likelihood = by_value[["x=1", "x=0"].index(exercise.task.values["task"].values["query"])]
        posterior = prior * likelihood / (prior @ likelihood)
        *_, first, second, decision = exercise.values().values()
        assert [first, second] == list(losses @ posterior)
        assert decision == (second < first)
        overturned.add(decision != posterior.argmax())
    assert overturned == {True, False}


def test_d_separation_agrees_with_networkx_and_has_both_answers():
    answers = set()
    for exercise in (fresh("separation", seed) for seed in range(30)):
        graph = nx.DiGraph([(a, b) for b, parents in exercise.parents.items() for a in parents])
        a, b = (exercise.task.values[end] for end in "ab")
        *paths, verdict = exercise.values().values()
        assert len(paths) == len(list(nx.all_simple_paths(graph.to_undirected(), a, b)))
        assert verdict == nx.is_d_separator(graph, a, b, set(exercise.observed))
        answers.add(verdict)
    assert answers == {0, 1}
