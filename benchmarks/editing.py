"""From a cell's edit to the new working: beside st.data_editor, and on 100,000 rows."""

from playwright.sync_api import Browser, Page

from benchmarks.measure import key_to_redraw, opened, reference, report
from benchmarks.scale import mixed_csv
from tests.browser.driver import cell, chromium, upload

WORKING = ".st-key-working .bx"


def bare_edit(browser: Browser) -> float:
    with opened(browser, reference("editor")) as (page, _):

        def type_in(step: int) -> None:
            box = page.get_by_test_id("data-grid-canvas").bounding_box()
            page.mouse.dblclick(
                box["x"] + 240, box["y"] + 52, delay=50
            )  # Feature 1 of the first row
            page.locator(".gdg-input").fill(str(step + 2))
            page.wait_for_timeout(100)

        return key_to_redraw(page, "[data-testid=stText]", "Enter", type_in)


def edit(page: Page, column: str, values: list[str]) -> float:
    def type_in(step: int) -> None:
        field = cell(page, column, 1)
        field.fill(values[field.input_value() == values[0]])
        page.wait_for_timeout(100)

    return key_to_redraw(page, WORKING, "Enter", type_in)


def main() -> None:
    with chromium() as browser:
        bare = bare_edit(browser)
        with opened(browser) as (page, _):
            lesson = edit(page, "Feature 1", ["2", "1"])
            upload(page, mixed_csv(100_000))
            cell(page, "x0", 1).wait_for()
            number, label = edit(page, "x0", ["1000", "0.5"]), edit(page, "y", ["0", "1"])
            delete = page.get_by_label("Delete this row").first
            deletion = key_to_redraw(page, WORKING, "Enter", lambda step: delete.focus())
    report("a cell's edit: st.data_editor, the lesson (ms)", f"{bare:.0f}, {lesson:.0f}")
    report("the lesson's edit ÷ st.data_editor's", f"{lesson / bare:.2f}", "at most 2")
    for what, ms in [("a number", number), ("a class", label), ("a deletion", deletion)]:
        report(f"100,000 × 21, {what} ÷ the lesson's edit", f"{ms / lesson:.1f}", "at most 3")
