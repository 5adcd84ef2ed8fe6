from datetime import timedelta

from django.core import mail
from django.db import connection, transaction
from django.test.utils import CaptureQueriesContext
from django.utils import timezone

from outbox import delivery, notices, upkeep
from outbox.models import Notice
from outbox.notices import Post, post, post_many
from tests.accounts.helpers import make_user
from tests.outbox.conftest import LINK, later


def test_a_notice_is_sent_after_the_commit(ana):
    with transaction.atomic():
        post("news", user_id=ana.id)
        assert not mail.outbox
    assert [sent.to for sent in mail.outbox] == [[ana.email]]
    assert LINK in mail.outbox[0].body


def test_a_notice_is_rolled_back_with_its_change(ana):
    with transaction.atomic():
        post("news", user_id=ana.id)
        transaction.set_rollback(True)
    assert not mail.outbox
    assert not Notice.objects.exists()


def test_a_key_posts_once_and_no_key_posts_each_time(ana):
    for key in ("same", "same", "", ""):
        post("news", user_id=ana.id, key=key)
    assert len(mail.outbox) == 3


def test_many_notices_take_one_insert(ana):
    with transaction.atomic(), CaptureQueriesContext(connection) as queries:
        post_many(Post("news", ana.id, key=str(n)) for n in range(10))
    assert len(queries) == 2  # the other reads the accounts' webhooks and browsers
    assert len(mail.outbox) == 10


def test_a_delayed_notice_waits_for_the_sweep(ana):
    post("news", user_id=ana.id, delay=timedelta(seconds=60))
    delivery.queue_due()
    assert not mail.outbox
    assert upkeep.backlog().count == 0
    with later(seconds=90):
        assert upkeep.backlog().age.seconds == 30
        delivery.queue_due()
    assert len(mail.outbox) == 1


def test_obsolete_and_expired_notices_are_dropped(ana):
    post("news", user_id=ana.id, params={"obsolete": True})
    post("news", user_id=ana.id, useful_until=timezone.now())
    assert not mail.outbox
    assert [notice.status for notice in Notice.objects.all()] == ["dropped", "dropped"]


def test_a_broken_or_unknown_notice_blocks_no_other(ana):
    post_many(
        [Post("news", ana.id, params={"raises": True}), Post("novel", ana.id), Post("news", ana.id)]
    )
    assert len(mail.outbox) == 1
    assert [(n.status, n.last_error) for n in Notice.objects.order_by("pk")] == [
        ("pending", "It raised RuntimeError; the log has the place."),
        ("pending", "No kind of notice is named novel."),
        ("sent", ""),
    ]


def test_a_notice_that_never_works_fails_in_the_end_and_can_be_retried(ana):
    post("news", user_id=ana.id, params={"raises": True})
    with later(days=15):
        delivery.queue_due()
        assert Notice.objects.get().status == "failed"
        Notice.objects.update(params={})
        assert upkeep.retry(Notice.objects.all()) == 1
        assert upkeep.retry(Notice.objects.all()) == 0
    assert len(mail.outbox) == 1


def test_the_stored_copy_holds_nothing_that_acts_for_the_recipient(db):
    post("welcome", address="new@example.org")
    notice = Notice.objects.get()
    assert "/unsubscribe/" in mail.outbox[0].body
    assert (notice.subject, notice.sent_to) == ("Hello", "new@example.org")
    assert "News" in notice.text
    assert "http" not in notice.text


def test_old_notices_are_pruned_but_not_those_that_wait(ana):
    post("news", user_id=ana.id)
    post("novel", user_id=ana.id)
    with later(days=29):
        upkeep.prune()
        assert Notice.objects.count() == 2
    with later(days=31):
        upkeep.prune()
    assert Notice.objects.get().kind == "novel"


def test_erasing_leaves_no_notice_of_the_account_or_its_address(ana):
    post("news", user_id=ana.id)
    post("welcome", address=ana.email.upper())
    post("welcome", address="other@example.org")
    notices.erase(ana.id, [ana.email])
    assert Notice.objects.get().address == "other@example.org"


def test_of_some_kinds_only_the_newest_per_account_and_topic_is_sent(ana):
    ben = make_user("ben")
    posts = [(ana, "a"), (ana, "a"), (ben, "a"), (ana, "b"), (ana, "a")]
    post_many(
        Post("score", user.id, topic=topic, params={"subject": str(number)})
        for number, (user, topic) in enumerate(posts)
    )
    assert [sent.subject for sent in mail.outbox] == ["2", "3", "4"]
