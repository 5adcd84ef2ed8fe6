"""Quick match in a browser without scripts, and in the admin."""

import pytest

from games.actions import lobby
from games.models import Game
from tests.accounts.helpers import make_user
from tests.admin.helpers import found, read, staff_browser, words
from tests.games.helpers import make_users, open_game
from tests.quick_match.helpers import seated, seek
from tests.web.tab import Tab

pytestmark = pytest.mark.slow

ASK = "/quick-match"


def test_one_tap_from_home_or_the_lobby_leads_to_a_page_that_says_when(clock, db):
    ana, ben, cat = make_users(3)
    seek(cat, step_seconds=60)
    hers = Tab(ana).open("/").submit(ASK)
    assert "Bots fill in 2 minutes from now" in hers.text
    assert "Monday 1 February, 12:02" in hers.text
    assert 'http-equiv="refresh" content="120"' in hers.html
    his = Tab(ben).open("/lobby").submit(ASK)
    assert (his.path, "Bots will fill in" in Tab(ben).open("/").text) == (hers.path, True)
    watcher = Tab(cat).open(hers.path)
    assert ("Bots fill in" in watcher.text, watcher.has_form("start_with_bots")) == (True, False)
    for tab in (his, hers):
        assert "Bots fill in" not in tab.submit("start_with_bots").text
    assert seated(hers.path.split("/")[-1]) == ["ana", "ben", "normal", "normal"]


def test_choosing_and_being_refused(db):
    ana, ben = make_users(2)
    tab = Tab(ana).open(ASK).submit("", seats=10, preset="anniversary")
    assert (tab.status, dict(tab.form("").values)["preset"]) == (400, "anniversary")
    assert "1 of 3 seats" in tab.submit("", seats=3, start_within_seconds=30).text
    assert "within a minute" in tab.text
    hosted = open_game(ana, 5, visibility="public")
    his = Tab(ben).open(f"/games/{seek(ben, seats=5)}")
    assert "Only its host can add bots" in his.text
    assert his.send(his.form("leave"), do="start_with_bots").status == 409
    assert seated(hosted) == ["ana", "ben"]
    guest = Tab(make_user("gil", verified=False, email="", kind="guest"))
    assert not guest.open("/").has_form(ASK)
    assert "A guest cannot enter" in guest.open(ASK).text


def test_a_guest_who_waits_is_not_sent_to_look_for_a_mail(db):
    ana, guest = make_user("ana"), make_user("gil", verified=False, email="", kind="guest")
    game_id = seek(ana)
    lobby.join(guest, game_id, Game.objects.get().invite_code)
    page = Tab(guest).open(f"/games/{game_id}").text
    assert ("A guest gets no mail" in page, "link that we sent" in page) == (True, False)


def test_staff_see_who_asked_for_what(clock, db):
    ana, ben, cat = make_users(3)
    game_id, _other = seek(ana, seats=3), seek(cat, seats=2)
    lobby.join(ben, game_id)
    support, listing = staff_browser("sam", "Support"), "/admin/quick_match/quicktable/"
    assert "Quick matches" in words(support.get("/admin/"))
    assert "in 2 minutes" in words(support.get(listing, {"status": "open"}))
    assert found(support, listing, q="ben") == found(support, listing, q=game_id) == {game_id}
    page = read(support, listing, game_id)
    assert ("ana Asked for seats 3" in page, "ben Joined without" in page) == (True, True)
    assert staff_browser("nils").get(listing).status_code == 403
