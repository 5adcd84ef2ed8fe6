import email
import email.policy
import sys
from collections.abc import Iterable
from email.message import EmailMessage
from email.utils import make_msgid
from pathlib import Path

from tests.services.processes import Process, free_port, is_listening


def read_mail(paths: Iterable[Path], to: str | None = None) -> list[EmailMessage]:
    """The messages in these files, oldest first."""
    raws = [path.read_bytes() for path in sorted(paths, key=lambda path: path.stat().st_mtime_ns)]
    messages = [email.message_from_bytes(raw, policy=email.policy.default) for raw in raws]
    return [message for message in messages if to is None or to in message.get("To", "")]


def text_of(mail: EmailMessage) -> str:
    body = mail.get_body(("plain",))
    return str(body.get_content()) if body else ""


def reply_to(mail: EmailMessage, text: str) -> EmailMessage:
    reply = EmailMessage()
    reply["From"], reply["To"] = str(mail["To"]), str(mail["Reply-To"])
    reply["Subject"], reply["Message-ID"] = f"Re: {mail['Subject']}", make_msgid(domain="test")
    reply.set_content(text)
    return reply


class Smtp(Process):
    def __init__(self, folder: Path) -> None:
        self.port = free_port()
        self.url = f"smtp://127.0.0.1:{self.port}"
        self.maildir = folder / "maildir"
        command = [sys.executable, "-m", "aiosmtpd", "-n", "-l", f"127.0.0.1:{self.port}"]
        command += ["-c", "aiosmtpd.handlers.Mailbox", str(self.maildir)]
        super().__init__(command, folder / "smtp.log", lambda: is_listening(self.port))

    def mail(self, to: str | None = None) -> list[EmailMessage]:
        return read_mail(self.maildir.glob("new/*"), to)
