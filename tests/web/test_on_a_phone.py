"""The table on small screens, in Chromium."""

import random

import pytest
from playwright.sync_api import expect

from tests.services.player import play, start_game
from tests.web.test_browser import new_tab, sign_in  # noqa: F401

SCREENS = [(320, 560), (390, 720), (1280, 560)]

# Brings each card to the top and to the bottom of the screen, where floating things are, and names
# what a tap near one of its corners would hit instead of it.
COVERED = """() => {
  const found = new Set();
  const cards = [...document.querySelectorAll(".card")]
    .filter((card) => card.checkVisibility() && !card.closest(".ghost"))
    .map((card) => [card, card.getBoundingClientRect(), scrollY]);
  for (const edge of ["top", "bottom"]) {
    for (const [card, box, scrolled] of cards) {
      scrollTo(0, scrolled + box[edge] - (edge === "top" ? 20 : innerHeight - 20));
      const now = card.getBoundingClientRect();
      for (const x of [now.left + 4, now.right - 4]) {
        for (const y of [now.top + 4, now.bottom - 4]) {
          const hit = document.elementFromPoint(x, y);
          const control = hit?.closest("button, a, input, select, label, summary, .notice");
          // A card's own radio, and the label that makes its row tappable, stand for the card.
          const own = control?.closest(".hand > *, .row");
          if (control && !own?.contains(card)) found.add(control.outerHTML.slice(0, 60));
        }
      }
    }
  }
  return [...found];
}"""
# What is too small to read, broken inside a word, or in the way of something else.
UNREADABLE = """() => {
  const shown = (selector) => [...document.querySelectorAll(selector)].filter(
    (each) => each.checkVisibility());
  const meet = (one, other) => {
    const [a, b] = [one.getBoundingClientRect(), other.getBoundingClientRect()];
    return a.left < b.right && b.left < a.right && a.top < b.bottom - 1 && b.top < a.bottom - 1;
  };
  const lines = (element) => {
    const text = new Range();
    text.selectNodeContents(element);
    return text.getClientRects().length;
  };
  const statuses = shown(".players small, .unplaced, .blocked, .row-name small, .played .name");
  return [
    ...statuses.filter((each) => parseFloat(getComputedStyle(each).fontSize) < 12),
    ...shown(".unplaced, .card b").filter((each) => lines(each) > 1),
    ...shown(".card b").filter((each) => each.scrollWidth > each.clientWidth),
    ...shown(".players li, .played li").filter((each) => each.scrollWidth > each.clientWidth),
    ...shown(".players .name").filter((name) => meet(name, name.nextElementSibling)),
    ...shown(".row-name").filter((name) => shown(".ghost").some((ghost) => meet(name, ghost))),
  ].map((each) => each.outerHTML.slice(0, 80));
}"""
# Names the innermost things that make the page wider than the screen, be it by their box or text.
TOO_WIDE = """() => {
  const width = document.documentElement.scrollWidth;
  if (width <= innerWidth) return [];
  const out = [...document.querySelectorAll("body *")].filter((each) => {
    const { left, right } = each.getBoundingClientRect();
    const spill = getComputedStyle(each).overflowX === "visible" ? left + each.scrollWidth : 0;
    return Math.max(right, spill) + scrollX > innerWidth;
  });
  const innermost = out.filter((each) => !out.some((it) => it !== each && each.contains(it)));
  const styled = getComputedStyle(document.body).display === "flex" ? "with" : "without";
  return [
    `${width} px on a screen of ${innerWidth}, ${styled} the stylesheet`,
    ...innermost.map((each) => each.outerHTML.slice(0, 120)),
  ];
}"""


def asks(phase):
    return lambda view: view["phase"] == phase and view["you"]["options"]


@pytest.fixture(scope="module")
def tables(server):
    """A Spanish reader, whose words are the longer, and a game that waits in each phase."""
    me = server.player(language="es")
    # As wide as a name gets, yet new to the server that all tests share.
    widest = "".join(random.SystemRandom().choices("MW", k=40))
    others = [server.player(widest), server.player()]

    def game(phase, preset, until=None, **options):
        rules = {"preset": preset, "rounds": 9}
        game_id = start_game([me, *others], rules=rules, **options)
        me.call("PATCH", f"/games/{game_id}/seats/me", {"ask_specials": "always"})
        play([me, *others], game_id, until or asks(phase))
        return game_id

    def has_a_target(view):
        options = view["you"]["options"]
        return any("row" in option and "special" in option for option in options)

    return me, {
        "card": game("choose_card", "toma6", bots=["random"] * 7),
        "row": game("choose_row", "toma6", bots=["random"] * 3),
        "both ends": game("choose_card", "professional"),
        "draft": game("draft", "logic"),
        "dozen": game("choose_card", "anniversary"),
        "special": game("choose_special", "anniversary", has_a_target),
    }


def test_nothing_covers_a_card_and_all_can_be_read(new_tab, tables):  # noqa: F811
    me, games = tables
    page = new_tab()
    sign_in(page, me, "/lobby")
    for name, game_id in games.items():
        page.goto(f"/games/{game_id}")
        page.evaluate("""() => {
          document.querySelectorAll("#plan, .ways details").forEach((each) => (each.open = true));
          notices.innerHTML = '<p class="notice">A notice</p>';
          // The widest number, on cards of every size.
          for (const card of document.querySelectorAll(".card")) {
            card.ariaLabel = card.ariaLabel.replace(/\\d+/, "104");
            card.firstChild.textContent = "104";
          }
        }""")
        for width, height in SCREENS:
            page.set_viewport_size({"width": width, "height": height})
            # The lowest card may fit nowhere or go in front, and the highest most likely fits.
            for index in (0, -1):
                page.evaluate("at => [...document.querySelectorAll('.pick')].at(at).click()", index)
                assert page.evaluate(COVERED) == [], (name, width, height)
                assert page.evaluate(UNREADABLE) == [], (name, width, height)
                assert not (wide := page.evaluate(TOO_WIDE)), (name, height, "\n".join(wide))
    # The check can fail: a button that floats is found.
    page.goto(f"/games/{games['card']}")
    page.set_viewport_size({"width": 390, "height": 720})
    page.evaluate(
        "Object.assign(submit.style, {position: 'fixed', inset: '8px 0 auto', zIndex: 3})"
    )
    assert "<button" in page.evaluate(COVERED)[0]
    page.evaluate("document.querySelector('h1').style.minWidth = '400px'")
    assert "<h1" in "".join(page.evaluate(TOO_WIDE))


def test_each_way_to_use_a_special_has_its_own_preview_with_scripts_off(new_tab, tables):  # noqa: F811
    me, games = tables
    page = new_tab(java_script_enabled=False)
    sign_in(page, me, f"/games/{games['special']}")
    you = me.view(games["special"])["you"]
    assert page.locator(".pick").count() == len(you["options"])
    previews = page.locator(".preview")
    for index in (0, len(you["options"]) - 1):
        pick = page.locator(f".pick-{index % 12 + 1}.dozen-{index // 12 + 1}")
        pick.evaluate("(pick) => pick.click()")
        expect(previews.nth(index)).to_be_visible()
        expect(page.locator(".rows:visible")).to_have_count(1)


def test_a_phone_shows_what_to_tap_and_what_it_does_on_one_screen(new_tab, tables, server):  # noqa: F811
    me, games = tables
    page = new_tab(viewport={"width": 390, "height": 720})
    others = [server.player() for _each in range(3)]
    sign_in(page, me, "/lobby")
    for bots in ([], ["random"] * 4):
        game = start_game([me, *others], name="A long name " * 6, bots=bots, ask_rows=False)
        play([me, *others], game, lambda view: view["turn"] == 2)
        page.goto(f"/games/{game}")
        expect(page.locator("#submit .primary")).to_be_in_viewport(ratio=1)

    page.goto(f"/games/{games['special']}")
    page.evaluate("document.querySelectorAll('.ways details').forEach((d) => (d.open = true))")
    page.locator(".pick").last.check()
    page.locator("#submit").evaluate("(submit) => submit.scrollIntoView({block: 'end'})")
    expect(page.locator(".preview:visible")).to_be_in_viewport(ratio=1)


@pytest.mark.parametrize("ask_rows", [True, False])
def test_a_card_that_fits_nowhere_leaves_the_button_where_it_was(new_tab, server, ask_rows):  # noqa: F811
    me, other = server.player(), server.player()
    game = start_game([me, other], rules={"rounds": 9}, ask_rows=ask_rows)

    def has_a_low_card(view):
        lowest_end = min(row["cards"][-1] for row in view["rows"])
        return asks("choose_card")(view) and min(view["you"]["hand"]) < lowest_end

    play([me, other], game, has_a_low_card)
    page = new_tab(viewport={"width": 390, "height": 720})
    sign_in(page, me, f"/games/{game}")
    before = page.locator("#submit").bounding_box()
    page.locator(".pick.low").first.evaluate("(pick) => pick.click()")
    expect(page.locator(".if-low legend")).to_be_visible()
    assert page.locator("#submit").bounding_box() == before
    expect(page.locator("#submit .primary")).to_be_in_viewport(ratio=1)
    assert ("It is the cheapest" in page.locator(".forecast").inner_text()) == (not ask_rows)


def test_after_a_long_question_the_rows_are_back_on_screen(new_tab, server):  # noqa: F811
    me, other = server.player(), server.player()
    game = start_game([me, other], rules={"preset": "anniversary", "rounds": 9})
    me.call("PATCH", f"/games/{game}/seats/me", {"ask_specials": "always"})
    step = play([me, other], game, asks("choose_special"))["step"]
    page = new_tab(viewport={"width": 320, "height": 560})
    sign_in(page, me, f"/games/{game}")
    page.locator(".pick").last.check()
    page.locator("#submit").evaluate("(submit) => submit.scrollIntoView({block: 'center'})")
    page.locator("#submit .primary").click()
    expect(page.locator(f"#table:not([data-step='{step}'])")).to_be_attached()
    expect(page.locator(".rows:visible")).to_be_in_viewport(ratio=0.99)
    expect(page.locator("#prompt")).to_be_in_viewport()

    # Someone who is reading further down is left there.
    step = play([me, other], game, asks("choose_card"))["step"]
    expect(page.locator(f"#move-{step}")).to_be_attached()
    page.evaluate("scrollTo(0, document.body.scrollHeight)")
    play([me, other], game, lambda view: view["step"] > step)
    expect(page.locator(f"#table:not([data-step='{step}'])")).to_be_attached()
    expect(page.locator("#felt")).not_to_be_in_viewport()


def test_the_last_turn_tells_bots_of_one_level_apart(new_tab, server):  # noqa: F811
    me = server.player(language="es")
    game = start_game([me], bots=["normal"] * 3, ask_rows=False)
    play([me], game, lambda view: view["turn"] == 2)
    page = new_tab(viewport={"width": 390, "height": 720})
    sign_in(page, me, f"/games/{game}")
    expect(page.locator("#submit .primary")).to_be_in_viewport(ratio=1)
    is_cut = """(name) =>
      name.scrollWidth > name.clientWidth || name.scrollHeight > name.clientHeight + 2"""
    for width, height in SCREENS:
        page.set_viewport_size({"width": width, "height": height})
        bots = page.locator(".played .name", has_text="Bot normal").all()
        assert [bot.evaluate(is_cut) for bot in bots] == [False] * 3, width


@pytest.mark.parametrize("height", [720, 900])
def test_cards_that_wait_for_a_row_can_be_read_at_any_width(new_tab, tables, height):  # noqa: F811
    me, games = tables
    page = new_tab()
    sign_in(page, me, f"/games/{games['row']}")
    expect(page.locator(".crowded .unplaced").first).to_be_visible()
    # Debian's default font is a wide one.
    page.evaluate("document.body.style.fontFamily = 'DejaVu Sans'")
    for width in range(320, 640, 10):
        page.set_viewport_size({"width": width, "height": height})
        assert page.evaluate(UNREADABLE) == [], width
