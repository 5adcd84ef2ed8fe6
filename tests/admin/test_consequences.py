"""What staff do holds outside the admin too."""

from datetime import timedelta

import pytest

from community.clubs.actions import invitations as club_invitations
from community.clubs.actions.membership import found_club
from community.clubs.models import ClubInvitation
from games.actions import invitations, lobby, resignation, staff
from games.actions.invitations import Invitee
from games.models import Invitation
from games.rules.replay import replay
from games.tables import exports, store
from tests.admin.helpers import GAMES, USERS, act, read
from tests.games.helpers import open_game


def test_a_ban_closes_the_invitations_to_the_account_and_from_it(users, support):
    ana, ben, cat = users
    game = open_game(ana, seats=4, visibility="public")
    lobby.join(ben, game)
    sent = invitations.invite(ben, game, Invitee(email="stranger@example.org"))
    other = invitations.invite(ana, game, Invitee(username="cat"))
    received = invitations.invite(cat, open_game(cat), Invitee(email=ben.email))

    act(support, USERS, ben.pk, "ban")

    statuses = dict(Invitation.objects.values_list("pk", "status"))
    assert statuses == {sent.pk: "revoked", other.pk: "pending", received.pk: "declined"}


def test_a_ban_closes_invitations_to_clubs_for_good(users, support):
    ana, ben, _cat = users
    his, hers = (found_club(each, "Office").club.pk for each in (ben, ana))
    sent = club_invitations.invite(ben, his, Invitee(username="cat"))
    other = club_invitations.invite(ana, hers, Invitee(username="cat"))
    received = club_invitations.invite(ana, hers, Invitee(email=ben.email))

    act(support, USERS, ben.pk, "ban")
    act(support, USERS, ben.pk, "unban")

    statuses = dict(ClubInvitation.objects.values_list("pk", "status"))
    assert statuses == {sent.pk: "revoked", other.pk: "pending", received.pk: "declined"}


def test_time_added_in_a_pause_is_told_without_a_deadline(game, support):
    staff.pause(game)
    staff.extend_deadline(game, timedelta(days=1))
    assert "added time for when the game goes on." in read(support, GAMES, game)


@pytest.mark.parametrize("resigns_too", [False, True])
def test_a_game_whose_resigned_seat_was_given_still_verifies(game, users, resigns_too):
    resignation.resign(users[1], game)
    staff.give_seat(game, 2, users[2])
    if resigns_too:
        resignation.resign(users[2], game)
    staff.cancel(game)

    record = exports.whole_record(store.read_table(game))

    replay(record)
    assert [each["type"] for each in record["events"]].count("player_resigned") == resigns_too
