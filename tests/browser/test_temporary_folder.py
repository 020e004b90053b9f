"""A temporary folder that cannot be written to costs the user a message, and none of their work."""

import sys

from playwright.sync_api import expect

from tests.browser.driver import APP, cell, serving, upload

SMALL = "sky,walk\nsun,yes\nsun,yes\nrain,no\nrain,no\n"
# Over the megabyte from which Starlette would put it in a temporary file as it arrives.
LARGE = "wind,walk\n" + f"{'c' * 50},yes\n{'g' * 50},no\n" * 30_000
# Root may write in any folder, so the app is given one that is not there.
WITH_FOLDER = """
import tempfile
from explorer.cli import main

tempfile.tempdir = {folder!r}
main()
"""


def test_an_upload_is_refused_with_the_cause_and_opens_once_that_is_fixed(visit, tmp_path):
    folder = tmp_path / "temporary"
    command = [sys.executable, "-c", WITH_FOLDER.format(folder=str(folder)), *APP[-2:]]
    with serving(command) as (address, _):
        page = visit("/?lang=en", at=address, locale="en")
        upload(page, SMALL)
        expect(cell(page, "sky", 1)).to_have_value("sun")
        upload(page, LARGE)
        expect(page.get_by_text("temporary folder cannot be written to")).to_contain_text("TMPDIR")
        expect(cell(page, "sky", 1)).to_have_value("sun")
        folder.mkdir()
        upload(page, LARGE)
        expect(cell(page, "wind", 1)).to_have_value("c" * 50, timeout=90_000)
