"""My work in the browser: what one tab makes, names or deletes, the next tab finds."""

import pytest
from playwright.sync_api import expect

from tests.browser.driver import cell, my_work, open_work, settle, upload


@pytest.fixture
def page(visit):
    return visit("/?lang=en")


def in_a_new_tab(page, address):
    tab = page.context.new_page()
    tab.goto(address)
    settle(tab)
    return tab


def with_a_table_and_a_sequence(page):
    upload(page, "secret,y\nsun,p\nrain,q\n")
    expect(cell(page, "secret", 1)).to_have_value("sun")
    page.locator("a[href$='/markov']").click()
    page.locator("textarea").fill("a b a b b")
    expect(page.locator(".product")).to_contain_text("= 1/5")


def test_a_new_tab_lists_each_piece_under_its_name_the_newest_first(page, address):
    with_a_table_and_a_sequence(page)
    name = my_work(page).get_by_label("The name of a, b")
    name.fill("Week 3")
    name.press("Enter")
    page.wait_for_function("JSON.stringify(localStorage).includes('Week 3')")
    tab = in_a_new_tab(page, address)
    expect(my_work(tab).get_by_role("listitem")).to_have_count(2)
    tab.keyboard.press("Escape")
    open_work(tab, "Week 3")
    expect(tab.locator("textarea")).to_have_value("a b a b b")
    expect(my_work(in_a_new_tab(page, address)).get_by_role("listitem")).to_have_count(2)


def test_what_is_renamed_or_deleted_from_another_tab_stays_so(page, address):
    with_a_table_and_a_sequence(page)
    dialog = my_work(in_a_new_tab(page, address))
    dialog.get_by_label("The name of mine.csv").fill("Survey")
    dialog.get_by_label("Delete a, b").click()
    dialog.get_by_role("button", name="Yes, delete").click()
    expect(dialog.get_by_role("listitem")).to_have_count(1)
    tab = in_a_new_tab(page, address)
    open_work(tab, "Survey")
    expect(cell(tab, "secret", 1)).to_have_value("sun")
    expect(my_work(tab).get_by_role("listitem")).to_have_count(1)


def test_a_deleted_table_leaves_the_browser(page):
    upload(page, "secret,y\nsun,p\nrain,q\n")
    expect(cell(page, "secret", 1)).to_have_value("sun")
    dialog = my_work(page)
    dialog.get_by_label("Delete mine.csv").click()
    dialog.get_by_role("button", name="Yes, delete").click()
    expect(dialog).to_contain_text("Nothing yet")
    page.wait_for_function("!JSON.stringify([localStorage, sessionStorage]).includes('secret')")
