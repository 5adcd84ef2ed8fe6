"""Senders on their own threads, as in a server or a worker."""

import threading
from datetime import timedelta

import pytest
from django.db import OperationalError, connection
from django.utils import timezone

from core import threads
from core.postgres.pipeline import Pipeline
from games.actions import set_back
from outbox import backlog, channels, delivery, senders
from outbox.channels import Carrier, Channel, ChannelDown
from outbox.kinds import KINDS
from outbox.mail.carrier import MailCarrier
from outbox.models import Notice, Outage, SenderSlot
from tests.accounts.helpers import make_user
from tests.outbox.conftest import later
from tests.services.processes import wait_until


class Gate:
    """In the place of a carrier's `send`. Each call waits until the gate is open."""

    def __init__(self):
        self.entered, self.open = [], threading.Event()

    def __call__(self, notice, to, message):
        self.entered.append(notice.pk)
        assert self.open.wait(20)

    def holds(self, count):
        wait_until(lambda: len(self.entered) == count, f"{count} sends", 10)


@pytest.fixture
def gate(db, monkeypatch, settings):
    settings.TAKE6_SENDERS = 4
    gate = Gate()
    monkeypatch.setattr(MailCarrier, "send", gate)
    monkeypatch.setattr("sys.setswitchinterval", lambda seconds: None)
    threads.allow()
    yield gate
    gate.open.set()
    threads.finish()


def waiting(user, count=1, kind="news", **fields):
    notices = [Notice(kind=kind, user=user, **fields) for _ in range(count)]
    return [notice.pk for notice in Notice.objects.bulk_create(notices)]


def sent(count):
    wait_until(lambda: Notice.objects.filter(status="sent").count() == count, f"{count} sent", 10)


def idle():
    wait_until(lambda: not threads._busy, "the senders to end", 10)


def test_what_people_ask_for_is_urgent_and_turn_mail_is_not():
    urgent = {name for name, kind in KINDS.items() if kind.is_urgent}
    assert {"verify_email", "reset_password", "address_change", "answer"} <= urgent
    assert not urgent & {"your_turn", "reminder", "moved_for_you", "digest", "invitation"}


def test_four_go_at_once_and_none_twice(ana, gate):
    backlog = waiting(ana, 12)
    delivery.deliver()
    gate.holds(4)
    backlog += waiting(ana)
    delivery.deliver()
    assert threads._busy == 4
    gate.open.set()
    sent(13)
    assert sorted(gate.entered) == backlog


def test_urgent_mail_is_the_next_to_go(ana, gate, settings):
    settings.TAKE6_SENDERS = 1
    first, *backlog = waiting(ana, 4)
    delivery.deliver()
    gate.holds(1)
    urgent = waiting(ana, 2, kind="way_back")
    gate.open.set()
    sent(6)
    assert gate.entered == [first, *urgent, *backlog]


def test_a_send_of_ten_minutes_keeps_its_notice_and_its_slot(ana, gate, settings, monkeypatch):
    settings.TAKE6_SENDERS = 1
    monkeypatch.setattr(senders, "RENEWAL_SECONDS", 0.02)
    first, second = waiting(ana, 2)
    delivery.deliver()
    gate.holds(1)
    with later(minutes=10):
        soon = timezone.now() + senders.LEASE / 2
        wait_until(SenderSlot.objects.filter(held_until__gt=soon).exists, "a renewal", 10)
        assert [notice.pk for notice in backlog.due()] == [second]
        assert senders.free_slots("mail", 1) == []
        gate.open.set()
        sent(2)
    assert gate.entered == [first, second]


@pytest.mark.parametrize("failing", ["SELECT", 'UPDATE "outbox_notice"'])
def test_a_database_that_fails_after_a_send_causes_no_second(ana, gate, monkeypatch, failing):
    failures = [OperationalError("the server closed the connection")] * 2

    def fail(execute, sql, *rest):
        if failures and sql.startswith(failing):
            raise failures.pop()
        return execute(sql, *rest)

    def fail_prepared(pipeline, statements, in_transaction, run=Pipeline.run):
        return fail(lambda _sql: run(pipeline, statements, in_transaction), statements[-1][0])

    def send(*_):
        connection.execute_wrappers.append(fail)
        monkeypatch.setattr(Pipeline, "run", fail_prepared)

    monkeypatch.setattr(senders, "RETRY_SECONDS", 0)
    monkeypatch.setattr(MailCarrier, "send", send)
    waiting(ana)
    delivery.deliver()
    idle()
    assert (failures, list(Notice.objects.values_list("status", "attempts"))) == ([], [("sent", 1)])


def test_a_clock_that_is_set_back_leaves_a_sender_its_notice(ana, gate):
    with later(days=400):
        waiting(ana)
        delivery.deliver()
        gate.holds(1)
    set_back.mend_stamps()
    assert not backlog.due().exists()
    with later(seconds=senders.LEASE.seconds + 1):
        assert backlog.due().exists(), "if its sender has died"


def test_a_sender_that_was_taken_for_dead_overwrites_nothing(ana, smtp):
    waiting(ana)
    frozen = senders.Sender("mail", 0)
    assert frozen.take_slot()
    assert frozen.lease(Notice.objects.get())
    with later(seconds=senders.LEASE.seconds + 1):
        delivery.deliver()
        frozen.renew()
    assert (len(smtp.raw), frozen.has_slot, frozen.leased().exists()) == (1, False, False)


def test_a_slow_endpoint_delays_neither_other_accounts_nor_other_channels(ana, gate, monkeypatch):
    stuck = Gate()

    class Hook(Carrier):
        def send(self, notice, to, message):
            if notice.user_id == ana.pk:
                stuck(notice, to, message)

    monkeypatch.setitem(channels.CHANNELS, "hook", Channel("hook", "", Hook, is_short=True))
    gate.open.set()
    slow = waiting(ana, 6, channel="hook")
    waiting(make_user("ben"), 2, channel="hook")
    waiting(ana, 2)
    delivery.deliver()
    sent(4)
    stuck.holds(1)
    stuck.open.set()
    sent(10)
    assert stuck.entered == slow


def test_a_server_that_takes_one_connection_gets_all_through_that_one(ana, gate, monkeypatch):
    connection = threading.Lock()

    def send(carrier, *arguments):
        if not connection.acquire(blocking=False):
            raise ChannelDown("421 Too many connections")
        gate(*arguments)
        connection.release()

    monkeypatch.setattr(MailCarrier, "send", send)
    waiting(ana, 8)
    delivery.deliver()
    wait_until(lambda: threads._busy == 1, "three senders to rest", 10)
    assert not Outage.objects.exists()
    gate.open.set()
    sent(8)


def test_senders_that_fail_together_rest_once_and_one_tries_for_all(ana, gate, monkeypatch):
    def refuse(carrier, *arguments):
        gate(*arguments)
        raise ChannelDown("421 Closed")

    monkeypatch.setattr(MailCarrier, "send", refuse)
    waiting(ana, 8)
    delivery.deliver()
    gate.holds(4)
    gate.open.set()
    idle()
    assert Outage.objects.get().failures == 1
    with later(seconds=6):
        delivery.deliver()
        idle()
    assert (len(gate.entered), Outage.objects.get().failures) == (5, 2)


def test_a_send_that_was_under_way_does_not_end_a_rest(ana, gate):
    waiting(ana)
    delivery.deliver()
    gate.holds(1)
    Outage.objects.create(channel="mail", retry_at=timezone.now() + timedelta(minutes=1))
    gate.open.set()
    sent(1)
    assert Outage.objects.exists()


def test_a_stopping_process_finishes_the_mail_in_hand_and_takes_no_other(ana, gate, settings):
    settings.TAKE6_SENDERS = 1
    waiting(ana, 2)
    delivery.deliver()
    gate.holds(1)
    threads.stopping.set()
    gate.open.set()
    idle()
    assert [notice.status for notice in Notice.objects.order_by("pk")] == ["sent", "pending"]
    assert senders.free_slots("mail", 1) == [0]


def test_idle_threads_linger_and_then_only_a_few_stay(gate, monkeypatch):
    monkeypatch.setattr(threads, "LINGER_SECONDS", 0.05)
    for _ in range(threads.MOST_IDLE + 2):
        threads.start(gate.open.wait, "waiting")
    gate.open.set()
    idle()
    wait_until(lambda: len(threads._idle) == threads.MOST_IDLE, "the others to end", 10)
