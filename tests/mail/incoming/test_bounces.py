import pytest

from outbox.mail import addresses
from tests.mail.incoming.replies import deliver
from tests.mail.letters import last_to

REPORT = """\
From: MAILER-DAEMON@take6.test
To: play@take6.test
Content-Type: multipart/report; report-type=delivery-status; boundary=b

--b
Content-Type: message/delivery-status

Reporting-MTA: dns; take6.test

Final-Recipient: rfc822; {address}
Action: {action}
Status: {status}

--b
Content-Type: text/rfc822-headers

Message-ID: {quoted}

--b--
"""


@pytest.mark.parametrize(
    ("differs", "status"),
    [
        ({}, "bounced"),
        ({"status": "5.2.2"}, "ok"),
        ({"status": "5.7.1"}, "ok"),
        ({"action": "delayed"}, "ok"),
        ({"quoted": "<guessed@take6.test>"}, "ok"),
        ({"address": "ben@example.org"}, "ok"),
    ],
)
def test_only_a_hard_bounce_of_our_own_mail_suspends_its_address(announced, differs, status):
    _game_id, ana, ben = announced
    fields = {"address": "Ana@example.org", "action": "failed", "status": "5.1.1"}
    fields["quoted"] = last_to(ana).extra_headers["Message-ID"]
    assert deliver(REPORT.format(**fields | differs).encode()) == "automatic"
    assert [addresses.mail_status(user).code for user in (ana, ben)] == [status, "ok"]
