"""A short lesson in Firefox. All the other browser tests run in Chromium."""

import pytest

from tests.browser.conftest import PROJECTOR
from tests.browser.driver import KEEPER_AT_REST
from tests.browser.firefox import ENTER, firefox, until

IS_IDLE = f"{KEEPER_AT_REST} && !!document.querySelector('[data-test-script-state=notRunning]')"
ERROR_RATES = ".st-key-errors .figures"


@pytest.fixture
def tab(tmp_path):
    with firefox(tmp_path) as tab:
        tab.command("browsingContext.setViewport", viewport=PROJECTOR)
        yield tab
    assert tab.errors == []


def shows(tab, selector, text):
    until(lambda: text in tab.text(selector) and tab.evaluate(IS_IDLE), text)


def test_an_edit_a_reload_a_download_and_a_drag(tab, address, tmp_path):
    tab.command("browsingContext.navigate", url=f"{address}/?lang=en", wait="complete")
    shows(tab, ".product", "5/10 × 2/5 × 3/5 = 0.12")
    tab.fill("[aria-label='Feature 1, row 1']", f"2{ENTER}")
    shows(tab, ".product", "5/10 × 3/5 × 3/5 = 0.18")

    tab.command("browsingContext.reload", wait="complete")
    shows(tab, ".product", "5/10 × 3/5 × 3/5 = 0.18")
    assert tab.evaluate("bayesAutosave.failed") is False  # the browser's storage works

    tab.click(".st-key-save button")
    until(lambda: any(file.stat().st_size for file in tmp_path.glob("*.csv")), "the download")
    [file] = tmp_path.glob("*.csv")
    rows = file.read_text(encoding="utf-8-sig").splitlines()
    assert len(rows) == 11 and rows[1] == "1,2,60,0"

    tab.click("a[href$='/boundaries']")
    shows(tab, ERROR_RATES, "%")
    before = tab.text(ERROR_RATES)
    tab.drag("[aria-label^='Move class 0']", 45, -20)
    until(lambda: tab.text(ERROR_RATES) != before, "the error rates to follow the drag")
