"""Two invitations to one game or club: by name and by address, or one after another."""

import pytest

from accounts.actions import blocks
from community.clubs.actions import invitations as club_invitations
from games.actions import invitations
from games.actions.invitations import Invitee
from tests.accounts.helpers import api_for, make_user
from tests.clubs.helpers import club_of
from tests.clubs.test_edges import invite
from tests.games.helpers import open_game, view
from tests.mail.incoming.replies import deliver, reply_to
from tests.mail.letters import last_to
from tests.web.tab import Tab
from tests.web.test_mailed_links import mail_at_once, mailed  # noqa: F401

EVA = "eva@example.org"
BOTH = [Invitee(username="eva"), Invitee(email=EVA)]


def invite_twice(host):
    game_id = open_game(host, 4)
    return game_id, [invitations.invite(host, game_id, each) for each in BOTH]


def test_a_game_is_listed_and_counted_once(people):
    eva = make_user("eva")
    games = {invite_twice(people[0])[0] for _game in range(2)}
    listed = api_for(eva).get("/api/v1/invitations").json()["results"]
    assert sorted(each["game"]["id"] for each in listed) == sorted(games)
    assert api_for(eva).get("/api/v1/me/summary").json()["invitations"] == 2
    assert Tab(eva).open("/").text.count("From ana") == 2


def test_a_blocked_inviter_does_not_hide_the_other_invitation(people):
    ana, ben, _cat = people
    eva, game_id = make_user("eva"), open_game(ana, 4)
    invitations.accept(ben, invitations.invite(ana, game_id, Invitee(username="ben")).pk)
    invitations.invite(ana, game_id, BOTH[0])
    second = invitations.invite(ben, game_id, BOTH[1])
    blocks.block(eva, "ana")
    listed = api_for(eva).get("/api/v1/invitations").json()["results"]
    assert [each["id"] for each in listed] == [second.pk]


def test_the_mail_of_a_revoked_double_leads_to_the_seat_that_is_still_held(people, settings):
    settings.TAKE6_REPLY_ADDRESS = "play@take6.test"
    eva, game_id = make_user("eva"), open_game(people[0], 4)
    first = invitations.invite(people[0], game_id, BOTH[0])
    mail, link = last_to(eva), mailed(EVA, "invitations")[0]
    invitations.invite(people[0], game_id, BOTH[1])
    invitations.revoke(people[0], game_id, first.pk)

    assert "another holds a seat for you" in Tab().open(link).text
    deliver(reply_to(mail, "join"))
    assert "another holds a seat for you" in last_to(eva).body
    Tab(eva).open(link).submit("join")
    assert [player["name"] for player in view(game_id)["players"]] == ["ana", "eva"]


def test_a_revoked_link_tells_of_the_new_invitation_and_takes_no_seat(people):
    game_id = open_game(people[0], 4)
    first = invitations.invite(people[0], game_id, BOTH[1])
    link = mailed(EVA, "invitations")[0]
    invitations.revoke(people[0], game_id, first.pk)
    assert "Your invitation was withdrawn" in Tab().open(link).text
    invitations.invite(people[0], game_id, BOTH[1])
    tab = Tab(people[1]).open(link)
    assert ("another holds a seat for you" in tab.text, tab.has_form("join")) == (True, False)


@pytest.mark.parametrize("door", ["page", "api"])
@pytest.mark.parametrize(("address", "held"), [(EVA, 0), ("other@example.org", 1)])
def test_one_no_from_an_unverified_account_frees_both_seats(people, door, address, held):
    eva = make_user("eva", verified=False, email=address)
    game_id, _both = invite_twice(people[0])
    link = mailed(EVA, "invitations")[0]
    if door == "page":
        Tab(eva).open(link).submit("decline")
    else:
        body = {"url": f"http://take6.test{link}", "decline": True}
        api_for(eva).post("/api/v1/links/confirmation", body)
    assert view(game_id)["held_seats"] == held


def test_a_club_is_counted_once_and_a_revoked_double_tells_of_the_other(people):
    club, (host,) = club_of(1)
    eva = make_user("eva")
    first = invite(club, host, username="eva")
    link = mailed(EVA, "clubs/invitation")[0]
    invite(club, host, email=EVA)
    assert api_for(eva).get("/api/v1/me/summary").json()["invitations"] == 1
    club_invitations.revoke(host, club.pk, first.pk)
    assert "but you have another" in Tab().open(link).text


def test_one_no_from_an_unverified_account_answers_both_of_a_club(people):
    club, (host,) = club_of(1)
    eva = make_user("eva", verified=False)
    invite(club, host, username="eva")
    invite(club, host, email=EVA)
    Tab(eva).open(mailed(EVA, "clubs/invitation")[0]).submit("decline")
    assert list(club.open_invitations()) == []
