from datetime import timedelta

import pytest
import time_machine
from django.utils import timezone

from outbox import kinds
from outbox.kinds import Kind, Push
from outbox.mail.layout import simple_letter
from tests.accounts.helpers import make_user
from tests.outbox.smtp import smtp_server

LINK = "http://take6.test/in/a-secret-key"


def compose(notice, to):
    if notice.params.get("raises"):
        raise RuntimeError("broken")
    if notice.params.get("obsolete"):
        return None
    subject = notice.params.get("subject", "Hello")
    answers = notice.params.get("answers", "")
    return simple_letter(to, subject, ["News"], button=("Open", LINK), in_reply_to=answers)


def push(notice, to):
    return Push(subject="Hello", text="News", data={"n": "1"})


@pytest.fixture(autouse=True)
def sample_kinds(monkeypatch):
    for kind in (
        Kind("news", compose, push, label="News"),
        Kind("score", compose, newest_only=True),
        Kind("welcome", compose, to_unverified=True),
        Kind("way_back", compose, to_unverified=True, despite_bounces=True),
    ):
        monkeypatch.setitem(kinds.KINDS, kind.name, kind)


@pytest.fixture
def ana(db):
    return make_user("ana")


@pytest.fixture
def smtp(settings):
    with smtp_server(settings) as server:
        yield server


def later(**delta):
    return time_machine.travel(timezone.now() + timedelta(**delta))
