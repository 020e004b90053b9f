"""One user's work never reaches another, by cache, global or download."""

from playwright.sync_api import expect

from explorer.lesson.pages import PAGES
from tests.browser.driver import cell, dialog, downloaded, settle, upload


def table(word):
    """Two of these have the same name, shape, columns and size, so a careless key would match."""
    rows = [f"{word}{i % 2},{i}.5,{i * i % 7}.5,{word}{'pq'[i // 4]}" for i in range(8)]
    return "\n".join(["sky,a,b,y", *rows]) + "\n"


def test_two_uploads_stay_apart(visit):
    users, received = {"amber": visit(locale="en"), "birch": visit(locale="en")}, {}
    for word, page in users.items():
        received[word] = frames = []
        page.on("websocket", lambda ws, f=frames: ws.on("framereceived", lambda x: f.append(x)))
        page.reload()
        upload(page, table(word))
        expect(cell(page, "sky", 1)).to_have_value(f"{word}0")
    for word, page in users.items():
        assert downloaded(page, "Save CSV").splitlines() == table(word).splitlines()
    for route, part in [
        ("independence", "network"),
        ("priors", "spread"),
        ("evaluate", "confusion"),
    ]:
        for word, page in users.items():
            page.get_by_role("link", name=PAGES[route].title).click()
            expect(page.locator(f".st-key-{part}")).to_contain_text(f"{word}p")
    for (word, page), other in zip(users.items(), reversed(users), strict=True):
        dialog(page, "save-and-export")
        everything = b"".join(received[word]) + downloaded(page, "Save as a lesson file").encode()
        assert word.encode() in everything and other.encode() not in everything


def test_an_edit_to_a_sample_and_a_gesture_stay_with_their_user(visit):
    one, other = visit(), visit("/boundaries?lang=zh")
    cell(one, "Feature 1", 1).fill("2")
    one.keyboard.press("Enter")
    expect(one.locator(".product").first).to_contain_text("5/10 × 3/5 × 3/5")
    other.get_by_role("slider").first.press("Home")
    expect(other.locator(".sliders b").first).to_have_text("-0.99")
    one.get_by_role("link", name="Boundaries").click()
    expect(one.locator(".sliders b").first).to_have_text("0.8")
    settle(other)
    other.get_by_role("link", name="朴素贝叶斯").click()
    expect(other.locator(".product").first).to_contain_text("5/10 × 2/5 × 3/5")
