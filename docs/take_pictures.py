"""Take the README's screenshots: `make pictures`. Needs a Chinese font, such as Noto Sans CJK."""

from pathlib import Path

from tests.browser.driver import chromium, serving, settle

PAGES = {"naive-bayes": "", "boundaries": "boundaries"}

with serving() as (address, _), chromium() as browser:
    for language in ("en", "zh"):
        for name, route in PAGES.items():
            page = browser.new_page(viewport={"width": 1366, "height": 768})
            page.goto(f"{address}/{route}?lang={language}")
            settle(page)
            page.wait_for_timeout(2000)  # fonts and figures
            page.screenshot(path=Path(__file__).parent / "pictures" / f"{name}.{language}.png")
