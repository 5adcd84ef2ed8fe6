"""The pages in Chromium, on a real server."""

import re
from contextlib import ExitStack

import pytest
from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect

from tests.services.player import PASSWORD, play, start_game
from tests.web.accounts.test_browser import mailed_link

PHONE = {"viewport": {"width": 390, "height": 800}}
DESKTOP = {"viewport": {"width": 1280, "height": 800}}
NAME = "<script>alert(1)</script>"

expect.set_options(timeout=30_000)


@pytest.fixture
def new_tab(browser, server):
    """Each is a browser of its own, in which a script error or a blocked resource is a failure."""
    faults = []

    def open_(**options):
        context = browser.new_context(base_url=server.url, reduced_motion="reduce", **options)
        page = contexts.enter_context(context).new_page()
        page.on("pageerror", faults.append)
        page.on("dialog", faults.append)
        page.on("console", lambda line: "Content Security" in line.text and faults.append(line))
        return page

    with ExitStack() as contexts:
        yield open_
    assert faults == []


def press(page, name):
    page.get_by_role("button", name=name).click()


def sign_up(page, name):
    page.get_by_label("Name").fill(name)
    page.get_by_label("Mail address").fill(f"{name}@example.org")
    page.get_by_label("Password").fill(PASSWORD)
    page.keyboard.press("Enter")


def sign_in(page, player, path):
    page.goto(path)
    page.locator("[name=login]").fill(player.name)
    page.locator("[name=password]").fill(PASSWORD)
    page.keyboard.press("Enter")
    page.wait_for_url(path)


def check(page):
    """Nothing for axe-core to report, light or dark, and nothing wider than the screen."""
    page.evaluate("document.querySelectorAll('details:not(#earlier)').forEach(d => d.open = true)")
    assert page.evaluate("document.documentElement.scrollWidth <= innerWidth"), page.url
    page.emulate_media(color_scheme="light")
    assert Axe().run(page).response["violations"] == [], page.url
    page.emulate_media(color_scheme="dark")
    colours = {"runOnly": ["color-contrast", "link-in-text-block"], "resultTypes": ["violations"]}
    assert page.evaluate("async o => (await axe.run(o)).violations", colours) == [], page.url


def step_of(page):
    """None once the game is over."""
    return page.evaluate("document.getElementById('table')?.dataset.step")


def test_two_browsers_sign_up_and_finish_a_game_live(new_tab):
    ana, ben = new_tab(**DESKTOP), new_tab(**PHONE)
    ana.goto("/")
    check(ana)
    ana.get_by_role("link", name="Create an account").click()
    sign_up(ana, "live-ana")
    ana.get_by_role("link", name="New game").click()
    ana.get_by_label("Name of the game").fill(NAME)
    ana.get_by_label("Other people").select_option("1")
    check(ana)
    ana.get_by_label("Fixed number of rounds").fill("1")
    press(ana, "Create the game")
    link = ana.get_by_label("Anyone with this link").input_value()
    check(ana)

    ben.goto(link)
    check(ben)
    ben.get_by_role("link", name="Sign up to join").click()
    sign_up(ben, "live-ben")
    press(ben, "Join as live-ben")
    for page in (ana, ben):
        expect(page.get_by_role("heading", name="Your turn: play a card")).to_be_visible()
        expect(page.get_by_role("heading", name=NAME)).to_be_visible()
        page.evaluate("window.wasNeverReloaded = true")

    # A half-made choice, and the focus, outlast the other player's move.
    ben.locator(".pick").last.check()
    expect(ben.locator("#outlook-10")).to_be_visible()
    expect(ben.locator("#outlook-9")).to_be_hidden()
    ana.locator(".pick").first.focus()
    ana.keyboard.press("Space")
    ana.keyboard.press("Enter")
    expect(ana.get_by_role("heading", name="Waiting for live-ben")).to_be_visible()
    expect(ben.locator(".players li").first).to_contain_text("ready")
    expect(ben.locator(".pick").last).to_be_checked()
    expect(ben.locator(".pick").last).to_be_focused()
    check(ben)

    while step := step_of(ana):
        for page in (ana, ben):
            if step_of(page) == step and page.locator(".prompt.mine").count():
                page.locator(".pick").last.check()
                page.locator("#submit .primary").click()
        for page in (ana, ben):
            expect(page.locator(f"#table[data-step='{step}']")).to_have_count(0)
    for page in (ana, ben):
        expect(page.locator(".verdict")).to_contain_text(re.compile("won|share the win"))
        assert page.evaluate("window.wasNeverReloaded")
    check(ben)

    ana.get_by_role("link", name="Watch the replay").click()
    ana.wait_for_load_state()
    ana.keyboard.press("ArrowRight")
    expect(ana.locator(".caption")).to_contain_text("Turn 1:")
    check(ana)


def test_bots_are_played_with_scripts_off(new_tab):
    page = new_tab(java_script_enabled=False, **PHONE)
    page.goto("/sign-up")
    sign_up(page, "no-scripts")
    press(page, "Play against bots")
    # The page reloads itself until the bots have moved.
    page.locator(".pick").last.check()
    expect(page.locator("#outlook-10")).to_be_visible()
    press(page, "Play this card")
    expect(page.get_by_text(re.compile(r"Turn 1: .*no-scripts")).last).to_be_visible()


def test_the_other_pages_are_accessible_and_a_plan_is_tapped_in(new_tab, server):
    me, other = server.player("w" * 40), server.player()
    key = mailed_link(server, me.email, "verify-email").rpartition("/")[2]
    me.call("POST", "/email-verifications", {"key": key})
    page, name = new_tab(**PHONE), "W" * 80
    waiting = me.call("POST", "/games", {"seats": 3, "name": name, "visibility": "public"})["id"]
    me.call("POST", f"/games/{waiting}/invitations", {"email": "accessible@example.org"})
    draft = start_game([me, other], name=name, rules={"preset": "logic"})
    special = start_game([me, other], rules={"preset": "anniversary"})
    me.call("PATCH", f"/games/{special}/seats/me", {"ask_specials": "always"})
    play([me, other], special, lambda v: v["phase"] == "choose_special" and v["you"]["options"])

    invitation = mailed_link(server, "accessible@example.org", "invitations")
    for path in ("/how-to-play", invitation, mailed_link(server, me.email, "m")):
        page.goto(path)
        check(page)
    sign_in(page, me, "/lobby")
    for path in ("/", f"/games/{draft}", f"/games/{special}"):
        check(page)
        page.goto(path)
    check(page)

    plan = page.locator("[data-plan]")
    cards = [int(plan.nth(index).get_attribute("data-plan")) for index in (2, 0)]
    for index in (2, 1, 0, 1):
        plan.nth(index).click()
    press(page, "Save the plan")
    expect(page.get_by_text("Your plan is saved.")).to_be_visible()
    assert me.view(special)["you"]["queue"] == cards


def test_forms_left_open_across_a_sign_in_keep_what_was_typed(new_tab, server):
    ana, ben = server.player(), server.player()
    game = f"/games/{start_game([ana, ben])}"
    table = new_tab(**PHONE)
    sign_in(table, ana, game)
    # A refresh would bring the new token along.
    table.route(f"**{game}*", lambda it: it.fallback() if it.request.post_data else it.abort())
    clubs, other = table.context.new_page(), table.context.new_page()
    clubs.goto("/clubs")
    table.context.clear_cookies(name="sessionid")
    sign_in(other, ana, "/settings")

    clubs.locator("[name=name]").fill("Left open")
    clubs.keyboard.press("Enter")
    expect(clubs.locator("#problem")).to_contain_text(f"signed in as {ana.name}")
    check(clubs)
    press(clubs, "Send it again")
    expect(clubs.get_by_role("heading", name="Left open")).to_be_visible()

    message = table.locator("#say [name=text]")
    message.fill("Still here")
    message.press("Enter")
    expect(table.get_by_role("alert")).to_contain_text("you can send it again")
    message.press("Enter")
    expect(table.locator("#unsay")).to_contain_text("Still here")
