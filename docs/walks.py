"""Follow each task of the guide, step by step. The pictures and a browser test share this.

What is typed comes from the task's worked example, in the order in which it is written there.
"""

from collections.abc import Callable

from playwright.sync_api import Locator, Page

from docs.reader import Reader
from docs.write_guide import tasks_in
from explorer.bundled import ROOT
from explorer.locales import _, language
from tests.browser import driver


def sample(key: str) -> str:
    return (ROOT / "data" / f"{key}.csv").read_text(encoding="utf-8")


def rows(reader: Reader) -> None:
    reader.new("Rows of data")
    reader.paste(reader.page.locator(".grid tbody input").first, sample("li_hang"))
    reader.slide_to_zero("Smoothing α")
    reader.press("Options")
    reader.press("Options")
    reader.pick("x¹", reader.next_input())
    reader.pick("x²", reader.next_input())
    reader.picture()
    reader.open("Check my answer")


def counts(reader: Reader) -> None:
    first_value, second_value, table = (reader.next_input() for _input in range(3))
    reader.new("Rows of data")
    reader.paste(reader.page.locator(".grid tbody input").first, table)
    reader.press("Use it as the rows' weight")
    reader.slide_to_zero("Smoothing α")
    reader.pick("x¹", first_value)
    reader.pick("x²", second_value)
    reader.picture()


def _two_classes_and_a_prior(reader: Reader) -> None:
    reader.new("Probabilities")
    reader.type(*(reader.field("Name of class {number}", number=n) for n in (1, 2)))
    reader.type(_starting(reader, "p(y=").first)


def _starting(reader: Reader, label: str) -> Locator:
    return reader.page.locator(f"input[aria-label^='{label}']")


def probabilities(reader: Reader) -> None:
    _two_classes_and_a_prior(reader)
    name = reader.inputs[0]
    reader.type(reader.field("Name of feature {number}", number=1))
    reader.type(*(reader.field("Value {number} of {name}", number=n, name=name) for n in (1, 2)))
    reader.type(*_starting(reader, f"p({name}=").all()[:2])
    reader.picture()


def losses(reader: Reader) -> None:
    normal, abnormal = reader.inputs[:2]
    _two_classes_and_a_prior(reader)
    reader.type(*_starting(reader, "p(x1=1").all())
    reader.open("Losses")
    loss = "Loss of “{action}” if the class is {label}"
    reader.type(reader.field(loss, action=normal, label=abnormal))
    reader.type(reader.field(loss, action=abnormal, label=normal))
    reader.picture()


def gaussians(reader: Reader) -> None:
    reader.new("Means and covariances")
    for label in (1, 2):
        for entry in ("μ₁", "μ₂", "Σ₁₁", "Σ₂₂"):
            reader.type(reader.field("{entry} of class {label}", entry=entry, label=label))
    reader.open("Probe")
    reader.type(*reader.page.locator(".st-key-probe-cells input").all())
    reader.picture()
    reader.open("Equation")


def compare(reader: Reader) -> None:
    reader.go_to("GDA boundaries")
    reader.pick(_("Examples"), _("Correlated features"))
    reader.picture()
    reader.page.get_by_role("slider", name=_("Correlation")).fill("0")
    reader.pick(_("Examples"), _("Unequal variances"))
    reader.open("Models")


def network(reader: Reader) -> None:
    yes = _("yes")
    reader.new("A Bayesian network")
    reader.press("Node")
    for node in "ABC":
        reader.click(reader.page.get_by_role("button", name=node, exact=True))
        for parent in "AB" if node == "C" else "":
            reader.press("Add the edge {parent} → {child}", parent=parent, child=node)
        reader.type(*_starting(reader, f"p({node} = {yes}").all())
    reader.open("Observe")
    reader.click(reader.page.get_by_role("button", name=f"C = {yes}:"))
    reader.open("Variable elimination")
    reader.select(reader.field("Query node"), "A")
    reader.press("Eliminate the rest")
    reader.picture()


def d_separation(reader: Reader) -> None:
    reader.go_to("Bayesian networks")
    reader.open("d-separation")
    reader.select(reader.field("The first node"), reader.next_input())
    reader.select(reader.field("The second node"), reader.next_input())
    reader.click(reader.page.get_by_role("button", name=f"+ {reader.next_input()}"))
    reader.picture()


def chain(reader: Reader) -> None:
    reader.new("A transition matrix")
    reader.press("State")
    states = reader.inputs[:3]
    reader.type(*(reader.field("The name of state {number}", number=n) for n in (1, 2, 3)))
    for state in states:
        reader.paste(_starting(reader, f"p({states[0]} | {state})"), reader.next_input())
    reader.type(reader.field("Path: type the states in order"))
    reader.select(reader.field("Initial distribution"), _("the first state is given"))
    reader.picture()
    reader.open("n-step and stationary")


def hmm(reader: Reader) -> None:
    reader.new("A hidden Markov model (HMM)")
    reader.press("State")
    reader.paste(_starting(reader, "p(x₁=1)"), reader.next_input().replace(" ", "\n"))
    for state in "123":
        reader.paste(_starting(reader, f"p(1 | {state})"), reader.next_input())
    red = reader.inputs[0]
    reader.type(*(reader.field("The name of symbol {number}", number=n) for n in (1, 2)))
    for state in "123":
        reader.paste(_starting(reader, f"p(o={red} | {state})"), reader.next_input())
    reader.type(reader.page.locator("textarea"))
    reader.open("Viterbi")
    reader.picture()


def independence(reader: Reader) -> None:
    reader.go_to("Independence")
    reader.pick(_("Examples"), reader.next_input())
    reader.open("No assumption")
    reader.picture()
    reader.open("Mutual information")


def priors(reader: Reader) -> None:
    reader.go_to("Priors")
    reader.picture()
    reader.click(reader.page.get_by_text(_("Pretend to have ten times the data")))


def predict(reader: Reader) -> None:
    driver.upload(reader.page, sample("play_tennis"), "play_tennis.csv")
    reader.page.get_by_text("p(Outlook | y)").wait_for()
    reader.go_to("Evaluate")
    reader.page.locator("[data-model=nb]").wait_for()
    reader.slide_to_zero("Smoothing α")
    driver.upload(reader.page, reader.next_input(), "new.csv", nth=1)
    reader.page.get_by_role("button", name=_("Save the predictions")).wait_for()
    reader.picture()
    assert "Strong,No," in driver.downloaded(reader.page, _("Save the predictions"))


def present(reader: Reader) -> None:
    reader.press("Present")
    reader.press("Hide the answer")
    reader.press("Reveal")
    reader.press("Reveal")
    reader.picture()
    reader.press("Show all")
    reader.press("Stop presenting")


def _answer_two_steps(reader: Reader) -> None:
    reader.look()
    boxes = reader.page.locator(".st-key-steps input")
    reader.type(boxes.nth(0), boxes.nth(1))


def question(reader: Reader) -> None:
    reader.press("Set as a question")
    reader.press("Show only the question")
    reader.page.goto(reader.page.url)  # as a student opens the link
    _answer_two_steps(reader)
    reader.picture()


def course(reader: Reader) -> None:
    reader.press("Set as a question")
    reader.page.locator(".st-key-steps").wait_for()
    reader.press("Courses")
    reader.press("Write a course")
    reader.press("Begin with this page")
    reader.type(reader.page.get_by_role("dialog").locator("textarea").first)
    reader.press("Add")
    reader.press("My course ({count})", count=1)
    reader.open("Hand out")
    link = reader.field("The link").input_value()

    teacher = reader.page
    reader.page = teacher.context.new_page()
    reader.page.goto(link)
    name = reader.next_input()
    _answer_two_steps(reader)
    reader.press("Hand in")
    reader.field("Your name").fill(name)
    hand_in = driver.downloaded(reader.page, _("Save the file to hand in"))
    reader.page.close()

    reader.page = teacher
    reader.open("Results")
    driver.upload(teacher, hand_in, "hand-in.json", nth=-1)
    teacher.locator(".marks").first.wait_for()
    reader.picture("[role=dialog] [data-testid=stVerticalBlock] >> nth=0")
    grades = driver.downloaded(teacher, _("Save for the gradebook (CSV)"))
    assert name in grades


WALKS = {
    walk.__name__.replace("_", "-"): walk
    for walk in (
        *(rows, counts, probabilities, losses, gaussians, network, d_separation, chain, hmm),
        *(compare, independence, priors, predict, present, question, course),
    )
}


def follow(
    page: Page,
    key: str,
    code: str,
    on_picture: Callable[[Locator], None] = lambda part: None,
) -> None:
    """Follow a task from the first page. Fail unless the screen shows all that the task quotes."""
    language.set(code)
    reader = Reader(page, tasks_in(code)[key], on_picture)
    WALKS[key](reader)
    assert not reader.inputs, f"{key}.{code}: nothing took {reader.inputs}"
    assert not reader.not_seen(), f"{key}.{code}: the screen never showed {reader.not_seen()}"
