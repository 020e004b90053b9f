"""Pictures that are saved for a slide, and one view in another site's frame."""

import io
from pathlib import Path
from xml.etree import ElementTree

import numpy as np
import pytest
from PIL import Image, ImageColor
from playwright.sync_api import expect

from explorer.figures.palette import COLOURS
from explorer.lesson import Lesson
from explorer.lesson.boundaries import BoundarySettings
from explorer.lesson.pages import PAGES
from explorer.storage import lessons
from tests.browser.driver import settle
from tests.browser.test_projector import assert_whole, first_feature

FRAME = {"width": 800, "height": 600}
STORED = "JSON.stringify([localStorage, sessionStorage].map((kept) => Object.entries(kept).sort()))"


def saved(page, choose):
    with page.expect_download() as download:
        choose()
    return Path(download.value.path()).read_bytes()


def words_in(svg):
    texts = ElementTree.fromstring(svg).iter("{http://www.w3.org/2000/svg}text")
    return {"".join(text.itertext()).strip() for text in texts}


def pixels_of(png):
    return np.asarray(Image.open(io.BytesIO(png)).convert("RGBA"), int)


def count_near(pixels, colour, within):
    return (abs(pixels[..., :3] - ImageColor.getrgb(colour)).max(axis=2) <= within).sum()


@pytest.mark.parametrize(("theme", "ink"), [("light", "black"), ("dark", "white")])
def test_the_plane_is_saved_by_pointer_with_its_legend_in_chinese(visit, theme, ink):
    page = visit("/boundaries?lang=zh", color_scheme=theme)
    expect(page.locator(".plot .main-svg").first).to_be_visible()
    saver = page.locator(".saver")
    expect(saver).to_have_css("opacity", "0")
    page.locator(".surface").hover()
    svg = saved(page, saver.get_by_role("button", name="保存为 SVG").click)
    assert words_in(svg) >= {"x₁", "x₂", "y=0", "y=1", "朴素贝叶斯", "GDA"}
    assert not any(part in svg for part in (b"foreignObject", b"var(", b"class=", b"color("))

    pixels = pixels_of(saved(page, saver.get_by_role("button", name="保存为 PNG").click))
    assert pixels.shape[0] == 1440
    assert pixels[..., 3].min() == 255  # it brings its own background
    for colour in (ink, *COLOURS[:2]):
        assert 2_000 < count_near(pixels, colour, within=70) < 200_000


def test_the_network_is_saved_by_keyboard_as_it_now_stands(visit):
    page = visit("/network?lang=en")
    invitation = page.get_by_role("button", name="Observe Alarm = yes")
    invitation.press("Enter")
    expect(page.locator(".net")).to_contain_text("90.0%")  # p(John calls | Alarm), from the book
    settle(page)
    page.locator(".panel select").last.focus()
    page.keyboard.press("Tab")
    expect(page.locator(".saver")).to_have_css("opacity", "1")
    svg = saved(page, lambda: page.keyboard.press("Enter"))
    assert words_in(svg) >= {"Burglary", "John calls", "90.0%", "70.0%", "✓"}


def test_curves_are_saved_by_finger_and_users_text_stays_text(visit):
    page = visit("/?lang=en", has_touch=True)
    page.get_by_label("Column name 2").fill("<b>&")
    page.keyboard.press("Enter")
    expect(page.locator(".card caption", has_text="<b>&")).to_be_visible()
    page.get_by_role("link", name="Priors").tap()
    expect(page.locator(".saver")).to_have_count(2)
    page.locator(".belief").first.tap()
    svg = saved(page, page.locator(".saver.shown button").first.tap)
    assert words_in(svg) >= {"p(<b>&=2 | y=0)", "2/5 → 3/8", "plain count"}


def test_a_tap_on_a_cell_of_a_picture_shows_its_sum_and_no_buttons_over_it(visit):
    phone = {"viewport": {"width": 390, "height": 844}, "has_touch": True, "is_mobile": True}
    page = visit("/?lang=en&tour=14", **phone)
    expect(page.locator(".saver")).to_have_count(1)
    page.locator(".trellis [data-action]").first.tap()
    expect(page.get_by_text("α₁(rain)").first).to_be_visible()
    expect(page.locator(".saver.shown")).to_have_count(0)
    page.locator(".trellis").get_by_text("umbrella").first.tap()
    expect(page.locator(".saver.shown")).to_have_count(1)


def test_a_trellis_that_scrolls_on_a_phone_is_saved_whole(visit):
    page = visit("/?lang=en&tour=14", viewport={"width": 390, "height": 844})
    trellis = page.locator(".trellis")
    box = trellis.bounding_box()
    assert box["width"] > 390
    button = page.locator(".bx:has(.trellis) + .saver").get_by_role("button", name="Save as SVG")
    svg = saved(page, lambda: button.press("Enter"))
    # The first column is 0.5 × 0.9 and 0.5 × 0.2.
    assert words_in(svg) >= {"rain", "0.45", "0.1", "o₅"}
    assert float(ElementTree.fromstring(svg).get("viewBox").split()[2]) > box["width"]


def test_the_surfaces_are_in_their_picture(visit):
    lesson = Lesson.opening().changed(BoundarySettings, {"view": "surfaces"})
    page = visit(f"/boundaries?lang=en&s={lessons.to_link(lesson)}")
    page.locator(".plot canvas").first.hover(force=True)
    pixels = pixels_of(saved(page, page.get_by_role("button", name="Save as PNG").click))
    assert count_near(pixels, "white", within=20) < 0.95 * pixels[..., 0].size


@pytest.mark.parametrize("route", PAGES)
def test_every_page_is_whole_and_alone_in_its_frame(window, address, route):
    with window.new_page() as page:
        page.set_viewport_size(FRAME)
        page.goto(f"{address}/{route}?lang=en&alone=1")
        page.wait_for_selector(".bx > :visible")
        assert_whole(page, least_type=12)
        expect(page.get_by_role("link", name="Boundaries")).to_have_count(0)
        expect(page.get_by_test_id("stSidebar")).to_be_hidden()
        expect(page.locator(".st-key-rescue")).to_have_count(0)


def test_the_shared_frame_shows_the_view_and_leaves_the_viewers_work_alone(visit):
    page = visit("/?lang=en", viewport={"width": 1366, "height": 768})
    product = page.locator(".product").first
    page.get_by_label("Delete this row").nth(9).click()
    expect(product).to_contain_text("5/9 × 2/5 × 3/5")
    settle(page)
    page.get_by_role("button", name="Share").click()
    code = page.get_by_label("The frame's HTML").input_value()
    page.keyboard.press("Escape")
    page.get_by_label("Delete this row").nth(8).click()
    expect(product).to_contain_text("5/8 × 2/5 × 3/5")
    settle(page)
    stored = page.evaluate(STORED)

    # In this very tab and origin, the frame shares all of the viewer's storage.
    page.evaluate("(code) => document.body.insertAdjacentHTML('beforeend', code)", code)
    page.locator("body > iframe").evaluate("(frame) => frame.style.position = 'fixed'")
    framed = page.frame_locator("body > iframe")
    expect(framed.locator(".product").first).to_contain_text("5/9 × 2/5 × 3/5")
    expect(framed.get_by_role("link", name="Boundaries")).to_have_count(0)
    first_feature(framed, 1).fill("2")
    page.keyboard.press("Enter")
    expect(framed.locator(".product").first).to_contain_text("5/9 × 3/5 × 3/5")
    assert page.evaluate(STORED) == stored
    page.reload()
    expect(product).to_contain_text("5/8 × 2/5 × 3/5")


def test_streamlits_own_parameter_still_frames_the_whole_app(visit):
    page = visit("/?embed=true&lang=en")
    expect(page.get_by_role("link", name="Boundaries")).to_be_visible()
    expect(page.get_by_role("button", name="Share")).to_be_visible()
