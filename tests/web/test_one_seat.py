"""An invitation ends in one seat for one account, or its host hears why not."""

import pytest

from accounts.actions import blocks
from accounts.actions.locks import locked
from accounts.actions.verification import claim_address
from accounts.models import User
from games.actions import invitations, lobby
from games.actions.invitations import Invitee
from games.models import Game, Invitation
from games.presentation.invitations import first_name
from outbox.mail import addresses
from tests.accounts.helpers import PASSWORD, api_for, mails_to, make_user
from tests.games.helpers import notices, open_game, refusal, url, view
from tests.mail.incoming.replies import deliver, say
from tests.mail.incoming.test_bounces import REPORT
from tests.mail.letters import last_to
from tests.web.tab import Tab
from tests.web.test_mailed_links import invited, mailed

ZOE = "zoe@example.org"


def names(game_id):
    return [player["name"] for player in view(game_id)["players"]]


def invite_link(game_id):
    return f"/invites/{Game.objects.get(pk=game_id).invite_code}"


def verify(user):
    with locked(user):
        claim_address(user, user.email)


def obstacles(user, game_id):
    sent = api_for(user).get(url(game_id, "invitations")).json()["results"]
    return [each["obstacle"] for each in sent]


def test_an_invitation_to_my_other_address_seats_me_and_gives_me_nothing_else(people):
    ana, ben, _cat = people
    game_id, link = invited(ana, ZOE)
    tab = Tab(ben).open(link)
    assert "Join as ben" in tab.text
    form = tab.form("join")
    for _twice in range(2):
        tab.path = link
        assert tab.send(form).path == f"/games/{game_id}"
    assert (names(game_id), User.objects.filter(email=ZOE).count()) == (["ana", "ben"], 0)
    assert Invitation.objects.get().user is None
    assert "This invitation has been used." in Tab().open(link).text


def test_signing_in_on_the_way_comes_back_to_the_invitation(people):
    game_id, link = invited(people[0], ZOE)
    tab = Tab().open(link)
    assert "I have an account" in tab.text
    tab.open([each for each in tab.page.links if "?next=" in each][-1])
    tab.submit("", login="ben", password=PASSWORD).submit("join")
    assert names(game_id) == ["ana", "ben"]


def test_the_account_of_the_address_can_join_from_another_accounts_browser(people):
    ana, ben, cat = people
    game_id, link = invited(ana, cat.email)
    assert "You play as cat." in Tab(ben).open(link).submit("join_as_invited").text
    assert names(game_id) == ["ana", "cat"]


def test_a_taken_name_is_asked_for_again(people):
    game_id, link = invited(people[0], ZOE, name="Ben")
    tab = Tab().open(link).submit("join")
    assert ("The name Ben is taken." in tab.text, User.objects.count()) == (True, 3)
    tab.submit("join", name="Benita")
    assert names(game_id) == ["ana", "Benita"]


def test_the_welcome_by_mail_says_that_a_name_was_taken(people, settings):
    settings.TAKE6_REPLY_ADDRESS = "play@take6.test"
    invitations.invite(people[0], open_game(people[0], 3), Invitee(email=ZOE, name="Ana"))
    say(ZOE, "join")
    assert "The name Ana was taken, so you are Ana 2." in last_to(ZOE).body


def test_the_host_chooses_the_mails_language_and_the_browser_the_pages(people):
    game_id = open_game(people[0], allow_vacation=False)
    Tab(people[0]).open(f"/games/{game_id}").submit("invite", who=ZOE, language="es")
    assert last_to(ZOE).subject == "ana te invita a una partida de Take 6"
    assert "Vacaciones: El reloj no espera" in last_to(ZOE).body
    [link] = mailed(ZOE, "invitations")
    assert 'lang="es">' in Tab(**{"Accept-Language": "fr"}).open(link).html[:50]
    Tab(**{"Accept-Language": "en-GB,en;q=0.9"}).open(link).submit("join", name="Zoe")
    assert User.objects.verified(ZOE).get().language == "en"


@pytest.mark.parametrize(
    ("name", "shown"),
    [
        ("Ana María", "Ana"),
        ("J. O'Brien", "O'Brien"),
        ("pills.example.com", "pills"),
        ("555 0100 200", ""),
        ("BuyCheapPillsAtMine", ""),
        ("प्रिया शर्मा", "प्रिया"),
        ("王伟", "王伟"),
        ("加我微信买便宜药", ""),
    ],
)
def test_a_stranger_is_shown_one_short_word_of_the_inviters_name(name, shown):
    assert first_name(name) == shown


def test_a_seated_players_address_looks_invited_but_gives_way(people):
    ana, ben, cat = people
    game_id = open_game(ana, 3, visibility="public")
    lobby.join(ben, game_id)
    invitations.invite(ana, game_id, Invitee(email=ben.email))
    assert (view(game_id)["held_seats"], obstacles(ana, game_id)) == (1, [None])
    assert Tab(ben).open(f"/games/{game_id}").has_form("join")
    Tab(cat).open(invite_link(game_id)).submit("")
    assert (view(game_id)["status"], names(game_id)) == ("active", ["ana", "ben", "cat"])


def test_a_second_seat_is_freed_by_proving_the_address_and_not_by_claiming_it(people):
    ana, ben, _cat = people
    game_id, zoe = open_game(ana, 3, visibility="public"), make_user("zoe", verified=False)
    invitations.invite(ana, game_id, Invitee(email=ZOE))
    lobby.join(zoe, game_id)
    assert refusal(api_for(ben).post(url(game_id, "seats"))) == (409, "game_full")
    verify(zoe)
    assert view(game_id)["held_seats"] == 0


def test_whoever_signs_up_for_the_last_held_seat_is_shown_the_way_to_it(people):
    game_id, _link = invited(people[0], ZOE)
    zoe = make_user("zoe", verified=False)
    tab = Tab(zoe).open(invite_link(game_id))
    assert f"If that mail went to {ZOE}, you can also verify" in tab.text
    verify(zoe)
    tab.open(tab.path).submit("")
    assert view(game_id)["status"] == "active"


def test_the_host_hears_of_a_bounce(people, settings):
    settings.TAKE6_REPLY_ADDRESS = "play@take6.test"
    ana = people[0]
    game_id, _link = invited(ana, ZOE)
    quoted = last_to(ZOE).extra_headers["Message-ID"]
    deliver(REPORT.format(address=ZOE, action="failed", status="5.1.1", quoted=quoted).encode())
    assert obstacles(ana, game_id) == ["bounced"]
    addresses.suspend(ZOE, "bounced")
    assert notices("invitation_stuck") == ["ana"]
    assert f"{ZOE}: Our mail bounced." in last_to(ana).body
    assert "Our mail bounced." in Tab(ana).open(f"/games/{game_id}").text
    assert obstacles(ana, invited(ana, ZOE)[0]) == ["bounced"]


def test_an_unverified_invitee_is_marked_and_gets_the_mail_on_verifying(people):
    ana, zoe = people[0], make_user("zoe", verified=False)
    game_id = open_game(ana)
    invitations.invite(ana, game_id, Invitee(username="zoe"))
    assert (obstacles(ana, game_id), mails_to(ZOE)) == (["unverified"], [])
    verify(zoe)
    assert (obstacles(ana, game_id), len(mails_to(ZOE))) == ([None], 1)


@pytest.mark.parametrize("door", ["api", "page", "mail"])
def test_a_refused_invitee_is_marked_only_on_trying_and_without_the_cause(people, settings, door):
    settings.TAKE6_REPLY_ADDRESS = "play@take6.test"
    ana, ben, cat = people
    game_id = open_game(ana, 3, visibility="public")
    lobby.join(cat, game_id)
    blocks.block(cat, "ben")
    sent = invitations.invite(ana, game_id, Invitee(email=ben.email))
    assert obstacles(ana, game_id) == [None]
    if door == "api":
        api_for(ben).post(f"/api/v1/invitations/{sent.pk}/acceptance")
    elif door == "page":
        Tab().open(mailed(ben.email, "invitations")[0]).submit("join")
    else:
        say(ben, "join")
    assert obstacles(ana, game_id) == ["cannot_accept"]
    assert "cannot be accepted" in last_to(ana).body
    assert "block" not in last_to(ana).body


def test_declining_a_second_invitation_by_reply_keeps_the_first_seat(people, settings):
    settings.TAKE6_REPLY_ADDRESS = "play@take6.test"
    ana, ben, _cat = people
    game_id = open_game(ana, 4)
    Tab(ben).open(invite_link(game_id)).submit("")
    invitations.invite(ana, game_id, Invitee(email=ben.email))
    say(ben, "decline")
    assert (names(game_id), Invitation.objects.get().status) == (["ana", "ben"], "declined")


def test_the_host_hears_of_a_decline(people):
    ana, ben, _cat = people
    invitation = invitations.invite(ana, open_game(ana, 2), Invitee(username="ben"))
    for _twice in range(2):
        invitations.decline(ben, invitation.pk)
    assert ["ben has declined" in sent.body for sent in mails_to(ana.email)] == [True]


def test_a_reply_to_a_used_invitation_says_where_the_seat_went(people, settings):
    settings.TAKE6_REPLY_ADDRESS = "play@take6.test"
    _game_id, link = invited(people[0], ZOE)
    Tab(people[1]).open(link).submit("join")
    say(ZOE, "join")
    assert "Its seat belongs to the account that accepted it" in last_to(ZOE).body


def test_a_merge_is_no_way_back_in_after_a_removal(people):
    zoe = make_user("zoe", verified=False)
    game_id = open_game(people[0], 4)
    Tab(make_user("Player", password=None, email=ZOE)).open(invite_link(game_id)).submit("")
    lobby.remove(people[0], game_id, 2)
    verify(zoe)
    assert "The host has removed you" in Tab(zoe).open(invite_link(game_id)).text
