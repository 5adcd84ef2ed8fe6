from unittest import mock

import pytest
from django.core import mail

from outbox.channels import Rejected
from outbox.models import Notice
from tests.admin.helpers import OUTBOX, act, found, logged, read, staff_browser, words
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
    assert logged() == [("sam", str(failed[0]), f"Retried notice {failed[0]}.")]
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
