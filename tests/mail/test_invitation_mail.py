import pytest
from django.core import mail

from accounts.actions import blocks
from accounts.actions.settings import update_profile
from accounts.actions.verification import claim_address
from games.actions import invitations
from games.actions.invitations import Invitee
from games.links import tokens
from games.links.tokens import Purpose
from outbox import delivery
from outbox.mail import addresses
from tests.accounts.helpers import api_for, make_user
from tests.games.helpers import open_game, pass_time, tasks_lost
from tests.mail.incoming.replies import deliver, reply_to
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


SAM = "sam@example.net"


@pytest.fixture
def flooded(db, clock, settings):
    """The ten invitations that reached Sam. An eleventh is held back."""
    settings.TAKE6_RATE_LIMITS = True
    for host in (make_user(f"host{number}") for number in range(11)):
        invitations.invite(host, open_game(host, 3), Invitee(email=SAM))
    arrived = sent_to(SAM)
    mail.outbox.clear()
    return arrived


def invitations_to_sam():
    return [sent for sent in sent_to(SAM) if "/invitations/" in sent.body]


def test_answers_have_a_cap_of_their_own(flooded):
    deliver(reply_to(flooded[0], "help"))
    assert "still held for you" in last_to(SAM).body
    deliver(reply_to(flooded[1], "decline"))
    assert "You have declined" in last_to(SAM).body
    for sent in flooded:
        deliver(reply_to(sent, "help"))
    assert len(sent_to(SAM)) == 10


@pytest.mark.parametrize("by_joining", [True, False])
def test_a_held_invitation_goes_once_as_soon_as_its_address_is_verified(flooded, clock, by_joining):
    claimant = make_user("sam", False, email=SAM)
    assert invitations_to_sam() == []
    if by_joining:
        deliver(reply_to(flooded[0], "join"))
    else:
        claim_address(claimant, SAM)
    (held,) = invitations_to_sam()
    pass_time(clock, hours=25)
    delivery.queue_due()
    assert invitations_to_sam() == [held]
    assert deliver(reply_to(held, "join")) == "joined"


def test_a_bounced_invitation_is_sent_again_when_its_reader_turns_mail_on(host):
    sam = make_user("sam", email=SAM)
    addresses.suspend(SAM, "bounced")
    invitation = invitations.invite(host, open_game(host), Invitee(email=SAM))
    assert (invitation.obstacle, sent_to(SAM)) == ("bounced", [])
    for _ in range(2):
        update_profile(sam, {"resume_mail": True})
    invitation.refresh_from_db()
    assert (invitation.obstacle, len(invitations_to_sam())) == ("", 1)
