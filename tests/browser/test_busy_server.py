"""A server that answers each request long after the browser has sent the next."""

from playwright.sync_api import expect

from tests.browser.driver import settle

# While `held` is a list, requests wait in it.
HOLDING = """
WebSocket = class extends WebSocket {
  send(data) {
    const copy = data.slice();
    const deliver = () => super.send(copy);
    window.held ? held.push(deliver) : deliver();
  }
}
"""


def test_late_requests_from_a_slider_do_not_kill_the_page(visit):
    """A request lists what the browser has cached, and the browser drops that three runs later."""
    page = visit("/priors?lang=en")
    page.add_init_script(HOLDING)
    page.reload()
    settle(page)
    slider = page.get_by_role("slider", name="Smoothing α")
    main = page.get_by_test_id("stMain")
    first = main.inner_text()
    page.evaluate("window.held = []")
    keys = ["ArrowRight"] * 3 + ["ArrowLeft"] * 3
    for count, key in enumerate(keys, 1):
        slider.press(key)
        page.wait_for_function("(count) => held.length >= count", arg=count)
    for request in page.evaluate_handle("held.splice(0)").get_properties().values():
        page.evaluate("(deliver) => { window.held = null; deliver() }", request)
        page.wait_for_timeout(300)
        expect(page.get_by_text("Cached ForwardMsg MISS")).to_have_count(0)
        settle(page)
    slider.press("ArrowRight")
    expect(main).not_to_have_text(first, use_inner_text=True)
    expect(page.get_by_role("dialog")).to_have_count(0)
