import pytest

from accounts.actions import blocks
from accounts.actions.blocks import block
from accounts.models import User
from games.actions import invitations, lobby
from games.models import Game, Invitation
from tests.accounts.helpers import api_for, make_user
from tests.games.helpers import (
    notices,
    open_game,
    pass_time,
    play_until,
    refusal,
    start_game,
    url,
    view,
)

MINE = "/api/v1/invitations"


@pytest.fixture
def game(users):
    return open_game(users[0], 2, visibility="public")


@pytest.fixture
def invite(game, apis):
    return lambda **body: apis[0].post(url(game, "invitations"), body)


def pending(api):
    return api.get(MINE).json()["results"]


@pytest.mark.parametrize("body", [{"username": " BEN "}, {"email": "Ben@Example.org"}])
def test_an_invitation_holds_a_seat_until_it_is_accepted(game, invite, apis, body):
    sent = invite(**body)
    assert (sent.status_code, invite(**body).json()) == (201, sent.json())
    assert (notices("invitation"), view(game)["held_seats"]) == (["ben"], 1)
    assert refusal(apis[2].post(url(game, "seats"))) == (409, "game_full")
    (received,) = pending(apis[1])
    assert (received["inviter_name"], received["game"]["id"]) == ("ana", game)
    assert refusal(apis[2].post(f"{MINE}/{received['id']}/acceptance")) == (404, "not_found")
    for _ in range(2):
        assert apis[1].post(f"{MINE}/{received['id']}/acceptance").json()["status"] == "active"
    assert pending(apis[1]) == []


def test_an_invitation_admits_to_a_private_game_without_its_code(users, apis):
    game = open_game(users[0], 3)
    invitations.invite(users[0], game, invitations.Invitee("ben"))
    assert apis[1].get(url(game)).json()["invite_code"] is None
    assert apis[1].post(url(game, "seats")).json()["held_seats"] == 0


def test_declining_or_revoking_frees_the_seat(game, invite, apis):
    first = invite(username="ben").json()["id"]
    assert refusal(invite(username="cat")) == (409, "game_full")
    assert [apis[1].delete(f"{MINE}/{first}").status_code for _ in range(2)] == [204, 204]
    second = invite(username="cat").json()["id"]
    assert apis[0].delete(url(game, "invitations", second)).status_code == 204
    assert refusal(apis[2].post(f"{MINE}/{second}/acceptance")) == (409, "invitation_closed")
    assert view(game)["held_seats"] == 0


def test_an_invitation_never_shows_which_account_has_an_address(users, apis):
    game = open_game(users[0], 5, visibility="public")
    lobby.join(users[2], game)
    for address in ("ben@example.org", "cat@example.org", "nobody@example.org"):
        sent = apis[0].post(url(game, "invitations"), {"email": address}).json()
        assert (sent["name"], sent["email"], sent["status"]) == (None, address, "pending")
    assert b"@" not in apis[2].get(url(game, "invitations")).content


def test_an_unverified_claim_to_an_address_does_not_get_its_invitations(game, invite):
    squatter = api_for(make_user("sam", verified=False, email="new@example.org"))
    sent = invite(email="new@example.org").json()
    assert (pending(squatter), notices("invitation")) == ([], ["new@example.org"])
    assert refusal(squatter.post(f"{MINE}/{sent['id']}/acceptance")) == (404, "not_found")


def test_only_a_verified_account_invites(db, users):
    sam = make_user("sam", verified=False)
    response = api_for(sam).post(url(open_game(sam), "invitations"), {"username": "ben"})
    assert refusal(response) == (403, "email_unverified")


def test_a_blocked_inviter_reaches_nobody_and_is_not_told(invite, users, apis):
    block(users[1], "ana")
    assert invite(username="ben").status_code == 201
    assert (pending(apis[1]), notices("invitation")) == ([], [])


def test_one_person_cannot_be_pestered_by_revoking_and_inviting_again(game, invite, apis, settings):
    settings.TAKE6_RATE_LIMITS = True
    for _ in range(invitations.INVITATIONS_PER_PAIR.most):
        apis[0].delete(url(game, "invitations", invite(username="ben").json()["id"]))
    refused = invite(username="ben")
    assert (refusal(refused), int(refused["Retry-After"]) > 0) == ((429, "rate_limited"), True)


def test_invitations_lapse_with_their_game_and_are_then_forgotten(clock, invite, apis):
    invite(email="ben@example.org")
    pass_time(clock, days=31)
    assert pending(apis[1]) == []
    invitations.prune()
    assert not Invitation.objects.exists()


def test_a_rematch_invites_the_same_people_to_the_same_rules(users, apis):
    game = start_game(users[:2], bots=["normal"], rules={"preset": "classic", "rounds": 1})
    assert refusal(apis[1].post(url(game, "rematch"))) == (409, "game_not_ended")
    old = play_until(game)
    offered = apis[1].post(url(game, "rematch"))
    new = offered.json()
    assert (offered.status_code, new["rules"], new["held_seats"]) == (201, old["rules"], 1)
    assert apis[1].post(url(game, "rematch")).json()["id"] == new["id"]
    assert view(game, users[0])["rematch_id"] == new["id"]
    assert [each["game"]["id"] for each in pending(apis[0])] == [new["id"]]
    joined = apis[0].post(url(game, "rematch")).json()
    assert [player["name"] for player in joined["players"]] == ["ben", "Normal bot", "ana"]
    assert (joined["status"], Game.objects.count()) == ("active", 2)


def test_a_rematch_holds_no_seat_for_someone_whom_its_host_has_blocked(users, apis):
    game = start_game(users[:3], rules={"rounds": 1})
    play_until(game)
    blocks.block(users[0], "ben")
    assert apis[0].post(url(game, "rematch")).json()["held_seats"] == 1
    assert (len(pending(apis[1])), len(pending(apis[2]))) == (0, 1)


def test_a_rematch_from_an_unverified_account_sends_no_mail(users, apis):
    game = start_game(users[:2], rules={"rounds": 1})
    play_until(game)
    User.objects.filter(pk=users[0].pk).update(email_verified_at=None)
    assert apis[0].post(url(game, "rematch")).status_code == 201
    assert (len(pending(apis[1])), notices("invitation")) == (1, [])


def test_one_no_frees_the_seats_held_by_name_and_by_address(users, apis):
    game = open_game(users[0], 4)
    for body in [{"username": "ben"}, {"email": "ben@example.org"}, {"email": "eva@example.org"}]:
        apis[0].post(url(game, "invitations"), body)
    apis[1].delete(f"{MINE}/{pending(apis[1])[0]['id']}")
    assert (pending(apis[1]), view(game)["held_seats"]) == ([], 1)
