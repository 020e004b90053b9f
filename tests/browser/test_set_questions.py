"""A teacher sets a question from a page or in their own words, and a student answers it."""

from playwright.sync_api import expect

from tests.browser.driver import dialog, downloaded, link, pick, settle
from tests.browser.test_course import add, press


def test_a_pages_problem_is_marked_only_once_it_is_handed_in(visit):
    teacher = visit("/markov", locale="en")
    press(teacher, "Set as a question")
    teacher.get_by_text("Hold back right and wrong").click()
    dialog(teacher, "courses")
    press(teacher, "Write a course")
    add(teacher, "Begin with this page", "Find $p(x)$")
    press(teacher, "My course (1)")
    teacher.get_by_text("Hand out").click()
    address = teacher.get_by_label("The link", exact=True).input_value()

    student = visit("/" + address.split("/", 3)[3], locale="en")
    expect(student.locator(".st-key-tour .katex")).to_be_visible()
    student.get_by_label("p(x₂=sun | x₁=sun)").fill("4/7")  # four of the seven pairs after sun
    student.keyboard.press("Enter")
    settle(student)
    expect(student.get_by_text("✓ Right.")).to_have_count(0)
    press(student, "Hand in")
    student.get_by_label("Your name").fill("Student A")
    assert "4/7" in downloaded(student, "Save the file to hand in")
    expect(student.get_by_text("✓ Right.")).to_have_count(1)


def test_a_free_question_has_formulas_on_screen_and_in_its_worksheet(visit, tmp_path):
    teacher = visit("/practice", locale="en")
    pick(teacher, "Practice", "A question in your own words")
    teacher.get_by_label("The question.").fill("What is $2^3$?")
    teacher.get_by_label("The right answer").fill("8")
    teacher.keyboard.press("Enter")
    teacher.get_by_text("Printable worksheet").click()
    sheet = downloaded(teacher, "Worksheet")
    teacher.get_by_text("Set for students").click()
    press(teacher, "Show only the question")

    student = visit(link(teacher), locale="en")
    expect(student.locator("tex-formula .katex")).to_be_visible()
    exponent, base = (
        student.locator("tex-formula .katex-html").get_by_text(digit, exact=True).last
        for digit in "32"
    )
    assert exponent.bounding_box()["width"] < 0.8 * base.bounding_box()["width"]
    student.get_by_label("Answer").fill("16/2")
    student.keyboard.press("Enter")
    expect(student.get_by_text("All correct.")).to_be_visible()
    paper = student.context.new_page()
    paper.set_content(sheet)
    expect(paper.locator("tex-formula math msup")).to_have_text("23")


def test_tab_goes_from_one_answer_to_the_next(visit):
    page = visit("/markov", locale="en")
    press(page, "Set as a question")
    boxes = page.locator(".st-key-steps input")
    boxes.first.click()
    for text in ("1", "4/7"):
        page.keyboard.type(text)
        page.keyboard.press("Tab")
        settle(page)
    assert [boxes.nth(j).input_value() for j in range(2)] == ["1", "4/7"]
    expect(boxes.nth(2)).to_be_focused()
