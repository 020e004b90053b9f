"""Each task of the guide works as it is written, and Help shows it."""

import pytest
from playwright.sync_api import expect

from docs.walks import WALKS, follow
from explorer.lesson.pages import PAGES
from explorer.locales import LANGUAGES
from explorer.ui.shell.help_text import help_of
from tests.browser.driver import dialog, settle


@pytest.mark.parametrize("code", LANGUAGES)
@pytest.mark.parametrize("key", WALKS)
def test_the_screen_shows_the_labels_and_numbers_of_each_task(visit, key, code):
    follow(visit(locale=code), key, code)


@pytest.mark.parametrize("code", LANGUAGES)
@pytest.mark.parametrize("route", PAGES)
def test_help_gives_the_pages_tasks_and_fits_a_projector(visit, route, code):
    page = visit(f"/{route}?lang={code}")
    sections = dialog(page, "header-help").get_by_role("radio")
    titles = [task.title for task in help_of(PAGES[route].package, code).tasks.values()]
    expect(sections).to_contain_text(titles)
    for section in sections.all():
        section.click()
        settle(page)
        expect(page.get_by_role("dialog")).to_be_in_viewport(ratio=1)


def test_help_opens_a_tasks_example_and_comes_back_to_that_task(visit):
    page = visit("/?lang=en")
    dialog(page, "header-help").get_by_role("radio", name="Decide at minimum risk").click()
    expect(page.get_by_role("dialog")).to_contain_text("Bian and Zhang")
    page.get_by_role("button", name="Open this example").click()
    expect(page.get_by_role("dialog")).to_have_count(0)
    expect(page.locator(".deciding")).to_contain_text("12/11")
    expect(dialog(page, "header-help")).to_contain_text("Bian and Zhang")
