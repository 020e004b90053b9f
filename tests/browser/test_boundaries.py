import time

import numpy as np
import pytest
from playwright.sync_api import expect
from sklearn.discriminant_analysis import LinearDiscriminantAnalysis

from tests.browser.driver import pick, settle, upload

SHAPES = "document.querySelector('.plot').layout.shapes"


@pytest.fixture
def page(visit):
    page = visit("/boundaries")
    page.wait_for_selector(".handle")
    return page


def section(page, name):
    page.get_by_role("radio", name=name, exact=True).click()
    settle(page)


def pixels(page, x, y):
    """From the frame alone, which spans −5 to 5 and −3.75 to 3.75."""
    box = page.locator(".surface").bounding_box()
    assert box["width"] / box["height"] == pytest.approx(4 / 3, abs=0.01)  # equal axes
    return box["x"] + (x + 5) / 10 * box["width"], box["y"] + (3.75 - y) / 7.5 * box["height"]


def outlines(page, name):
    paths = page.evaluate(f"{SHAPES}.filter((shape) => shape.name === '{name}').map((s) => s.path)")
    parts = "".join(paths).replace("Z", "").split("M")[1:]
    return [np.array([corner.split(",") for corner in part.split("L")], float) for part in parts]


def points(page, k):
    return np.array([marker.mean(axis=0) for marker in outlines(page, f"class {k}")])


def until(page, holds):
    deadline = time.monotonic() + 20
    while not holds():
        assert time.monotonic() < deadline
        page.wait_for_timeout(50)


def moves_to(page, k, middle):
    until(page, lambda: np.median(points(page, k), axis=0) == pytest.approx(middle, abs=0.05))


def gda(page):
    x = [points(page, 0), points(page, 1)]
    y = np.repeat([0, 1], [len(part) for part in x])
    return LinearDiscriminantAnalysis(solver="lsqr").fit(np.vstack(x), y)


def assert_the_line_is_gdas(page):
    assert abs(gda(page).decision_function(np.vstack(outlines(page, "gda")))).max() < 0.05


def test_it_opens_on_two_models_that_differ_plainly(page):
    naive, full = (float(t[:-1]) for t in page.locator(".figures td b").all_inner_texts())
    assert (naive, full) == pytest.approx((15.9, 4.8), abs=0.5)
    assert_the_line_is_gdas(page)
    expect(page.locator(".why")).to_be_in_viewport(ratio=1)


def test_the_first_screen_offers_three_classes_and_the_other_views(page):
    page.set_viewport_size({"width": 1366, "height": 768})
    classes = page.get_by_role("slider", name="Number of classes")
    for name in ("Side by side", "3-D surfaces", "Probe", "Erase"):
        expect(page.get_by_role("radio", name=name, exact=True)).to_be_in_viewport(ratio=1)
    expect(classes).to_be_in_viewport(ratio=1)
    classes.press("ArrowRight")
    until(page, lambda: len(points(page, 2)) == 100)


def test_the_decision_is_in_sight_with_a_probe_and_losses(page):
    page.set_viewport_size({"width": 1366, "height": 768})
    section(page, "Losses")
    page.get_by_label("Loss of “0” if the class is 1").fill("5")
    expect(page.get_by_text("Mean loss on")).to_be_visible()
    page.mouse.click(*pixels(page, 0.4, 1))
    for name in ("Losses", "Probe"):
        section(page, name)
        expect(page.locator(".probe-answers")).to_contain_text("The decision is")
        expect(page.locator(".probe-answers")).to_be_in_viewport(ratio=1)


def test_on_a_phone_the_picture_stays_while_a_slider_moves(page):
    page.set_viewport_size({"width": 390, "height": 700})
    slider = page.get_by_role("slider", name="Number of points")
    slider.evaluate("(slider) => slider.scrollIntoView({block: 'end'})")
    expect(slider).to_be_in_viewport()
    expect(page.locator(".surface")).to_be_in_viewport(ratio=1)


def test_the_probe(page):
    page.mouse.click(*pixels(page, 0.4, 1))
    expect(page.locator(".working[data-model=nb] .product").first).to_contain_text("150/300 ×")
    at = np.vstack(outlines(page, "probe")).mean(axis=0)
    assert at == pytest.approx([0.4, 1], abs=0.03)
    shown = page.locator(".working[data-model=gda] .percent").first.inner_text()
    assert float(shown[:-1]) == pytest.approx(100 * gda(page).predict_proba([at])[0, 0], abs=0.3)


def test_the_boundary_follows_a_drag_before_it_ends(page):
    before = np.median(points(page, 0), axis=0)
    page.mouse.move(*pixels(page, -1, 0))
    page.mouse.down()
    page.mouse.move(*pixels(page, -2, 0.5), steps=8)
    moves_to(page, 0, before + np.array([-1, 0.5]))
    page.mouse.up()
    assert_the_line_is_gdas(page)


def test_a_finger_and_the_keyboard_move_a_class_too(page):
    before, touch = np.median(points(page, 1), axis=0), page.context.new_cdp_session(page)
    for kind, at in [("Start", (1, 0)), ("Move", (1.5, -1)), ("Move", (2, -2))]:
        place = dict(zip("xy", pixels(page, *at), strict=True))
        touch.send("Input.dispatchTouchEvent", {"type": f"touch{kind}", "touchPoints": [place]})
    touch.send("Input.dispatchTouchEvent", {"type": "touchEnd", "touchPoints": []})
    moves_to(page, 1, before + np.array([1, -2]))
    for _ in range(5):
        page.get_by_label("Move class 1").press("ArrowLeft")
    moves_to(page, 1, before + np.array([0.5, -2]))


def test_a_point_is_added_moved_and_erased(page):
    def tool(name):
        page.get_by_role("radio", name=name, exact=True).click()
        expect(page.locator(".plane")).to_have_attribute("data-tool", name.lower())

    before = points(page, 0)
    tool("Add")
    page.mouse.click(*pixels(page, 4, -3))
    until(page, lambda: len(points(page, 0)) == 151)
    assert points(page, 0)[-1] == pytest.approx([4, -3], abs=0.03)
    assert_the_line_is_gdas(page)
    tool("Move")
    page.mouse.move(*pixels(page, 4, -3))
    page.mouse.down()
    page.mouse.move(*pixels(page, -4, 2), steps=5)
    page.mouse.up()
    until(page, lambda: points(page, 0)[150] == pytest.approx([-4, 2], abs=0.03))
    tool("Erase")
    page.locator(".surface").press("Enter")  # the cursor is where the point was dropped
    until(page, lambda: len(points(page, 0)) == 150)
    assert points(page, 0) == pytest.approx(before)


def test_zoom_holds_while_a_control_moves(page):
    page.get_by_label("Zoom in").click()
    zoomed = "document.querySelector('.plot').layout.xaxis.range[1] < 3.4"
    page.wait_for_function(zoomed)
    before = points(page, 0).tolist()
    page.get_by_role("slider", name="Correlation").press("Home")
    until(page, lambda: points(page, 0).tolist() != before)
    assert page.evaluate(zoomed)


def test_own_data_and_sending_points_to_the_first_page(page):
    section(page, "Classes")
    page.get_by_role("button", name="Send to the first page").click()
    expect(page.locator(".product").first).to_contain_text("150/300")
    page.get_by_role("link", name="Boundaries").click()
    page.wait_for_selector(".handle")
    upload(page, "len,wid,kind\n1.5,2,a\n2.5,1,a\n2,3.5,a\n5,6,b\n6.5,5,b\n7,7.5,b\n")
    expect(page.get_by_text("These models see only “len” and “wid”.")).to_be_visible()
    pick(page, "Table", "Play tennis")
    page.get_by_role("button", name="Try the iris sample").click()
    expect(page.get_by_text("These models see only “petal")).to_be_visible()
    settle(page)
    expect(page.get_by_role("combobox", name="Table")).to_have_value("Iris")


def test_a_typed_model_is_probed_mended_and_kept(page):
    page.get_by_text("Given μ and Σ").click()
    page.get_by_label("Σ₁₂ of class 1").fill("5")
    expect(page.get_by_label("Σ₂₁ of class 1")).to_have_value("5")
    expect(page.locator(".faults")).to_contain_text("not positive definite")
    page.get_by_label("Σ₂₁ of class 1").fill("0")
    until(page, lambda: outlines(page, "qda"))

    page.locator(".surface").click()  # the middle, which is beside the parabola's vertex
    expect(page.get_by_label("x₁", exact=True)).not_to_have_value("")
    page.get_by_label("x₁", exact=True).fill("3")
    page.get_by_label("x₂", exact=True).fill("6/3")
    # By hand, ln p(x, 1) − ln p(x, 2) is ln 2 there, so the posterior is 2/3.
    expect(page.locator(".verdict")).to_contain_text("class 1, with a posterior of 66.7%")
    settle(page)
    page.reload()
    expect(page.get_by_label("x₂", exact=True)).to_have_value("6/3")
