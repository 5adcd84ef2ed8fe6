import re

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from games.actions import invitations, lobby
from games.models import Game
from games.web import home
from tests.accounts.helpers import PASSWORD, make_user
from tests.games.helpers import move, notices, open_game, play_until, start_game, view
from tests.web.tab import Tab


def names(game_id):
    return [player["name"] for player in view(game_id)["players"]]


def created(user, **choices):
    return Tab(user).open("/games/new").submit("/games/new", **choices)


def sign_up(tab, name):
    [link] = {link for link in tab.page.links if link.startswith("/sign-up")}
    form = tab.open(link).page.forms[0]
    return tab.send(form, username=name, email=f"{name}@example.org", password=PASSWORD)


def test_a_newcomer_is_playing_bots_after_two_forms(db):
    tab = sign_up(Tab().open("/"), "newt").submit("/games/new")
    assert len(tab.form("move").offers["card"]) == 10
    assert names(Game.objects.get().pk) == ["newt", "Normal bot", "Normal bot 2", "Normal bot 3"]


def test_the_form_sets_all_that_it_asks(people):
    choices = {"name": " Sunday ", "people": 2, "bots": 1, "level": "hard", "visibility": "public"}
    choices |= {"preset": "classic", "row_limit": 4, "step_seconds": 3600, "allow_vacation": None}
    tab = created(people[0], **choices)
    game = view(Game.objects.get().pk)
    assert (game["name"], game["seats"], game["visibility"]) == ("Sunday", 4, "public")
    assert (game["step_seconds"], game["allow_vacation"]) == (3600, False)
    assert [player["bot"] for player in game["players"]] == [None, "hard"]
    assert "Classic · Up to 66 heads · Rows of 4" in tab.text


@pytest.mark.parametrize(
    ("chosen", "implied"),
    [
        ({"deal": "draft"}, {"deck": "tight", "between_rounds": "fresh_rows"}),
        ({"specials": "true"}, {"specials": True, "between_rounds": "fresh_rows"}),
        ({"preset": "logic", "target": 30}, {"target": 30, "rounds": None}),
    ],
)
def test_options_left_alone_give_way_to_those_chosen(people, chosen, implied):
    created(people[0], **chosen)
    assert implied.items() <= Game.objects.get().rules.items()


@pytest.mark.parametrize(
    ("chosen", "reason"),
    [
        ({"people": 0}, "Choose from 1 to 9 opponents"),
        ({"people": 5, "bots": 5}, "Choose from 1 to 9 opponents"),
        ({"people": 9, "preset": "anniversary"}, "only enough specials for 8 seats"),
        ({"deal": "draft", "deck": "full"}, "“Drafted hands” cannot be combined with “All 104"),
        ({"target": "501"}, "must be 500 or less"),
    ],
)
def test_a_refused_form_says_why_and_keeps_what_was_chosen(people, chosen, reason):
    tab = created(people[0], name="Kept", **chosen)
    assert (tab.status, Game.objects.count()) == (400, 0)
    assert reason in tab.text
    kept = {"name": "Kept"} | {name: str(value) for name, value in chosen.items()}
    assert kept.items() <= dict(tab.form("/games/new").values).items()


def test_the_host_fills_the_table_and_starts(people):
    ana, ben, _cat = people
    game_id = open_game(ana, 6)
    tab = Tab(ana).open(f"/games/{game_id}")
    assert not tab.has_form("start")
    tab.submit("invite", who=" BEN ").submit("invite", who="Zoe@Example.org")
    assert notices("invitation") == ["ben", "zoe@example.org"]
    guest = Tab(ben).open("/")
    assert "From ana" in guest.text
    assert "zoe@" not in guest.open(tab.path).submit("join").html
    tab.open(tab.path).submit("revoke", invitation=tab.form("revoke").offers["invitation"][0])
    tab.submit("add_bot", level="random").submit("add_bot", level="hard")
    assert view(game_id)["held_seats"] == 0
    tab.submit("remove", player="Random bot").submit("start")
    assert names(game_id) == ["ana", "ben", "Hard bot"]
    assert tab.has_form("move")


def test_a_removal_from_an_old_page_takes_nobody_elses_seat(people):
    game_id = open_game(people[0], 4, bots=["random"], visibility="public")
    old = Tab(people[0]).open(f"/games/{game_id}")
    lobby.remove(people[0], game_id, 2)
    lobby.join(people[1], game_id)
    assert "no longer at this table" in old.submit("remove", player="Random bot").text
    assert names(game_id) == ["ana", "ben"]


def test_an_unknown_name_is_blamed_on_its_field(people):
    tab = Tab(people[0]).open(f"/games/{open_game(people[0])}").submit("invite", who="bem")
    assert re.search(r'id="invite-who-note">There is no such account', tab.html)
    assert dict(tab.form("invite").values)["who"] == "bem"


def test_an_unverified_host_has_the_link_but_cannot_send_mail(db):
    host = make_user("newt", verified=False)
    tab = Tab(host).open(f"/games/{open_game(host)}")
    assert f"http://take6.test/invites/{Game.objects.get().invite_code}" in tab.html
    assert not tab.has_form("invite")


def test_an_invitation_is_declined_and_a_seat_is_left(people):
    ana, ben, _cat = people
    path = f"/games/{(game_id := open_game(ana))}"
    invitations.invite(ana, game_id, invitations.Invitee("ben"))
    assert Tab(ben).open(path).submit("decline").path == "/"
    assert view(game_id)["held_seats"] == 0
    assert "You have left the game." in Tab(ana).open(path).submit("leave").text
    assert view(game_id)["status"] == "cancelled"


def test_an_invite_link_survives_signing_up_and_later_leads_to_the_game(people):
    game_id = open_game(people[0], name="Sunday")
    link = f"/invites/{Game.objects.get().invite_code}"
    tab = sign_up(Tab().open(link.upper().replace("/INVITES", "/invites")), "newt")
    assert (tab.path, names(game_id)) == (link, ["ana"])
    assert tab.submit("").has_form("move")
    assert tab.open(link).path == f"/games/{game_id}"
    late = Tab(people[1]).open(link)
    assert "This game began without you." in late.text


def test_the_lobby_lists_open_public_games_to_join(people):
    public = open_game(people[0], visibility="public")
    open_game(people[0])
    start_game(people[:2], visibility="public")
    tab = Tab(people[2]).open("/lobby")
    assert [link for link in tab.page.links if re.fullmatch(r"/games/\w+", link)] == [
        f"/games/{public}"
    ]
    assert "/invites/" not in tab.open(f"/games/{public}").html
    assert tab.submit("join").has_form("move")


def test_games_that_wait_for_me_come_first_the_most_pressing_on_top(people):
    pair = people[:2]
    ended = start_game(pair, rules={"rounds": 1})
    play_until(ended)
    soon, later, moved = (start_game(pair, step_seconds=s) for s in (600, 6000, 60))
    move(moved, people[0])
    links = Tab(people[0]).open("/").page.links
    listed = [link[7:] for link in links if re.fullmatch(r"/games/\w{12}", link)]
    assert listed == [soon, later, moved, ended]


def test_a_long_list_is_paged_and_costs_no_more_queries(people, monkeypatch):
    monkeypatch.setattr(home, "GAMES_PER_PAGE", 3)
    tab, counts, made = Tab(people[0]), [], []
    for _batch in range(2):
        made += [open_game(people[0]), open_game(people[0])]
        with CaptureQueriesContext(connection) as queries:
            tab.open("/")
        counts.append(len(queries))
    assert counts[0] == counts[1]
    assert made[0] not in tab.html
    [more] = [link for link in tab.page.links if link.startswith("?more=")]
    assert made[0] in tab.open(f"/{more}").html
