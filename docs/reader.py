"""A reader of the guide, who follows one task in a browser and remembers what the screen showed."""

import re
from collections.abc import Callable

from playwright.sync_api import Locator, Page

from explorer.locales import _
from explorer.ui.shell.help_text import Task
from tests.browser import driver

PAGE_CONTENT = "[data-testid=stMainBlockContainer] > div"
# A drop-down list shows its choice in an input, whose value is no part of the page's text.
SCREEN_TEXT = """[
    document.body.innerText,
    ...Array.from(document.querySelectorAll("input[role=combobox]"), (list) => list.value),
].join(" ")"""
CODE = re.compile(r"```\n(.*?)```|`(.*?)`", re.S)


def bold(markdown: str) -> list[str]:
    return re.findall(r"\*\*(.+?)\*\*", markdown)


def is_quoted_from(text: str, quote: str) -> bool:
    """Return whether the text has the quote, and not just as a part of a longer number."""
    before = r"(?<![\d./])" if quote[0].isdigit() else ""
    after = r"(?![./]?\d)" if quote[-1].isdigit() else ""
    return bool(re.search(before + re.escape(quote) + after, text))


class Reader:
    """Methods take a label in English, and look for it in the current language."""

    def __init__(self, page: Page, task: Task, on_picture: Callable[[Locator], None]):
        self.page = page
        self.task = task
        self.on_picture = on_picture
        self.inputs = [block or span for block, span in CODE.findall(task.example)]
        self.seen = ""

    def next_input(self) -> str:
        """Return the next thing that the worked example gives to type or choose."""
        return self.inputs.pop(0)

    def look(self) -> None:
        driver.settle(self.page)
        self.seen += " ".join(self.page.evaluate(SCREEN_TEXT).split()) + "\n"

    def not_seen(self) -> list[str]:
        """Return what the task quotes from the screen, and the screen has not shown."""
        quotes = bold(self.task.numbered_steps + self.task.example)
        return [quote for quote in quotes if not is_quoted_from(self.seen, quote)]

    def picture(self, selector: str = PAGE_CONTENT) -> None:
        """Mark the moment for the task's picture, and the part of the page that it shows."""
        self.look()
        self.on_picture(self.page.locator(selector))

    def click(self, target: Locator) -> None:
        self.look()
        target.click()
        self.look()

    def press(self, label: str, /, **values: object) -> None:
        name = re.compile(rf"(^|\s){re.escape(_(label, **values))}$")  # after any icon
        self.click(self.page.get_by_role("button", name=name).last)

    def open(self, section: str) -> None:
        self.click(self.page.get_by_role("radio", name=_(section), exact=True).last)

    def go_to(self, title: str) -> None:
        self.click(self.page.get_by_role("link", name=_(title), exact=True))
        self.page.wait_for_url(re.compile(r"\d/\w"))
        self.look()

    def new(self, blank: str) -> None:
        self.press("New")
        dialog = self.page.get_by_role("dialog")
        self.click(dialog.get_by_text(_(blank), exact=True))
        dialog.wait_for(state="detached")
        self.page.wait_for_function("document.activeElement.matches('input, textarea')")
        self.look()

    def field(self, label: str, /, **values: object) -> Locator:
        return self.page.get_by_label(_(label, **values), exact=True)

    def type(self, *fields: Locator) -> None:
        """Type the example's next inputs, one into each field."""
        for field in fields:
            field.fill(self.next_input())
            field.press("Tab")
            self.look()

    def paste(self, field: Locator, text: str) -> None:
        field.click()
        driver.paste(field, text)
        self.look()

    def pick(self, label: str, option: str) -> None:
        driver.pick(self.page, label, option)
        self.look()

    def select(self, field: Locator, option: str) -> None:
        field.select_option(label=option)
        self.look()

    def slide_to_zero(self, label: str) -> None:
        self.page.get_by_role("slider", name=_(label)).press("Home")
        self.look()
