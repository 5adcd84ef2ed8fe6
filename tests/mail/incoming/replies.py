"""Writing replies as a mail program does, and handing them to the reader."""

from datetime import timedelta
from email.message import EmailMessage
from email.utils import make_msgid

from django.utils import timezone

from games.mail.incoming.reader import receive
from outbox import delivery
from outbox.models import Notice
from tests.games.helpers import view
from tests.mail.letters import last_to


def written(text, sender, to, quoting="", **headers):
    message = EmailMessage()
    usual = {"From": sender, "To": to, "Subject": "Re: Take 6"}
    usual["Message-ID"] = make_msgid(domain="example.org")
    for name, value in (usual | {n.replace("_", "-"): v for n, v in headers.items()}).items():
        message[name] = value
    quote = "".join(f"> {line}\n" for line in quoting.splitlines())
    message.set_content(f"{text}\n\nOn 26 March 2027 at 18:00, Take 6 wrote:\n{quote}")
    return message.as_bytes()


def reply_to(sent, text, **headers):
    return written(text, sent.to[0], sent.reply_to[0], sent.body, **headers)


def deliver(raw):
    """The outcome, once any answer that waits for the game to settle has left."""
    outcome = receive(raw, "pipe").outcome
    waiting = Notice.objects.filter(kind="answer", status="pending")
    waiting.update(due_at=timezone.now() - timedelta(seconds=1))
    delivery.queue_due()
    return outcome


def say(user, text, **headers):
    """Reply to the latest mail."""
    return deliver(reply_to(last_to(user), text, **headers))


def move_of(game_id, user):
    return view(game_id, user)["you"]["move"]
