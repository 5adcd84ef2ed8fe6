"""Where an invitation to a club shows, and reporting the club's name."""

import json

import pytest
from django.db import transaction

from accounts.actions import blocks
from accounts.actions.deletion import erase
from accounts.actions.verification import claim_address
from community.clubs.actions import invitations, membership
from community.reports.models import Report
from core.live_events import published
from games.actions.invitations import Invitee
from outbox.mail import addresses
from outbox.models import Notice
from tests.accounts.helpers import api_for, make_user
from tests.admin.helpers import staff_browser
from tests.clubs.helpers import club_of, start
from tests.mail.incoming.replies import deliver, reply_to
from tests.mail.letters import last_to, sent_to
from tests.safety.test_reports import button
from tests.web.tab import Tab


@pytest.fixture
def heard():
    events = []

    def listen(event, **signal):
        if event.name == "club_invitation":
            events.append((json.loads(event.data)["id"], *event.user_ids))

    published.connect(listen)
    yield events
    published.disconnect(listen)


def waiting(user):
    return api_for(user).get("/api/v1/me/summary").json()["invitations"]


@pytest.mark.parametrize("way", ["home", "link", "declined", "revoked"])
def test_it_is_on_home_in_the_summary_and_in_the_stream_until_it_closes(db, heard, way):
    club, (ana,) = club_of(1)
    ben = make_user("ben")
    sent = invitations.invite(ana, club.pk, Invitee(email=ben.email))
    home = Tab(ben).open("/")
    assert ("Office" in home.text, waiting(ben), heard) == (True, 1, [(sent.pk, ben.pk)])
    {
        "home": lambda: home.submit("answer"),
        "link": lambda: membership.join(ben, club.pk, club.invite_code),
        "declined": lambda: invitations.decline(sent),
        "revoked": lambda: invitations.revoke(ana, club.pk, sent.pk),
    }[way]()
    assert ("Office" in home.open("/").text, waiting(ben)) == (False, 0)
    assert heard == [(sent.pk, ben.pk)] * 2
    assert club.members().count() == (2 if way in ("home", "link") else 1)


@pytest.mark.parametrize("by_organiser", [True, False])
def test_it_shows_nowhere_across_a_block(db, heard, by_organiser):
    club, (ana,) = club_of(1)
    ben = make_user("ben")
    blocks.block(*((ana, ben.username) if by_organiser else (ben, ana.username)))
    invitations.invite(ana, club.pk, Invitee(email=ben.email))
    assert ("Office" in Tab(ben).open("/clubs").text, waiting(ben), heard) == (False, 0, [])


def test_a_clubs_name_is_laid_at_whoever_chose_it_and_staff_remove_it(db):
    club, (ana, ben) = club_of(2)
    membership.change_member(ana, club.pk, ben.pk, organiser=True)
    membership.change_club(ben, club.pk, "Rude")
    membership.change_club(ana, club.pk, renew_link=True)
    cat, body = make_user("cat"), {"club_id": club.pk, "reason": "spam"}
    assert api_for(cat).post("/api/v1/reports", body).status_code == 404
    invitations.invite(ana, club.pk, Invitee(email=cat.email))
    Tab(cat).open(f"/report/club/{club.pk}").submit("report", reason="abuse")
    assert api_for(ana).post("/api/v1/reports", body).status_code == 201
    assert set(Report.objects.values_list("accused", "said")) == {(ben.pk, "Rude")}
    button(staff_browser("kim", "Support"), Report.objects.first(), "club_renamed")()
    club.refresh_from_db()
    assert (club.name, club.named_by) == (f"Club {club.pk}", None)
    assert "the name that you gave a club" in last_to(ben).body
    erase(ben)
    assert list(Report.objects.values_list("accused", "outcome")) == [(None, "club_renamed")] * 2


@pytest.mark.parametrize("verified", [False, True])
@pytest.mark.parametrize("order", [1, -1])
def test_one_mail_serves_for_a_name_and_an_address_until_it_is_withdrawn(db, verified, order):
    club, (ana,) = club_of(1)
    ben = make_user("ben", verified=verified)
    ways = [Invitee(username="ben"), Invitee(email=ben.email)][::order]
    sent = [invitations.invite(ana, club.pk, way) for way in ways]
    with transaction.atomic():
        claim_address(ben, ben.email)
    assert len(sent_to(ben)) == 1
    mailed = sent[0] if verified else next(each for each in sent if each.email)
    invitations.revoke(ana, club.pk, mailed.pk)
    assert ["“join”" in each.body for each in sent_to(ben)] == [True, True]


def test_a_member_is_not_told_to_wait_for_a_season_that_they_play_in(db):
    club, (ana, ben) = club_of(2)
    start(club, ana)
    assert "dealt in whenever a new matchday starts" in Tab(ben).open(f"/clubs/{club.pk}").text


def test_an_invitation_that_the_cap_holds_goes_once_when_its_address_is_verified(db, settings):
    settings.TAKE6_RATE_LIMITS = True
    club, (ana,) = club_of(1)
    ben = make_user("ben", verified=False)
    while addresses.UNVERIFIED_CAP.allows(addresses.mailbox(ben.email)):
        pass
    invitations.invite(ana, club.pk, Invitee(email=ben.email))
    assert sent_to(ben) == []
    with transaction.atomic():
        claim_address(ben, ben.email)
    assert not Notice.objects.filter(status=Notice.Status.PENDING).exists()
    (arrived,) = sent_to(ben)
    deliver(reply_to(arrived, "join"))
    assert club.members().filter(user=ben).exists()
