"""Sending through Anymail, with Postmark's API as the example."""

import base64
import json

import pytest

from outbox import delivery
from outbox.mail import addresses
from outbox.models import Notice
from outbox.notices import post
from tests.outbox.conftest import later
from tests.outbox.smtp import configure
from tests.outbox.stand_in import http_server

HOOK = "/anymail/postmark/tracking/"
TAKEN = 200, {"ErrorCode": 0, "Message": "OK", "To": "ana@example.org", "MessageID": "1"}, {}
INACTIVE = "You tried to send to a recipient that has been marked as inactive.\n"


@pytest.fixture
def postmark(settings):
    state = {"answer": TAKEN}

    def answer(path, headers, body):
        state["mail"], state["token"] = json.loads(body), headers["X-Postmark-Server-Token"]
        return state["answer"]

    with http_server(answer) as url:
        configure(
            settings,
            EMAIL_URL="anymail://postmark",
            ANYMAIL_POSTMARK_SERVER_TOKEN="key",
            ANYMAIL_POSTMARK_API_URL=url,
            ANYMAIL_WEBHOOK_SECRET="hook:secret",
        )
        yield state


def report(client, secret="hook:secret", **event):
    headers = {"Authorization": f"Basic {base64.b64encode(secret.encode()).decode()}"}
    event = {"RecordType": "Bounce", "Email": "Ana@example.org", "ID": 1} | event
    return client.post(HOOK, event, "application/json", headers=headers)


def test_a_provider_gets_the_mail_once_it_takes_our_key(ana, postmark):
    postmark["answer"] = 401, {"ErrorCode": 10, "Message": "Bad token"}, {}
    post("news", user_id=ana.id)
    assert addresses.mail_status(ana).code == "delayed"
    postmark["answer"] = TAKEN
    with later(seconds=6):
        delivery.queue_due()
    assert (Notice.objects.get().status, postmark["token"]) == ("sent", "key")
    assert "List-Unsubscribe-Post" in [header["Name"] for header in postmark["mail"]["Headers"]]


def test_an_address_that_the_provider_refuses_is_suspended(ana, postmark):
    message = f"{INACTIVE}Found inactive addresses: ana@example.org.\nInactive recipients are..."
    postmark["answer"] = 422, {"ErrorCode": 406, "Message": message}, {}
    post("news", user_id=ana.id)
    assert addresses.mail_status(ana).code == "bounced"


@pytest.mark.parametrize(
    ("event", "status"),
    [
        ({"Type": "HardBounce"}, "bounced"),
        ({"Type": "SpamComplaint", "RecordType": "SpamComplaint"}, "complained"),
        ({"Type": "SoftBounce"}, "ok"),
        ({"Type": "Transient"}, "ok"),
        ({"Type": "Blocked"}, "ok"),
    ],
)
def test_reported_hard_bounces_and_complaints_suspend(ana, postmark, client, event, status):
    assert report(client, **event).status_code == 200
    assert addresses.mail_status(ana).code == status


def test_a_report_needs_the_secret(ana, postmark, client, settings):
    assert report(client, "hook:wrong", Type="HardBounce").status_code == 400
    settings.ANYMAIL = {}
    assert report(client, Type="HardBounce").status_code == 404
    assert addresses.mail_status(ana).code == "ok"
