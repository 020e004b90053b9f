"""From a cell's edit to the new working, on the lesson and on 100,000 rows."""

from pathlib import Path
from tempfile import TemporaryDirectory

import pandas as pd

from benchmarks.measure import key_to_redraw, opened, report
from benchmarks.scale import table
from tests.browser.driver import cell, chromium

WORKING = ".st-key-working .bx"


def edit(page, column, values):
    field = cell(page, column, 1)
    return key_to_redraw(
        page, WORKING, "Enter", lambda step: field.fill(values[field.input_value() == values[0]])
    )


def main():
    numbers, strings = table("numbers", 100_000).round(3), table("strings", 100_000)
    large = pd.concat([numbers.iloc[:, :10], strings.iloc[:, 10:]], axis=1)
    with chromium() as browser, opened(browser) as (page, _), TemporaryDirectory() as folder:
        lesson = edit(page, "特征1", ["2", "1"])
        large.to_csv(path := Path(folder) / "large.csv", index=False)
        page.locator("input[type=file]").set_input_files(path)
        cell(page, "x0", 1).wait_for()
        number, label = edit(page, "x0", ["1000", "0.5"]), edit(page, "y", ["0", "1"])
        delete = page.get_by_label("Delete this row").first
        deletion = key_to_redraw(page, WORKING, "Enter", lambda step: delete.focus())
    report("an edit of the lesson (ms)", f"{lesson:.0f}")
    for what, ms in [("a number", number), ("a class", label), ("a deletion", deletion)]:
        report(f"100,000 × 21, {what} ÷ the lesson's edit", f"{ms / lesson:.1f}", "at most 3")
