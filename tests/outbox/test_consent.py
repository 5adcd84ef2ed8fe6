"""Who gets mail at all: verification, the cap, refusals, preferences and quiet hours."""

from datetime import datetime, time, timedelta

import pytest
import time_machine
from django.core import mail
from django.test import Client

from core.problems import Problem
from outbox import delivery, preferences
from outbox.mail import addresses
from outbox.models import Notice
from outbox.notices import post
from outbox.preferences import QuietHours
from tests.accounts.helpers import make_user
from tests.outbox.conftest import later

NIGHT = QuietHours(time(22), time(8))
at = datetime.fromisoformat


def unsubscribe_link():
    return mail.outbox[-1].extra_headers["List-Unsubscribe"].strip("<>")


def one_click(link, **form):
    return Client(enforce_csrf_checks=True).post(link, form or {"List-Unsubscribe": "One-Click"})


def test_game_mail_goes_only_to_verified_addresses_of_open_accounts(ana):
    newcomer = make_user("new", verified=False)
    post("news", user_id=newcomer.id)
    post("news", user_id=ana.id, address="other@example.org")
    post("news", user_id=make_user("gone", is_active=False).id)
    assert not mail.outbox
    assert addresses.mail_status(newcomer).code == "unverified"


def test_every_kind_and_spelling_shares_one_cap(ana, settings):
    settings.TAKE6_RATE_LIMITS = True
    for n in range(6):
        post("welcome", address=f"v.ictim+{n}@gmail.com")
        post("way_back", address="Victim@googlemail.com")
    assert len(mail.outbox) == 10
    for _ in range(11):
        post("welcome", user_id=ana.id)
    with later(hours=25):
        post("welcome", address="victim@gmail.com")
    assert len(mail.outbox) == 22


def test_retries_do_not_use_up_the_cap(db, smtp, settings):
    settings.TAKE6_RATE_LIMITS = True
    smtp.answers["DATA"] = "451 Later"
    post("welcome", address="new@example.org")
    for hours in range(1, 12):
        with later(hours=hours):
            delivery.queue_due()
    assert (Notice.objects.get().status, Notice.objects.get().attempts) == ("pending", 12)


def test_a_refusal_stops_every_kind_and_only_the_reader_can_undo_it(db):
    post("welcome", address="victim@example.org")
    link = unsubscribe_link()
    assert one_click(link).status_code == 200
    addresses.lift_suspension("victim@example.org")
    post("way_back", user_id=make_user("victim", verified=False).id)
    post("welcome", address="VICTIM+x@example.org")
    assert len(mail.outbox) == 1
    one_click(link, undo="")
    post("welcome", address="victim@example.org")
    assert len(mail.outbox) == 2


def test_a_link_from_before_verifying_says_that_game_mail_goes_on(db):
    post("welcome", address="zoe@example.org")
    link = unsubscribe_link()
    zoe = make_user("zoe")
    for page in (Client().get(link), one_click(link)):
        assert "its account still gets game mail" in page.text
    post("news", user_id=zoe.id)
    assert len(mail.outbox) == 2
    assert "still gets game mail" not in Client().get(unsubscribe_link()).text


def test_opening_the_link_changes_nothing_and_one_click_stops_game_mail(ana):
    post("news", user_id=ana.id)
    link = unsubscribe_link()
    assert Client().get(link).status_code == Client().head(link).status_code == 200
    assert addresses.mail_status(ana).code == "ok"
    assert b"You are unsubscribed" in one_click(link).content
    post("news", user_id=ana.id)
    assert len(mail.outbox) == 1
    assert addresses.mail_status(ana).code == "unsubscribed"
    post("way_back", user_id=ana.id)
    assert "List-Unsubscribe" not in mail.outbox[1].extra_headers


def test_a_forged_link_and_one_sent_to_a_former_address_do_nothing(ana):
    post("news", user_id=ana.id)
    link = unsubscribe_link()
    assert one_click(link.replace(ana.id, make_user("ben").id)).status_code == 404
    ana.email = "new@example.org"
    ana.save()
    assert one_click(link).status_code == 404


@pytest.mark.parametrize(("reason", "sent"), [("bounced", 1), ("complained", 0)])
def test_only_the_way_back_into_an_account_passes_a_bounce(ana, reason, sent):
    addresses.suspend(ana.email, reason)
    post("welcome", user_id=ana.id)
    post("way_back", user_id=ana.id)
    assert len(mail.outbox) == sent


def test_kinds_are_switched_one_by_one_and_per_channel(ana):
    preferences.switch(ana.id, mail={"news": False})
    preferences.switch(ana.id, mail={"reminder": False}, push={"game_over": False})
    preferences.switch(ana.id, mail={"reminder": True})
    now = preferences.of(ana.id)
    assert [kind for kind, on in now.kinds["mail"].items() if not on] == ["news"]
    assert [kind for kind, on in now.kinds["push"].items() if not on] == ["game_over"]
    with pytest.raises(Problem, match="your_turn"):
        preferences.switch(ana.id, mail={"welcome": False})


@pytest.mark.parametrize(
    ("hours", "now", "useful_until", "held_until"),
    [
        (NIGHT, "2027-01-10T20:59Z", None, None),
        (NIGHT, "2027-01-10T21:00Z", None, "2027-01-11T07:00Z"),
        (NIGHT, "2027-01-11T03:00Z", "2027-01-11T09:00Z", "2027-01-11T07:00Z"),
        (NIGHT, "2027-01-11T03:00Z", "2027-01-11T08:59Z", None),
        (NIGHT, "2027-01-11T07:00Z", None, None),
        (NIGHT, "2027-03-27T22:00Z", None, "2027-03-28T06:00Z"),
        (QuietHours(time(14), time(16)), "2027-01-10T14:00Z", None, "2027-01-10T15:00Z"),
        (QuietHours(time(0), time(2, 30)), "2027-10-31T01:10Z", None, "2027-10-31T01:30Z"),
    ],
)
def test_quiet_hours_follow_the_local_clock(hours, now, useful_until, held_until):
    found = hours.hold_until(at(now), "Europe/Madrid", useful_until and at(useful_until))
    assert found == (held_until and at(held_until))


def test_quiet_hours_hold_only_what_can_wait(ana):
    preferences.set_quiet_hours(ana.id, NIGHT)
    now = at("2027-01-10T23:00Z")
    with time_machine.travel(now) as clock:
        post("news", user_id=ana.id, params={"subject": "Can wait"})
        post("news", user_id=ana.id, useful_until=now + timedelta(hours=5))
        post("way_back", user_id=ana.id)
        assert [sent.subject for sent in mail.outbox] == ["Hello", "Hello"]
        clock.shift(timedelta(hours=9))
        delivery.queue_due()
    assert mail.outbox[2].subject == "Can wait"


@time_machine.travel(at("2027-01-10T23:00Z"))
def test_ending_quiet_hours_releases_what_they_held(ana):
    preferences.set_quiet_hours(ana.id, NIGHT)
    post("news", user_id=ana.id)
    preferences.set_quiet_hours(ana.id, None)
    delivery.queue_due()
    assert len(mail.outbox) == 1
