"""Hidden cards stay hidden, text stays text, and no input breaks a page."""

import pytest
from django.db import transaction
from django.utils.html import escape

from accounts.models import User
from games.actions import invitations
from games.models import Game, Hand, Play
from games.web.game import FORMS
from tests.games.helpers import move, open_game, play_until, start_game, view
from tests.web.tab import Form, Tab
from tests.web.test_mailed_links import mailed

HOSTILE = """<script>alert(1)</script>"'><x-evil> %(x)s {{7}}"""
PLAYER = "<x-evil onclick='a'>\"%s"


def as_if_others_held_other_cards(game_id, viewer, show):
    with transaction.atomic():
        for hand in Hand.objects.exclude(seat__user=viewer):
            hand.cards = [card % 104 + 1 for card in hand.cards]
            hand.specials, hand.queue = ["plus"] * len(hand.specials), hand.cards[:2]
            hand.save()
        Play.objects.exclude(seat__user=viewer).update(move={"card": 55, "row": 1})
        Game.objects.filter(pk=game_id).update(secret="f" * 64)
        shown = show()
        transaction.set_rollback(True)
    return shown


@pytest.mark.parametrize(
    ("preset", "phase"),
    [("toma6", "choose_card"), ("toma6", "choose_row"), ("anniversary", "choose_special")],
)
def test_no_page_depends_on_what_is_hidden_from_its_reader(people, preset, phase):
    game_id = start_game(people[:2], visibility="public", rules={"preset": preset})
    assert play_until(game_id, lambda seen: seen["phase"] == phase and seen["turn"] > 1)["phase"]
    if phase == "choose_card":
        move(game_id, people[1])
    for viewer in people:
        tab = Tab(viewer)

        def pages(tab=tab):
            return [tab.open(path).steady_html for path in ("/", f"/games/{game_id}")]

        assert pages() == as_if_others_held_other_cards(game_id, viewer, pages)
        assert set(tab.page.cards) >= set((view(game_id, viewer)["you"] or {}).get("hand", ()))


def test_names_stay_text_on_every_page(people, settings):
    ana, ben, cat = people
    # No door lets an account have such a name, but the pages do not count on that.
    User.objects.filter(pk=ana.pk).update(username=PLAYER)
    ana.refresh_from_db()
    waiting = open_game(ana, 4, name=HOSTILE, visibility="public")
    invitations.invite(ana, waiting, invitations.Invitee("ben"))
    drafting = start_game([ana, ben], name=HOSTILE, rules={"preset": "logic"})
    move(drafting, ana)
    ended = start_game([ana, ben], name=HOSTILE, rules={"rounds": 1})
    play_until(ended)
    settings.TAKE6_MAIL_DELAY_SECONDS = 0
    running = start_game([ana, ben], name=HOSTILE)
    play_until(running, lambda seen: seen["turn"] == 2)
    move(running, ben)
    paths = ["/", "/lobby", f"/games/{ended}/replay?frame=3"]
    paths += [f"/games/{game_id}" for game_id in (waiting, drafting, ended, running)]
    paths += [f"/invites/{view(waiting, ana)['invite_code']}"]
    paths += [mailed(ben.email, "invitations")[0], mailed(ana.email, "m")[-1]]
    tabs = [Tab(ben).open(path) for path in paths] + [Tab(ana).open(f"/games/{waiting}")]
    tabs.append(Tab(cat).open("/games/new").submit("/games/new", name=HOSTILE, people=0))
    for tab in tabs:
        assert escape(HOSTILE) in tab.html, tab.path
        assert "<x-evil" not in tab.html, tab.path
        assert "script-src 'self'" in tab.response["Content-Security-Policy"]


@pytest.mark.parametrize("junk", ["", "\x00", "9" * 2000, "-1", "☃@<b>"])
def test_junk_in_any_field_is_never_a_crash(people, junk):
    fields = ["step", "card", "row", "special", "round", "cards", "ask_specials", "who", "level"]
    fields += ["invitation", "player", "people", "name", "preset", "target", "step_seconds"]
    running, tab = start_game(people[:2]), Tab(people[0]).open("/games/new")
    token = [pair for pair in tab.form("/games/new").values if pair[0] == "csrfmiddlewaretoken"]
    typed_in = {"move", "withdraw", "plan", "settings", "invite", "revoke", "add_bot", "remove"}
    assert typed_in < set(FORMS)
    for path in (f"/games/{running}", f"/games/{open_game(people[0], 3)}"):
        for do in (*typed_in, junk):
            sent = tab.send(Form(path, token), do=do, **dict.fromkeys(fields, junk))
            assert sent.status in (200, 400, 404, 409, 422), (path, do)
    assert tab.send(Form("/games/new", token), **dict.fromkeys(fields, junk)).status == 400
    low = {"do": "move", "step": 1, "card": 1, "low": 1, "take": junk}
    assert tab.send(Form(f"/games/{running}", token), **low).status in (400, 422)
    assert tab.open(f"/?more={junk}").status in (200, 400)
    assert not Play.objects.exists()


def test_a_form_from_another_site_does_nothing(people):
    game_id = start_game(people[:2])
    tab = Tab(people[0]).open(f"/games/{game_id}")
    assert tab.send(tab.form("resign"), csrfmiddlewaretoken=None).status == 403
    tab.open(f"/games/{game_id}?do=resign")
    assert view(game_id)["players"][0]["state"] == "playing"
