"""Write the guide, and take its pictures and the README's: `make pictures`.

Name some tasks, as in `python -m docs.take_pictures hmm`, to take only theirs.
It needs a Chinese font, such as Noto Sans CJK.
"""

import io
import os
import sys
from functools import partial

from PIL import Image
from playwright.sync_api import Locator, Page

from docs.walks import WALKS, follow
from docs.write_guide import DOCS, write_guides
from explorer.locales import LANGUAGES
from tests.browser.driver import chromium, serving, settle

WINDOW = {"width": 1366, "height": 960}
README_WINDOW = {"width": 1366, "height": 660}
MARGIN = 12
COLOURS = 128  # a palette makes a file about a third of the size


def screenshot(page: Page) -> Image.Image:
    page.mouse.move(0, 0)
    page.evaluate("document.activeElement.blur()")
    page.wait_for_timeout(700)  # for transitions and figures
    return Image.open(io.BytesIO(page.screenshot())).convert("RGB")


def save(picture: Image.Image, name: str) -> None:
    small = picture.quantize(COLOURS, Image.Quantize.FASTOCTREE, dither=Image.Dither.NONE)
    small.save(DOCS / "pictures" / f"{name}.png", optimize=True)


def save_part(name: str, part: Locator) -> None:
    window = screenshot(part.page)
    box = part.bounding_box()
    left, top = max(box["x"] - MARGIN, 0), max(box["y"] - MARGIN, 0)
    right = min(box["x"] + box["width"] + MARGIN, window.width)
    bottom = min(box["y"] + box["height"] + MARGIN, window.height)
    save(window.crop((left, top, right, bottom)), name)


def main() -> None:
    os.environ["FC_LANG"] = "zh-cn"  # or Linux may mix several Chinese fonts in one line
    write_guides()
    with serving() as (address, _process), chromium() as browser:
        for code in LANGUAGES:
            with browser.new_page(viewport=README_WINDOW, locale=code) as page:
                page.goto(address)
                settle(page)
                save(screenshot(page), f"first-page.{code}")
            for key in sys.argv[1:] or WALKS:
                with browser.new_context(viewport=WINDOW, locale=code) as context:
                    page = context.new_page()
                    page.goto(address)
                    follow(page, key, code, partial(save_part, f"{key}.{code}"))


if __name__ == "__main__":
    main()
