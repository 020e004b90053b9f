import pytest

from tests.browser.driver import chromium, serving, settle

PROJECTOR = {"width": 1366, "height": 768}


@pytest.fixture(scope="session")
def address():
    with serving() as (address, _):
        yield address


@pytest.fixture(scope="package")
def browser():
    """Run Chromium for this folder alone: asyncio.run fails while Playwright's loop is running."""
    with chromium() as browser:
        yield browser


@pytest.fixture(scope="package")
def window(browser):
    """Each tab is a user of its own. Tabs of one window share its cache, and so open sooner."""
    return browser.new_context(viewport=PROJECTOR, has_touch=True)


@pytest.fixture
def visit(browser, window, address):
    """Open a page as a new user. Any crash or outside request fails the test."""
    pages, faults = [], []

    def visit(path="/", at=address, **options):
        page = (
            browser.new_context(**{"viewport": PROJECTOR, **options}).new_page()
            if options
            else window.new_page()
        )
        page.on("pageerror", lambda error: faults.append(error))
        local = (at, "blob:", "data:")
        page.on("request", lambda r: r.url.startswith(local) or faults.append(r.url))
        pages.append(page)
        page.goto(at + path)
        settle(page)
        return page

    yield visit
    for page in pages:
        faults += page.locator(".st-key-rescue, [data-testid=stException]").all_inner_texts()
        page.evaluate("localStorage.clear()")  # which remembers a closed sidebar
        (page if page.context is window else page.context).close()
    assert faults == []
