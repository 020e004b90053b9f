"""In every editor, typing and Tab go from cell to cell, and never to a × or a list."""

import pytest
from playwright.sync_api import expect

from tests.browser.driver import new, pick, settle

RISKY = """.remove, select, [data-action='["drop"]']"""


def press(page, *keys):
    for key in keys:
        page.keyboard.press(key)


def test_tab_goes_from_a_columns_name_to_the_next(visit):
    page = visit("/?lang=en")
    names = page.locator(".grid thead input")
    count = names.count()
    names.first.click()
    press(page, *"Size", "Tab", *"Weight", "Enter")
    settle(page)
    expect(names).to_have_count(count)
    expect(names.nth(0)).to_have_value("Size")
    expect(names.nth(1)).to_have_value("Weight")
    expect(page.get_by_label("Size, row 1", exact=True)).to_be_focused()

    names.nth(1).click()
    press(page, "x", "Escape", "Shift+Tab")  # which only takes the typing back
    expect(names.first).to_be_focused()
    press(page, "Escape", "Tab")
    expect(page.locator(".grid thead th button").first).to_be_focused()
    press(page, "Tab")
    expect(page.locator(".grid thead select").first).to_be_focused()


def test_tab_from_the_last_cell_in_view_passes_its_rows_button(visit):
    page = visit("/?lang=en")
    pick(page, "Examples", "Iris")
    page.locator(".grid tbody input").last.focus()
    press(page, "Tab")
    expect(page.locator(".grid .pager :focus")).to_have_count(1)


def given(visit):
    page = visit("/?lang=en")
    pick(page, "Examples", "Iris")
    page.get_by_role("radio", name="Probabilities").click()
    return page, "Name of class 1"


def losses(visit):
    page = visit("/?lang=en")
    page.get_by_text("Losses", exact=True).click()
    page.get_by_role("button", name="+ Action").click()
    return page, "Name of action 1"


def gaussians(visit):
    page = visit("/boundaries?lang=en")
    page.get_by_text("Given μ and Σ").click()
    page.get_by_role("button", name="+ Class").click()
    return page, "Name of class 1"


def network(visit):
    page = visit("/network?lang=en")
    page.get_by_text("Build", exact=True).click()
    page.get_by_role("button", name="+ Value").click()
    return page, "The node's name"


def chain(visit):
    page = visit("/markov?lang=en")
    pick(page, "Examples", "Li Hang's boxes (HMM)")
    page.get_by_role("button", name="+ Symbol").click()
    return page, "The name of state 1"


@pytest.mark.parametrize("editor", [given, losses, gaussians, network, chain])
def test_tab_takes_the_cells_first_and_reaches_every_risky_control_later(visit, editor):
    page, label = editor(visit)
    settle(page)
    form = page.locator(".bx.form", has=page.get_by_label(label, exact=True))
    cells, risky = form.locator("input").all(), form.locator(RISKY).all()
    assert risky
    cells[0].focus()
    for cell in cells[1:]:
        press(page, "Tab")
        expect(cell).to_be_focused()
    for cell in cells[-2::-1]:
        press(page, "Shift+Tab")
        expect(cell).to_be_focused()

    cells[-1].focus()
    while form.locator(":focus").count():  # someone types on, past the last cell
        expect(form.locator(f":is({RISKY}):focus")).to_have_count(0)
        press(page, "Tab", "x")

    cells[-1].focus()
    while not form.locator(f":is({RISKY}):focus").count():
        press(page, "Tab")
        expect(form.locator(":focus")).to_have_count(1)
    for control in risky:
        expect(control).to_be_focused()
        press(page, "Tab")
    expect(form.locator(":focus")).to_have_count(0)


def test_tab_goes_through_all_the_cells_of_a_new_hmm_which_has_nothing_to_remove(visit):
    page = visit("/?lang=en")
    new(page, "A hidden Markov model")
    cells = page.locator(".st-key-hidden-tables input")
    cells.first.focus()
    press(page, *["Tab"] * (cells.count() - 1))
    expect(cells.last).to_be_focused()
