"""Talk on a phone, in Chromium."""

from playwright.sync_api import expect

from tests.services.player import start_game
from tests.web.test_browser import check, new_tab, sign_in  # noqa: F401


def test_talk_is_live_and_disturbs_neither_typing_nor_cards(server, new_tab):  # noqa: F811
    ana, ben = server.player(), server.player()
    view = ben.call("POST", "/games", {"seats": 3})
    game = f"/games/{view['id']}"
    ana.call("POST", f"{game}/seats", {"invite_code": view["invite_code"]})
    page = new_tab(viewport={"width": 390, "height": 720})
    sign_in(page, ana, game)
    field, log = page.get_by_label("Your message"), page.get_by_role("log")
    field.press_sequentially("Good lu")
    ben.call("POST", f"{game}/messages", {"text": "<img src=x onerror=alert(1)>"})
    expect(log).to_contain_text("<img src=x")
    ben.call("POST", f"{game}/start")
    expect(page.locator("#table")).to_be_visible()
    page.keyboard.type("ck")
    expect(field).to_have_value("Good luck")
    # In one go, so that the next message is begun before the answer can come.
    field.evaluate("field => { field.form.requestSubmit(); field.value += ' And' }")
    expect(log).to_contain_text("Good luck")
    expect(field).to_have_value("And")
    expect(field).to_be_focused()

    page.evaluate("scrollTo(0, 0)")
    place = page.locator("#submit").bounding_box()
    for text in ("w" * 500, "word " * 99, "the last word"):
        last = ben.call("POST", f"{game}/messages", {"text": text})
    expect(log).to_contain_text("the last word")
    expect(page.locator("body")).to_have_attribute("data-talk", "unseen")
    assert page.locator("#submit").bounding_box() == place
    page.get_by_role("link", name="Talk").click()
    expect(page.get_by_text("the last word")).to_be_in_viewport()
    check(page)
    ben.call("DELETE", f"{game}/messages/{last['id']}")
    expect(log).not_to_contain_text("the last word")


def test_what_goes_wrong_is_said_beside_the_message(server, new_tab):  # noqa: F811
    ana, ben = server.player(), server.player()
    game = start_game([ana, ben])
    page = new_tab(viewport={"width": 320, "height": 560})
    sign_in(page, ana, f"/games/{game}")
    field, notice = page.get_by_label("Your message"), page.locator("#talk .notice")
    field.fill("w" * 501)
    field.press("Enter")
    expect(notice).to_contain_text("500")
    ben.call("POST", f"/games/{game}/messages", {"text": "An update leaves it there"})
    expect(page.get_by_role("log")).to_contain_text("An update")
    expect(notice).to_be_in_viewport()
    expect(field).to_be_in_viewport()

    page.evaluate("() => { window.fetch = () => Promise.reject(new TypeError()) }")
    field.fill("Hello")
    field.press("Enter")
    expect(notice).to_contain_text("The server did not answer")
    expect(field).to_be_in_viewport()
    expect(field).to_have_value("Hello")
