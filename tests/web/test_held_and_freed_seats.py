"""Before the start, a seat stays within its owner's reach, and the host hears when one is free."""

import pytest

from accounts import keys
from accounts.actions import guests, verification
from accounts.actions.deletion import erase
from accounts.models import User
from games.actions import invitations, lobby, rematch, resignation
from games.actions.invitations import Invitee
from games.models import Game
from outbox.config import FOLDER_BACKEND
from tests.accounts.helpers import PASSWORD, api_for, mails_to, make_user
from tests.games.helpers import notices, open_game, refusal, start_game, url, view
from tests.mail.incoming.replies import say
from tests.mail.letters import last_to
from tests.web.tab import Tab
from tests.web.test_mailed_links import invited, mailed
from tests.web.test_one_seat import ZOE, invite_link, names

NEW = "new@example.org"


def join(user, game_id):
    lobby.join(user, game_id, Game.objects.get(pk=game_id).invite_code)


def a_guest():
    return guests.create_guest(client="")


def test_the_host_can_end_the_link_by_which_a_removed_guest_would_return(people):
    game_id = open_game(people[0], 3)
    old, page = invite_link(game_id), f"/games/{game_id}"
    assert not Tab().open(old).submit("guest", username="Bo").has_form("replace_link")
    tab = Tab(people[0]).open(page).submit("remove", player=User.objects.get(username="Bo").pk)
    assert "Bo is removed. Replace the link" in tab.text

    assert invite_link(game_id) in tab.html
    tab.submit("replace_link")

    assert (old in tab.html, invite_link(game_id) in tab.html) == (False, True)
    late = Tab().open(old)
    assert "the host has replaced it" in late.text
    assert not any(old in link for link in late.page.links)
    assert Tab().open(invite_link(game_id)).has_form("guest")


def test_only_the_host_replaces_the_link_and_a_retry_keeps_the_new_one(people):
    ana, ben, _cat = people
    game_id = open_game(ana, 3)
    join(ben, game_id)
    before, path = view(game_id, ben), url(game_id, "invite-code")
    assert refusal(api_for(ben).post(path)) == (403, "not_host")
    codes = {
        api_for(ana).post(path, headers={"Idempotency-Key": "once"}).json()["invite_code"]
        for _twice in range(2)
    }
    after = view(game_id, ben)
    assert codes == {after["invite_code"]} != {before["invite_code"]}
    assert after["version"] > before["version"]


@pytest.mark.parametrize("had_an_account", [True, False])
def test_an_invitation_follows_a_change_of_address_unseen_by_the_table(people, had_an_account):
    zoe = make_user("zoila", email=ZOE) if had_an_account else None
    game_id, old = invited(people[0], ZOE)
    zoe = zoe or make_user("zoila", email=ZOE)
    verification.change_address(zoe, NEW, PASSWORD)
    verification.verify(zoe, keys.verification_key(zoe, NEW))

    assert Tab().open(old).status == 404
    seats = Tab(people[0]).open(f"/games/{game_id}").text
    assert (ZOE in seats, NEW in seats, "zoila" in seats) == (True, False, False)
    invitations.invite(people[0], game_id, Invitee(email=ZOE))
    [link] = mailed(NEW, "invitations")
    Tab().open(link).submit("join")
    assert names(game_id) == ["ana", "zoila"]


def test_a_guest_chooses_a_name_on_becoming_the_invited_account(people):
    game_id, link = invited(people[0], ZOE)
    tab = Tab(a_guest()).open(link)
    assert "I have an account" in tab.text
    assert "The name Ben is taken." in tab.submit("join", name="Ben").text
    tab.submit("join", name="Zoe")
    assert names(game_id) == ["ana", "Zoe"]
    assert User.objects.verified(ZOE).get().username == "Zoe"


def test_a_guests_app_can_choose_that_name_too(people):
    game_id, link = invited(people[0], ZOE)
    body = {"url": f"http://take6.test{link}", "username": "Zoe"}
    api_for(a_guest()).post("/api/v1/links/confirmation", body)
    assert names(game_id) == ["ana", "Zoe"]


def test_an_invitee_hears_of_their_unverified_account(people, settings):
    settings.TAKE6_REPLY_ADDRESS = "play@take6.test"
    _game_id, link = invited(people[0], ZOE)
    assert "has not verified it" not in Tab().open(link).text
    make_user("zoe", verified=False)
    assert "has not verified it" in Tab().open(link).text
    say(ZOE, "join")
    assert "Another account has given this address" in last_to(ZOE).body


def test_a_used_invitation_promises_no_mail_about_a_game_that_is_over(people):
    ana, ben, _cat = people
    game_id, link = invited(ana, ben.email)
    assert "whenever it is your turn" in Tab().open(link).submit("join").text
    resignation.resign(ben, game_id)
    assert "You have a seat" not in Tab().open(link).text
    resignation.resign(ana, game_id)
    assert "This game has ended." in Tab().open(link).text


def test_the_page_says_sent_only_of_an_invitation_that_it_has_sent(people, settings, tmp_path):
    tab = Tab(people[0]).open(f"/games/{open_game(people[0], 4)}")
    assert "The invitation is sent" in tab.submit("invite", who=ZOE).text
    assert "A seat is held for them already." in tab.submit("invite", who=ZOE).text
    settings.EMAIL_BACKEND, settings.EMAIL_FILE_PATH = FOLDER_BACKEND, tmp_path
    assert "writes its mail to files" in tab.submit("invite", who=NEW).text


def test_a_stale_page_does_not_say_declined_to_someone_who_sits(people):
    ana, ben, _cat = people
    game_id = open_game(ana, 3)
    invitations.invite(ana, game_id, Invitee(username="ben"))
    stale = Tab(ben).open(f"/games/{game_id}")
    join(ben, game_id)
    assert "You have joined this game already." in stale.submit("decline").text


def test_a_guest_is_offered_only_what_a_guest_can_do(people):
    game_id, tab = open_game(people[0], 2, visibility="public"), Tab(a_guest())
    assert not tab.open(f"/games/{game_id}").has_form("join")
    assert "Add my address" in tab.text
    invitations.invite(people[0], game_id, Invitee(email=ZOE))
    assert "verify the address" not in tab.open(invite_link(game_id)).text
    assert "I have an account" in tab.text


@pytest.mark.parametrize(("visibility", "mails"), [("private", 1), ("public", 0)])
def test_the_host_of_a_private_game_hears_once_that_a_player_has_left(people, visibility, mails):
    ana, ben, _cat = people
    game_id = open_game(ana, 3, visibility=visibility)
    for _twice in range(2):
        join(ben, game_id)
        lobby.leave(ben, game_id)
    assert ["ben has left the game." in sent.body for sent in mails_to(ana.email)] == [True] * mails


def test_the_host_hears_of_the_seat_of_a_deleted_invitee(people):
    ana, ben, _cat = people
    invitations.invite(ana, open_game(ana, 2), Invitee(username="ben"))
    erase(ben)
    assert "A seat in your game has become free." in last_to(ana).body


def test_a_guests_rematch_says_that_it_mailed_nobody_and_mails_once_it_may(people):
    ana, guest = people[0], a_guest()
    game_id = start_game([ana, guest])
    for player in (ana, guest):
        resignation.resign(player, game_id)
    table, _is_new = rematch.rematch(guest, game_id)
    assert "Got no mail" in Tab(guest).open(f"/games/{table.game.id}").text
    assert notices("invitation") == []

    guests.adopt_address(guest, ZOE)

    assert "Got no mail" not in Tab(guest).open(f"/games/{table.game.id}").text
    assert len(mailed(ana.email, "invitations")) == 1
