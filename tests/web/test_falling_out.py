"""Whoever loses a seat, or comes too late for one, is told what happened."""

import re

import pytest

from games.actions import invitations, lobby, rematch, staff
from games.actions.invitations import Invitee
from games.models import Game
from tests.accounts.helpers import api_for, mails_to, make_user
from tests.games.helpers import move, open_game, refusal, start_game, url, view
from tests.outbox.fcm import fcm_server
from tests.web.tab import Tab
from tests.web.test_mailed_links import mailed

REMOVED = "The host has removed you from this game."


def code_of(game_id):
    return Game.objects.get(pk=game_id).invite_code


@pytest.fixture
def game(people):
    """Of four seats: ana hosts, and ben has come by invitation."""
    ana, ben, _cat = people
    game_id = open_game(ana, 4)
    invitations.accept(ben, invitations.invite(ana, game_id, Invitee(email=ben.email)).pk)
    return game_id


def test_a_removed_player_is_told_once_by_mail_and_push(people, game, settings, tmp_path):
    ana, ben, _cat = people
    api_for(ben).put("/api/v1/tokens/current/push", {"token": "a"})
    with fcm_server(settings, tmp_path) as google:
        for _twice in range(2):
            lobby.remove(ana, game, ben.pk)
    assert [REMOVED in mail.body for mail in mails_to(ben.email)] == [False, True]
    assert [push["data"]["kind"] for push in google.sent] == ["removed"]


@pytest.mark.parametrize("said", [REMOVED, "You have left this game."])
def test_every_link_of_a_former_player_says_what_happened(people, game, said):
    ana, ben, _cat = people
    if said == REMOVED:
        lobby.remove(ana, game, ben.pk)
    else:
        lobby.leave(ben, game)
    [link] = mailed(ben.email, "invitations")
    tabs = [Tab(ben).open(f"/games/{game}{part}") for part in ("", "/replay", "/export")]
    for tab in [*tabs, Tab(ben).open(link), Tab().open(link)]:
        assert (tab.status, said in tab.text, "/games/new" in tab.page.links) == (200, True, True)
    for answer in (api_for(ben).get(url(game)), api_for(ben).post(url(game, "resignation"))):
        assert (refusal(answer), answer.json()["detail"]) == ((404, "not_found"), said)


def test_a_seat_that_was_given_away_is_traced_through_moving_up(people, game):
    ana, ben, cat = people
    dan, eva = make_user("dan"), make_user("eva")
    lobby.join(cat, game, code_of(game))
    lobby.leave(ben, game)
    lobby.join(dan, game, code_of(game))
    lobby.start(ana, game)
    staff.give_seat(game, 2, eva)
    assert "has given your seat to someone else" in Tab(cat).open(f"/games/{game}").text
    assert "You have left this game." in Tab(ben).open(f"/games/{game}").text


def test_a_removed_player_comes_back_only_by_a_new_invitation(people):
    ana, ben, _cat = people
    game_id = open_game(ana, 3, visibility="public")
    lobby.join(ben, game_id)
    lobby.remove(ana, game_id, ben.pk)
    assert refusal(api_for(ben).post(url(game_id, "seats"))) == (403, "cannot_join")
    tab = Tab(ben).open(f"/games/{game_id}")
    assert (REMOVED in tab.text, tab.has_form("join")) == (True, False)
    assert REMOVED in Tab(ben).open(f"/invites/{code_of(game_id)}").text
    invitations.invite(ana, game_id, Invitee(username="ben"))
    assert REMOVED not in tab.open(tab.path).submit("join").text
    assert view(game_id, ben)["you"]["seat"] == 2


def test_an_outsider_cannot_tell_a_private_game_from_none(people, game):
    cat, none = people[2], "a" * 12
    for part in ("", "/replay"):
        private, missing = (Tab(cat).open(f"/games/{each}{part}") for each in (game, none))
        assert (private.status, private.text) == (404, missing.text)
        assert "You are signed in as cat." in private.text
    assert api_for(cat).get(url(game)).json() == api_for(cat).get(url(none)).json()


def test_the_last_person_is_asked_before_leaving_cancels_the_game(people, game):
    ana, ben, _cat = people
    opened_earlier = Tab(ana).open(f"/games/{game}")
    lobby.leave(ben, game)
    asked = opened_earlier.submit("leave")
    assert ("leaving cancels this game" in asked.text, view(game)["status"]) == (True, "open")
    assert (asked.submit("leave").path, view(game)["status"]) == ("/", "cancelled")


def test_links_after_the_start_say_that_the_game_began(people, game):
    ana, _ben, cat = people
    invitations.invite(ana, game, Invitee(username="cat"))
    lobby.start(ana, game)
    for path in (f"/invites/{code_of(game)}", f"/games/{game}", *mailed(cat.email, "invitations")):
        assert "This game began without you." in Tab(cat).open(path).text
    late = api_for().get(f"/api/v1/invites/{code_of(game)}")
    assert (late.status_code, late.json()["detail"]) == (404, "This game began without you.")


def test_a_rematch_that_began_without_me_offers_a_new_game(people):
    ana, ben, cat = people
    ended = start_game(people)
    staff.cancel(ended)
    again, _is_new = rematch.rematch(ana, ended)
    rematch.rematch(ben, ended)
    lobby.start(ana, again.game.pk)
    tab = Tab(cat).open(f"/games/{ended}").submit("rematch")
    assert "The rematch began without you." in tab.text
    assert "/games/new" in tab.page.links


def test_the_replay_credits_moves_to_whoever_held_the_seat(people):
    ana, ben, cat = people
    game_id = start_game([ana, ben])
    for player in (ana, ben):
        move(game_id, player, card=max(view(game_id, player)["you"]["hand"]))
    staff.give_seat(game_id, 2, cat)
    staff.cancel(game_id)
    told = Tab(ana).open(f"/games/{game_id}/replay?frame=2").text
    assert re.search(r"Turn 1: .*ben \d+", told)
