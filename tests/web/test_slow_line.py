"""Forms and notices in Chromium, on a line where each answer takes its time."""

import re

from playwright.sync_api import expect

from tests.services.player import PASSWORD, start_game
from tests.web.test_browser import PHONE, new_tab, press, sign_in  # noqa: F401


def slow_down(page, milliseconds=700):
    line = {"offline": False, "downloadThroughput": -1, "uploadThroughput": -1}
    session = page.context.new_cdp_session(page)
    session.send("Network.enable")
    session.send("Network.emulateNetworkConditions", line | {"latency": milliseconds})


def tap_twice(page, name):
    """Returns the buttons that looked busy in between, and how many requests were sent.

    A timer in the page makes the taps, since Playwright would wait for the first one's answer.
    """
    posts = []
    page.on("request", lambda request: request.method == "POST" and posts.append(request))
    with page.expect_event("load"):
        busy = page.get_by_role("button", name=name).evaluate(
            """button => {
                button.click();
                setTimeout(() => button.click(), 200);
                return document.querySelectorAll(".sending").length;
            }"""
        )
    return busy, sum(post.redirected_from is None for post in posts)


def finger_on(page, element):
    """Taps where the element is now. Each tap carries its own time, so an answer may take long."""
    element.scroll_into_view_if_needed()
    box = element.bounding_box()
    session, now = page.context.new_cdp_session(page), page.evaluate("Date.now() / 1000")

    def tap(seconds):
        at = {"x": box["x"] + 20, "y": box["y"] + 20, "timestamp": now + seconds}
        for kind in ("mousePressed", "mouseReleased"):
            press_ = {"type": kind, "button": "left", "clickCount": 1}
            session.send("Input.dispatchMouseEvent", at | press_)

    return tap


def test_two_taps_without_the_script_save_the_password(new_tab, server):  # noqa: F811
    page = new_tab(**PHONE)
    page.route("**/take6.js", lambda route: route.abort())
    sign_in(page, server.player(), "/settings")
    page.locator("details:has([name=new_password]) summary").click()
    page.locator("[name=current_password]").fill(PASSWORD)
    page.locator("[name=new_password]").fill("a quite different phrase")
    slow_down(page)
    assert tap_twice(page, re.compile("Save.*password")) == (0, 2)
    notice = page.locator("#notices .notice")
    expect(notice).to_contain_text("Your password was changed")
    notice.locator(".dismiss").click()
    expect(notice).to_be_hidden()


def test_leaving_is_sent_once_and_no_refresh_gets_in_its_way(new_tab, server):  # noqa: F811
    host, guest, page = server.player(), server.player(), new_tab(**PHONE)
    game = start_game([host, guest], seats=3)
    sign_in(page, guest, f"/games/{game}")
    slow_down(page)
    assert tap_twice(page, "Leave this game") == (1, 1)
    expect(page.locator("#notices")).to_contain_text("You have left the game.")


def test_a_second_tap_does_not_hit_what_a_quick_answer_put_in_its_place(new_tab, server):  # noqa: F811
    ana, ben, page = server.player(), server.player(), new_tab(**PHONE)
    game = start_game([ana, ben])
    sign_in(page, ana, f"/games/{game}")
    page.locator(".pick").last.check()
    tap = finger_on(page, page.locator("#submit"))
    tap(0)
    expect(page.get_by_role("button", name="Take it back")).to_be_visible()
    expect(page.locator(".sending")).to_have_count(0)
    tap(0.2)
    expect(page.locator(".sending")).to_have_count(0)
    assert ana.view(game)["you"]["move"]
    tap(1)
    expect(page.get_by_role("button", name="Play this card")).to_be_visible()
    assert not ana.view(game)["you"]["move"]


def test_a_second_tap_on_a_notices_cross_does_not_sign_out(new_tab, server):  # noqa: F811
    page = new_tab(**PHONE)
    sign_in(page, server.player(), "/settings")
    press(page, "Save profile")
    notice = page.locator("#notices .notice")
    tap = finger_on(page, notice.locator(".dismiss"))
    tap(0)
    expect(notice).to_be_hidden()
    tap(0.2)
    page.wait_for_timeout(500)
    expect(page.get_by_role("heading", level=1)).to_have_text("Settings")
    tap(1)
    expect(page.get_by_role("link", name="Sign in")).to_be_visible()


def test_a_second_tap_on_not_now_does_not_hit_what_slides_up(new_tab, server):  # noqa: F811
    ana, page = server.player(), new_tab(**PHONE)
    sign_in(page, ana, f"/games/{start_game([ana], seats=2)}")
    page.evaluate("window.taps = 0; document.addEventListener('click', () => taps++)")
    offer = page.get_by_role("button", name="Not now")
    tap = finger_on(page, offer)
    tap(0)
    expect(offer).to_be_hidden()
    tap(0.2)
    assert page.evaluate("taps") == 1


def test_a_notice_goes_with_its_turn_and_the_result_comes_into_view(new_tab, server):  # noqa: F811
    ana, ben, page = server.player(), server.player(), new_tab(**PHONE)
    game = start_game([ana, ben], ask_rows=False)
    page.clock.install()
    sign_in(page, ana, f"/games/{game}")
    page.get_by_text("Plan ahead").click()
    press(page, "Save the plan")
    expect(page.locator("#notices")).to_contain_text("Your plan is cleared.")
    page.clock.fast_forward(7000)
    expect(page.locator("#notices .notice")).to_be_visible()

    # A notice that is too new to go with its turn waits for the next, so that nothing slides.
    page.get_by_text("Your seat", exact=True).click()
    press(page, "Save the settings")
    expect(page.locator("#notices")).to_contain_text("Your settings")
    for player in (ben, ana):
        player.call("PUT", f"/games/{game}/moves/1", {"option": 1})
    expect(page.locator("#move-2")).to_be_visible()
    page.evaluate("scrollTo(0, 90)")
    before = page.locator("#submit").bounding_box()
    page.clock.fast_forward(7000)
    expect(page.locator("#notices .notice")).to_be_visible()
    assert page.locator("#submit").bounding_box() == before
    for player in (ben, ana):
        player.call("PUT", f"/games/{game}/moves/2", {"option": 1})
    expect(page.locator("#move-3")).to_be_visible()
    expect(page.locator("#notices .notice")).to_have_count(0)

    press(page, "Turn autopilot on")
    expect(page.locator("#return")).to_be_in_viewport(ratio=1)
    page.evaluate("scrollTo(0, document.body.scrollHeight)")
    for player in (ben, ana):
        player.call("POST", f"/games/{game}/resignation")
    expect(page.locator("#results #prompt")).to_be_in_viewport(ratio=1)
    expect(page.locator("#notices .notice")).to_have_count(0)
