import socket
import threading
from concurrent.futures import ThreadPoolExecutor
from datetime import timedelta

import pytest
from aiosmtpd.smtp import AuthResult
from django.db import connection
from django.utils import timezone

from outbox import delivery, senders, upkeep
from outbox.mail import addresses
from outbox.models import Notice, Outage, SenderSlot, Suspension
from outbox.notices import Post, post, post_many
from tests.accounts.helpers import make_user
from tests.outbox.conftest import later
from tests.outbox.smtp import configure


def sweep_after(**delta):
    with later(**delta):
        delivery.queue_due()


def test_headers_arrive_unfolded(ana, smtp, settings):
    settings.TAKE6_SITE_URL = "https://a-rather-long-host-name.games.example.org"
    answered = f"<{'x' * 90}@mail.example.org>"
    post("news", user_id=ana.id, topic="g1", params={"answers": answered})
    lines = smtp.raw[0].decode().split("\r\n")
    [unsubscribe] = [line for line in lines if line.startswith("List-Unsubscribe:")]
    assert unsubscribe.startswith(f"List-Unsubscribe: <{settings.TAKE6_SITE_URL}/unsubscribe/")
    assert unsubscribe.endswith(">")
    assert "List-Unsubscribe-Post: List-Unsubscribe=One-Click" in lines
    assert f"In-Reply-To: {answered}" in lines
    assert f"References: <topic.g1@take6.test> {answered}" in lines
    assert "Auto-Submitted: auto-replied" in lines


def test_a_topic_is_one_thread_over_one_connection(ana, smtp):
    post_many([Post("news", ana.id, topic=topic) for topic in ("g1", "g1", "g2")])
    first, second, other = smtp.messages
    assert first["References"] == second["References"] != other["References"]
    assert first["Message-ID"] != second["Message-ID"]
    assert first["Auto-Submitted"] == "auto-generated"
    assert len(smtp.sessions) == 1


@pytest.mark.parametrize(
    "subject", ["=?utf-8?q?Hi?=", "¡Ñandú! " * 12 + "🐂", "=?utf-8?q?ñ?= " * 9 + "."]
)
def test_a_subject_reads_as_it_was_written(ana, smtp, subject):
    post("news", user_id=ana.id, params={"subject": subject})
    assert smtp.messages[0]["Subject"] == subject


def test_no_text_can_add_a_header(ana, smtp):
    attack = "\r\nBcc: eve@example.org"
    post("news", user_id=ana.id, params={"subject": f"Hi{attack}", "answers": f"<a@b>{attack}"})
    assert smtp.messages[0]["Bcc"] is None
    assert smtp.asked == [ana.email]


def test_an_outage_delays_mail_and_loses_none(ana, smtp):
    smtp.stop()
    for _ in range(3):
        post("news", user_id=ana.id)
    assert sorted(Notice.objects.values_list("attempts", flat=True)) == [0, 0, 1]
    assert addresses.mail_status(ana).code == "delayed"
    sweep_after(days=20)
    assert upkeep.backlog().count == 3
    smtp.start()
    sweep_after(days=20, minutes=3)
    assert len(smtp.raw) == 3
    assert addresses.mail_status(ana).code == "ok"


def test_a_silent_server_times_out(ana, settings):
    with socket.create_server(("127.0.0.1", 0)) as silent:
        configure(settings, EMAIL_URL=f"smtp://127.0.0.1:{silent.getsockname()[1]}")
        assert settings.EMAIL_TIMEOUT == 10
        settings.EMAIL_TIMEOUT = 0.05
        post("news", user_id=ana.id)
    assert "timed out" in Outage.objects.get().error
    assert Notice.objects.get().status == "pending"


@pytest.mark.filterwarnings("ignore:Session.login_data")
def test_a_wrong_password_loses_nothing(ana, smtp, settings):
    def check(server, session, envelope, mechanism, login):
        return AuthResult(success=login.password == b"p@ss/word", handled=False)

    smtp.stop()
    smtp.start(authenticator=check, auth_require_tls=False)
    configure(settings, EMAIL_URL=f"smtp://me:wrong@127.0.0.1:{smtp.port}")
    post("news", user_id=ana.id)
    assert Notice.objects.get().last_error.startswith("535")
    configure(settings, EMAIL_URL=f"smtp://me:p%40ss%2Fword@127.0.0.1:{smtp.port}")
    sweep_after(seconds=6)
    assert len(smtp.raw) == 1


@pytest.mark.parametrize(
    ("at", "answer"),
    [
        ("MAIL", "553 5.1.8 Sender address rejected: Domain not found"),
        ("MAIL", "530 5.7.0 Must issue a STARTTLS command first"),
        ("ana@example.org", "554 5.7.1 <ana@example.org>: Relay access denied"),
        ("ana@example.org", "550 relay not permitted"),
        ("ana@example.org", "550 Sender verify failed"),
        ("ana@example.org", "450 4.2.0 Greylisted"),
        ("ana@example.org", "421 4.3.2 Shutting down"),
        ("ana@example.org", "552 5.2.2 Mailbox full"),
        ("DATA", "451 4.3.0 Try again"),
        ("DATA", "554 Message rejected: Email address is not verified."),
    ],
)
def test_what_is_not_the_recipients_fault_is_tried_again(ana, smtp, at, answer):
    smtp.answers[at] = answer
    post("news", user_id=ana.id)
    assert Notice.objects.get().last_error == answer
    assert not Suspension.objects.exists()
    smtp.answers.clear()
    sweep_after(seconds=11)
    assert len(smtp.raw) == 1


def test_attempts_back_off_and_keep_their_message_id(ana, smtp):
    smtp.answers["DATA"] = "451 Later"
    post("news", user_id=ana.id)
    for seconds, attempts in [(9, 1), (11, 2), (29, 2), (32, 3)]:
        sweep_after(seconds=seconds)
        assert Notice.objects.get().attempts == attempts
    refused = smtp.last_offered
    smtp.answers.clear()
    sweep_after(hours=1)
    assert smtp.messages[0]["Message-ID"].encode() in refused


@pytest.mark.parametrize("answer", ["550 5.1.1 User unknown", "550 <relay@example.org> unknown"])
def test_a_permanent_refusal_suspends_only_that_address_until_it_is_lifted(ana, smtp, answer):
    smtp.answers[ana.email] = answer
    post_many([Post("news", ana.id), Post("news", make_user("ben").id), Post("news", ana.id)])
    sweep_after(hours=1)
    assert smtp.asked == [ana.email, "ben@example.org"]
    assert [n.status for n in Notice.objects.order_by("pk")] == ["failed", "sent", "dropped"]
    assert addresses.mail_status(ana).code == "bounced"
    smtp.answers.clear()
    addresses.lift_suspension(ana.email.upper())
    post("news", user_id=ana.id)
    assert smtp.messages[-1]["To"] == ana.email


def test_a_refused_text_is_not_retried_and_suspends_nobody(ana, smtp):
    smtp.answers["DATA"] = "554 5.7.1 Looks like spam"
    post("news", user_id=ana.id)
    assert Notice.objects.get().status == "failed"
    assert not Suspension.objects.exists()


def deliver_on_this_thread():
    try:
        delivery.deliver()
    finally:
        connection.close()


def test_a_slow_server_holds_its_sender_and_what_came_meanwhile_follows(ana, smtp, settings):
    settings.TAKE6_SENDERS = 1
    talking, go_on = threading.Event(), threading.Event()
    smtp.on_data = lambda: (talking.set(), go_on.wait(5))
    Notice.objects.create(kind="news", user=ana)
    with ThreadPoolExecutor(1) as pool:
        pool.submit(deliver_on_this_thread)
        assert talking.wait(5)
        post("news", user_id=ana.id)
        assert Notice.objects.filter(status="pending", attempts=0).count() == 2
        go_on.set()
    assert len(smtp.raw) == 2


def test_racing_senders_send_each_notice_once(ana, smtp, settings):
    settings.TAKE6_SENDERS = 4
    Notice.objects.bulk_create(Notice(kind="news", user=ana) for _ in range(20))
    with ThreadPoolExecutor(4) as pool:
        for running in [pool.submit(deliver_on_this_thread) for _ in range(4)]:
            running.result()
    assert len({mail["Message-ID"] for mail in smtp.messages}) == len(smtp.raw) == 20


def test_what_a_dead_sender_held_is_sent_when_its_lease_ends(ana, smtp, settings):
    settings.TAKE6_SENDERS = 1
    until = timezone.now() + senders.LEASE
    SenderSlot.objects.create(number=0, holder="dead", held_until=until)
    Notice.objects.create(kind="news", user=ana, due_at=until)
    post("news", user_id=ana.id)
    assert not smtp.raw
    sweep_after(seconds=(senders.LEASE + timedelta(seconds=1)).total_seconds())
    assert len(smtp.raw) == 2


def test_a_new_account_learns_that_its_own_mail_bounced_and_nothing_of_anothers(db, smtp):
    first, second = (make_user(name, verified=False, email="typo@example.org") for name in "ab")
    smtp.answers[first.email] = "550 5.1.1 User unknown"
    post("welcome", user_id=first.id)
    assert [addresses.mail_status(user).code for user in (first, second)] == [
        "bounced",
        "unverified",
    ]
