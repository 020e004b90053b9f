import pytest

from tests.browser.driver import chromium, serving, settle


@pytest.fixture(scope="session")
def address():
    with serving() as (address, _):
        yield address


@pytest.fixture(scope="session")
def browser():
    with chromium() as browser:
        yield browser


@pytest.fixture
def visit(browser, address):
    """Open a page as a new user. Any crash or outside request fails the test."""
    pages, faults = [], []

    def visit(path="/", at=address, **options):
        page = browser.new_context(
            **{"viewport": {"width": 1366, "height": 768}, **options}
        ).new_page()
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
        page.context.close()
    assert faults == []
