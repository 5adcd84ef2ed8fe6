from unittest import mock

import pytest
from django.core import mail

from outbox import digests, upkeep
from outbox.channels import ChannelDown, Rejected
from outbox.models import Notice, Outage
from tests.admin.helpers import (
    LOG,
    OUTBOX,
    act,
    found,
    list_confirmation,
    logged,
    read,
    staff_browser,
    words,
)
from tests.clubs.helpers import club_of
from tests.games.helpers import start_game


@pytest.fixture
def failed(users):
    with mock.patch(
        "outbox.mail.carrier.MailCarrier.send", side_effect=Rejected("554 Looks like spam")
    ):
        start_game(users[:2])
    return list(Notice.objects.filter(status="failed").values_list("pk", flat=True))


def test_a_failed_mail_shows_its_error_and_is_sent_by_a_retry(failed, support):
    assert "554 Looks like spam" in words(support.get(OUTBOX))
    assert found(support, OUTBOX, trouble="errors") == set(failed)

    act(support, OUTBOX, failed[0], "retry")

    assert (len(mail.outbox), Notice.objects.get(pk=failed[0]).status) == (1, "sent")
    to = Notice.objects.get(pk=failed[0]).user_id
    assert logged() == [("sam", str(failed[0]), f"Retried notice {failed[0]} to account {to}.")]
    assert "Your turn by mail" in words(support.get(LOG))
    assert "It has been sent" in words(support.post(f"{OUTBOX}{failed[0]}/retry/", follow=True))
    assert len(mail.outbox) == 1


def test_all_that_a_filter_finds_can_be_retried(failed, support):
    everything = {"action": "retry", "index": 0, "select_across": 1, "_selected_action": failed[0]}
    asking = support.post(f"{OUTBOX}?status=failed", everything)
    ticked = [notice.pk for notice in asking.context["targets"]]
    support.post(OUTBOX, {"action": "retry", "confirmed": 1, "_selected_action": ticked})
    assert len(mail.outbox) == 2


def test_too_many_at_once_are_refused(users, support):
    Notice.objects.bulk_create(Notice(kind="reminder", status="failed") for _ in range(501))
    everything = {"action": "retry", "index": 0, "select_across": 1, "_selected_action": 1}
    assert "1 to 500 rows" in words(support.post(OUTBOX, everything, follow=True))


def test_a_retry_needs_its_permission(failed):
    viewer = staff_browser("vic", permissions=["view_notice"])
    assert "554 Looks like spam" in read(viewer, OUTBOX, failed[0])
    assert viewer.post(f"{OUTBOX}{failed[0]}/retry/").status_code == 403


def test_the_retry_page_names_the_recipient(failed, users, support):
    notice = Notice.objects.get(user=users[1])
    page = words(support.get(f"{OUTBOX}{notice.pk}/retry/"))
    assert "Your turn by mail to ben (ben@example.org)" in page


def test_a_mail_that_is_being_sent_is_not_retried(failed, support):
    submit = list_confirmation(support, OUTBOX, "retry", failed[:1])
    pages = []

    def send_slowly(*sent):
        pages.append(words(submit()))
        pages.append(upkeep.retry(Notice.objects.filter(pk=failed[0])))

    with mock.patch("outbox.mail.carrier.MailCarrier.send", side_effect=send_slowly) as send:
        upkeep.retry(Notice.objects.filter(pk=failed[0]))

    assert "It is being sent right now." in pages[0]
    assert (pages[1], send.call_count, logged()) == (0, 1, [])
    assert Notice.objects.get(pk=failed[0]).status == "sent"


def test_an_outage_with_nothing_to_send_is_no_alarm_and_a_test_mail_ends_it(support):
    Outage.objects.create(channel="mail", error="535 wrong password", retry_at="2999-01-01T00:00Z")
    assert "535 wrong password" not in words(support.get(OUTBOX))
    assert "535 wrong password" in words(support.get("/admin/"))

    with mock.patch("outbox.mail.carrier.MailCarrier.send", side_effect=ChannelDown("421 busy")):
        assert "Sending mail began to fail" in words(support.post(f"{OUTBOX}test/", follow=True))
    support.post(f"{OUTBOX}test/")

    assert (mail.outbox[0].subject, Outage.objects.count()) == ("A test mail from Take 6", 0)


def test_a_test_mail_needs_its_permission(db):
    viewer = staff_browser("vic", permissions=["view_notice"])
    assert viewer.post(f"{OUTBOX}test/").status_code == 403


def test_a_clubs_notice_is_listed_without_a_game(support):
    club, (ana,) = club_of(1)
    news = Notice.objects.create(user=ana, kind="club_news", topic=club.topic, status="sent")

    assert news.pk in found(support, OUTBOX)
    assert club.topic not in support.get(OUTBOX).text
    assert "Club news by mail" in read(support, OUTBOX, news.pk)


def test_a_digest_is_no_game_and_is_read_only_by_a_logged_look(users, trusted):
    start_game([users[0], trusted.user])
    topic = digests.topic_of(users[0].pk)
    digest = Notice.objects.create(user=users[0], topic=topic, status="sent", text="Hand: 3 40")

    assert topic not in trusted.get(OUTBOX).text
    assert "Hand: 3 40" not in read(trusted, OUTBOX, digest.pk)
    assert "Hand: 3 40" in act(trusted, OUTBOX, digest.pk, "read")
    assert logged()[0][2].endswith("while seated in a game with this player.")


def test_a_test_mail_does_not_promise_to_clear_the_warning_of_refusals(support):
    assert "was refused stays for up to a day" in words(support.get(f"{OUTBOX}test/"))
