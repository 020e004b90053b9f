"""Each page's own problem, set as a question: its answers, its marks and its variants."""

from dataclasses import replace
from fractions import Fraction as F

import numpy as np
import pytest
from scipy.stats import multivariate_normal
from sklearn.datasets import load_iris

from explorer.errors import InputError
from explorer.lesson import Lesson
from explorer.lesson.boundaries import BoundarySettings
from explorer.lesson.link_state import needed_by
from explorer.lesson.network_query import worked
from explorer.lesson.practice import PracticeSettings, answer_key
from explorer.lesson.questions import Question
from explorer.lesson.shown_network import shown_network
from explorer.models.networks.samples import networks
from explorer.storage import lessons
from explorer.teaching.exercises import fresh
from explorer.teaching.free import FreeQuestion
from explorer.teaching.marking import marks
from explorer.ui.practice import figures
from tests.problems import CALLS, PROBLEMS, asking, chain, gaussians, losses, network, umbrella


def exercise_of(name, language="en"):
    return Question.of(PROBLEMS[name]).exercise(language)


def typed(values):
    return {name: str(v) if isinstance(v, F) else f"{v:.6g}" for name, v in values.items()}


def verdicts(exercise, entries):
    return {name: mark.verdict for name, mark in marks(exercise, entries).items()}


@pytest.mark.parametrize(
    ("problem", "step", "printed"),
    [
        ("given losses", -3, "1.09"),  # Bian and Zhang's cells: the risks are 1.092 and 0.818
        ("given losses", -2, "0.818"),
        ("given losses", "decision", "1"),
        ("table losses", "R(a | x)", "9/7"),  # the lesson's posteriors are 6/7 and 1/7
        ("table losses", "R(b | x)", "6/7"),
        ("gda on rows", "Σ₁₁", "1"),  # (2 + 2) ÷ (6 − 2)
        ("gda on rows", "Σ₁₂", "1/4"),  # (1 + 0) ÷ 4
        ("gda on rows", "Σ₂₂", "2"),  # (2 + 6) ÷ 4
        ("gda on rows", "D²(y=p)", "80/31"),  # (2·1 − 2·¼·2 + 1·4) ÷ (31/16)
        ("parabola", "D²(y=1)", "10"),  # 1 ÷ ½ + 16 ÷ 2
        ("parabola", "D²(y=2)", "17/2"),
        ("dividend", "p(y=yes | x)", "0.752"),  # An Introduction to Statistical Learning
        ("dividend", "decision", "2"),  # the risks are 0.99, 0.75 and 0.5
        ("posterior", "p(Burglary=yes, e)", "0.00059224"),  # Russell and Norvig
        ("posterior", -1, "0.284"),
        ("marginal", -2, "0.0521"),
        ("evidence", "p(e)", "0.002084"),
        ("explanation", "p(x*, e)", "0.000628"),
        ("explanation", "x*(Burglary)", "1"),
        ("soft", -2, "0.299"),  # 0.8 × 0.3736 + 0.2 × 0.00006
        ("separation", -1, "1"),
        ("counted path", "p(x₂=sun | x₁=sun)", "4/7"),
        ("smoothed path", "p(x₂=sun | x₁=sun)", "5/10"),
        ("given path", "p(x)", "1/4"),  # Grinstead and Snell's Land of Oz
        ("future", "p(x₃=Snow)", "0.375"),
        ("future", "π(Nice)", "0.2"),
        ("absorption", "N(1, 1)", "3/2"),  # and their drunkard
        ("absorption", "t(1)", "3"),
        ("absorption", "B(1, 0)", "3/4"),
        ("forward", "α₂(2)", "0.1104"),  # Li Hang, examples 10.2 and 10.3
        ("forward", "p(o)", "0.13022"),
        ("backward", "p(o)", "0.13022"),
        ("viterbi", "max p(x, o)", "0.0147"),
        *[("viterbi", f"x{t}*", "2") for t in "₁₂₃"],
        ("smoothing", 7, "0.883"),  # Russell and Norvig
        ("prediction", -4, "0.627"),
    ],
)
def test_the_books_answer_is_marked_right(problem, step, printed):
    exercise = exercise_of(problem)
    name = step if isinstance(step, str) else exercise.steps[step].name
    assert verdicts(exercise, {name: printed}) == {name: "right"}


def test_fitted_parameters_are_rounded_too_little_to_matter():
    x, y = load_iris(return_X_y=True)
    point = [6.1, 2.9, 4.8, 1.6]
    joint = [
        multivariate_normal(x[y == k].mean(0), np.cov(x[y == k].T)).pdf(point) for k in range(3)
    ]
    posterior = exercise_of("qda on iris").values()["p(y=versicolor | x)"]
    assert posterior == pytest.approx(joint[1] / sum(joint), rel=0.01)


@pytest.mark.parametrize("start", networks())
def test_the_steps_end_on_the_pages_own_answer(start):
    count = len(networks()[start].typed["en"].nodes)
    for node in range(count):
        for seen in range(count):
            lesson = network(start, node=node, evidence=((seen, 0),), order=((node + 2) % count,))
            posterior = worked(shown_network(lesson)).completed().joint.normalised()
            assert posterior.cells[0] in list(Question.of(lesson).exercise().values().values())[-2:]


@pytest.mark.parametrize("name", PROBLEMS)
def test_right_answers_are_right_and_every_step_has_a_solution(name):
    exercise = exercise_of(name)
    values = exercise.values()
    assert len(values) == len(exercise.steps)
    assert set(verdicts(exercise, typed(values)).values()) == {"right"}
    assert all(figures.solution(exercise, step, values) for step in exercise.steps)


@pytest.mark.parametrize("name", PROBLEMS)
def test_one_error_counts_once_however_far_it_is_carried(name):
    exercise = exercise_of(name)
    truth = exercise.values()
    used = {earlier for step in exercise.steps for earlier in step.uses}
    for step in [step for step in exercise.steps if step.name in used][:: max(1, len(used) // 3)]:
        wrong = (
            F(not truth[step.name]) if step.choices else F(truth[step.name]) * F(5, 7) + F(1, 97)
        )
        entries = typed({**exercise.values(given={step.name: wrong}), step.name: wrong})
        errors = [n for n, verdict in verdicts(exercise, entries).items() if verdict == "wrong"]
        assert errors == [step.name]


@pytest.mark.parametrize("name", PROBLEMS)
def test_a_question_is_the_same_in_chinese_and_through_a_link(name):
    lesson = PROBLEMS[name].changed(PracticeSettings, {"variants": True, "student": "Ada"})
    opened = lessons.from_link(lessons.to_link(needed_by("practice", lesson))).lesson
    key = answer_key(Question.of(lesson).exercise())
    assert answer_key(Question.of(opened).exercise("zh")) == key


def test_a_textbooks_names_are_shown_in_chinese():
    *_, last = exercise_of("explanation", "zh").steps
    assert last.name.isascii() and not last.title.isascii() and last.choices == ("是", "否")


@pytest.mark.parametrize("name", PROBLEMS)
def test_variants_differ(name):
    question = Question.of(PROBLEMS[name])
    keys = {tuple(answer_key(question.variant(number))) for number in range(1, 7)}
    assert len(keys) >= (2 if name in ("counted future", "separation") else 4)


@pytest.mark.parametrize(
    ("lesson", "fix"),
    [
        (asking("boundaries", BoundarySettings()), "click the point"),
        (gaussians("parabola", (900.0, 0.0)), "nearer to the classes"),
        (asking("", losses=losses(a={"0": "0", "1": ""})), "Fill in every one"),
        (network(evidence=(), question="evidence"), "click a value"),
        (network("blank"), "under Build"),
        (network("sprinkler", node=0, evidence=((1, 1), (2, 1), (3, 0))), "impossible"),
        (network(evidence=CALLS, question="soft"), "q"),
        (chain("oz", section="future", steps=40), "fewer steps"),
        (chain("oz", section="ends"), "No state is absorbing"),
        (chain("oz", probe="Hail"), "not a state"),
        (chain(text=" ".join(map(str, range(70)))), "at most 12 states"),
        (chain(text="a b", probe="b a"), "raise α"),
        (umbrella("umbrella " * 50, "forward"), "Shorten"),
    ],
)
def test_a_problem_that_makes_no_question_says_what_to_change(lesson, fix):
    with pytest.raises(InputError, match=fix):
        Question.of(lesson).exercise()


def test_a_released_question_gains_no_losses():
    state = {"version": 2, "given": {"on": True, "start": "cells"}, "practice": {"topic": "query"}}
    released = lessons.from_state(state).lesson
    assert "decision" not in Question.of(released).exercise().values()
    anew = replace(released, practice=released.practice.asking("query"))
    assert "decision" in Question.of(anew).exercise().values()


def free(**fields):
    lesson = replace(
        Lesson.opening(), practice=PracticeSettings("free", free=FreeQuestion(**fields))
    )
    return Question.of(lessons.from_link(lessons.to_link(lesson)).lesson).exercise()


@pytest.mark.parametrize(
    ("right", "entered", "verdict"),
    [
        ("6/7", "0.86", "right"),
        ("6/7", "0.9", "wrong"),
        ("0.857", "6/7", "right"),  # the teacher's own answer was rounded
        ("0.857", "0.859", "wrong"),
        ("31", "31", "right"),
        ("31", "31.4", "wrong"),
        ("-2", "-4/2", "right"),
        ("0", "0", "right"),
        ("31", "many", "unreadable"),
    ],
)
def test_a_free_question_takes_a_number(right, entered, verdict):
    exercise = free(text="How many?", number=right)
    assert list(verdicts(exercise, {exercise.steps[0].name: entered}).values()) == [verdict]


@pytest.mark.parametrize(
    ("entered", "verdict"), [("1", "right"), ("0", "wrong"), ("2", "unreadable")]
)
def test_a_free_question_takes_a_choice(entered, verdict):
    exercise = free(
        text="Which?", has_choices=True, choice_lines="LDA\n\n QDA \nLDA", right_choice="QDA"
    )
    assert list(verdicts(exercise, {exercise.steps[0].name: entered}).values()) == [verdict]


def test_two_free_questions_with_one_answer_are_told_apart():
    assert answer_key(free(text="p(A)?", number="1")) != answer_key(free(text="p(B)?", number="1"))


@pytest.mark.parametrize(
    ("fields", "fix"),
    [
        ({"text": " "}, "Write the question"),
        ({}, "Type the right answer"),
        ({"number": "six"}, "Write a fraction"),
        ({"has_choices": True, "choice_lines": "a"}, "from 2 to 10"),
        (
            {"has_choices": True, "choice_lines": "a\nb", "right_choice": "c"},
            "which choice is right",
        ),
    ],
)
def test_an_unfinished_free_question_says_what_it_lacks(fields, fix):
    with pytest.raises(InputError, match=fix):
        free(**{"text": "Why?"} | fields)


@pytest.mark.parametrize("seed", range(20))
def test_a_conclusion_that_follows_from_one_wrong_path_earns_its_mark(seed):
    exercise = fresh("separation", seed)
    *paths, conclusion = exercise.steps
    for path in paths:
        wrong = {path.name: F(not exercise.values()[path.name])}
        entries = typed({**exercise.values(given=wrong), **wrong})
        assert verdicts(exercise, entries)[conclusion.name] in ("right", "carried")
