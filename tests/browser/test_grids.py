"""Pasting into each page's cells, and a parent that is switched off and on."""

from playwright.sync_api import expect

from tests.browser.driver import new, paste, settle


def box(page, label):
    return page.get_by_label(label, exact=True)


def test_a_matrix_by_columns_is_pasted_transposed_and_undone(visit):
    page = visit("/markov")
    page.get_by_role("radio", name="Transition matrix").click()
    paste(box(page, "p(A | A)"), "1/2 1/2 1/4\n1/4 0 1/4\n1/4 1/2 1/2")
    expect(box(page, "p(C | A)")).to_have_value("1/4")
    expect(page.locator("input[aria-invalid]")).to_have_count(0)
    page.get_by_role("button", name="Transpose the matrix").click()
    expect(box(page, "p(B | A)")).to_have_value("1/4")
    expect(page.get_by_role("button", name="Transpose the matrix")).to_have_count(0)
    for _ in range(2):
        settle(page)
        page.get_by_title("Undo").click()
    expect(box(page, "p(C | A)")).to_have_count(0)
    paste(box(page, "p(A | A)"), "\t1\n0.5\t0.5\n")
    expect(box(page, "p(B | A)")).to_have_value("1")
    expect(box(page, "p(A | A)")).to_have_value("")
    paste(box(page, "p(A | A)"), "0.1 0.9\n1")
    expect(page.get_by_text("Nothing was pasted")).to_be_in_viewport()


def test_a_named_table_is_pasted_into_given_probabilities(visit):
    page = visit()
    new(page, "Probabilities")
    paste(box(page, "p(y=A)"), "ill\twell\n0.008\t0.992")
    paste(box(page, "p(x1=1 | y=ill)"), "well ill\n+ 3% 98%\n- 97% 2%")
    expect(page.locator(".verdict")).to_contain_text("79.1%")  # Mitchell's test: 186/235


def test_means_and_a_covariance_are_pasted(visit):
    page = visit("/boundaries")
    page.get_by_text("Given μ and Σ").click()
    new(page, "Means and covariances")
    paste(box(page, "μ₁ of class 2"), "3 2 -0.5\n4 -0.5 1")
    for label, value in [("μ₂", "4"), ("Σ₁₁", "2"), ("Σ₂₁", "-0.5"), ("Σ₂₂", "1")]:
        expect(box(page, f"{label} of class 2")).to_have_value(value)
    paste(box(page, "μ₁ of class 2"), "(7, 8)")
    expect(box(page, "μ₂ of class 2")).to_have_value("8")
    expect(box(page, "Σ₁₁ of class 2")).to_have_value("2")


def test_a_parent_that_is_switched_off_and_on_brings_its_rows_back(visit):
    page = visit("/network")
    page.get_by_role("radio", name="Build").click()
    page.locator("g[data-action]", has_text="Alarm").first.click()
    cells = page.locator(".card.node tbody input")
    expect(cells).to_have_count(8)
    typed = [cell.input_value() for cell in cells.all()]
    parent = page.get_by_role("button", name="the edge Burglary → Alarm")
    parent.click()
    expect(cells).to_have_count(4)
    parent.click()
    expect(cells).to_have_count(8)
    settle(page)
    assert [cell.input_value() for cell in cells.all()] == typed
    paste(cells.first, "0.5\t0.5")
    expect(cells.first).to_have_value("0.5")
