import pytest
from django.core import mail

from accounts.actions import blocks
from games.actions import invitations
from games.actions.invitations import Invitee
from games.links import tokens
from games.links.tokens import Purpose
from outbox import delivery
from tests.accounts.helpers import api_for, make_user
from tests.games.helpers import open_game, pass_time, tasks_lost
from tests.mail.letters import html_of, last_to, reply_token, sent_to
from tests.outbox.fcm import fcm_server


@pytest.fixture
def host(db, settings):
    settings.TAKE6_REPLY_ADDRESS = "play@take6.test"
    return make_user("Cheap pills")


def invite(host, **invitee):
    return invitations.invite(host, open_game(host, 3, name="Buy pills"), Invitee(**invitee))


def test_an_invitation_to_a_stranger_has_only_a_first_name_and_can_be_refused(host, client):
    invite(host, email="new@example.org", name="Pills for you", language="es")
    sent = last_to("new@example.org")
    assert "pills" not in (sent.subject + sent.body + html_of(sent)).lower()
    assert sent.subject == "Cheap te invita a una partida de Take 6"
    client.post(sent.extra_headers["List-Unsubscribe"].strip("<>"))
    invite(host, email="new@example.org")
    assert len(mail.outbox) == 1


@pytest.mark.parametrize("invitee", [{"username": "ben"}, {"email": "ben@example.org"}])
def test_an_invitation_to_an_account_says_who_and_what(host, invitee):
    ben = make_user("ben")
    invitation = invite(host, **invitee)
    assert "Cheap pills invites you to play: Buy pills" in last_to(ben).body
    assert "Time for each move: 2\xa0days" in last_to(ben).body
    found = tokens.read(reply_token(last_to(ben)), Purpose.REPLY)
    assert (found.invitation, found.user, found.address) == (invitation, ben, ben.email)


def test_an_unverified_account_is_invited_by_push_alone(host, settings, tmp_path):
    api_for(make_user("ben", verified=False)).put("/api/v1/tokens/current/push", {"token": "a"})
    with fcm_server(settings, tmp_path) as google:
        invitation = invite(host, username="ben")
    assert [sent.to for sent in mail.outbox] == [[host.email]]
    assert google.sent[0]["data"]["invitation_id"] == invitation.pk


def test_an_invitation_revoked_or_blocked_before_it_leaves_is_dropped(host):
    ben = make_user("ben")
    with tasks_lost():
        invitation = invite(host, email="new@example.org")
        invitations.revoke(host, invitation.game_id, invitation.pk)
        invite(host, username="ben")
        blocks.block(ben, host.username)
    delivery.queue_due()
    assert not mail.outbox


def test_an_invitation_over_the_cap_of_its_address_goes_the_next_day(db, clock, settings):
    settings.TAKE6_RATE_LIMITS = True
    for host in (make_user(f"host{number}") for number in range(11)):
        invitations.invite(host, open_game(host), Invitee(email="sam@example.net"))
    assert len(sent_to("sam@example.net")) == 10
    pass_time(clock, hours=25)
    delivery.queue_due()
    assert len(sent_to("sam@example.net")) == 11
