import pytest

from outbox import kinds
from outbox.kinds import Kind, Push
from outbox.layout import simple_letter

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
        Kind("welcome", compose, to_unverified=True),
        Kind("way_back", compose, to_unverified=True, despite_bounces=True),
    ):
        monkeypatch.setitem(kinds.KINDS, kind.name, kind)
