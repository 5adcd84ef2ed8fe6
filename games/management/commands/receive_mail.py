import logging
import os
import sys
from typing import IO, Any

from django.core.management.base import BaseCommand, CommandError, CommandParser

from games.mail.incoming.reader import receive
from games.mail.reading import MAX_BYTES
from games.models import InboundMail

logger = logging.getLogger(__name__)

# Some mail servers take a pipe that closes early for a failure. None passes on more than this.
MOST_BYTES_DRAINED = 200 * 2**20


class Command(BaseCommand):
    help = (
        "Handles raw mail from files or standard input, and prints what each message came to. "
        "Exits 0 once all are recorded, 75 if one has to be delivered again, "
        "and 66 if a file cannot be read."
    )
    # A mail server waits for every message, and would bounce one over a failed check.
    requires_system_checks = []

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("files", nargs="*", metavar="FILE", help="one message each; - is stdin")

    def handle(self, *args: Any, files: list[str], **options: Any) -> None:
        unreadable = []
        for name in files or ["-"]:
            try:
                raw = _read(name)
            except OSError as error:
                unreadable.append(f"Cannot read {name}: {error.strerror}.")
            else:
                self.stdout.write(f"{name}: {_receive(name, raw)}")
        if unreadable:
            raise CommandError(" ".join(unreadable), returncode=os.EX_NOINPUT)


def _read(name: str) -> bytes:
    if name != "-":
        with open(name, "rb") as file:
            return file.read(MAX_BYTES + 1)
    raw = sys.stdin.buffer.read(MAX_BYTES + 1)
    if len(raw) > MAX_BYTES:
        _drain(sys.stdin.buffer)
    return raw


def _drain(stream: IO[bytes]) -> None:
    for _chunk in range(MOST_BYTES_DRAINED // MAX_BYTES):
        if not stream.read(MAX_BYTES):
            return


def _receive(name: str, raw: bytes) -> str:
    """Stops at a failure, so that no later message overtakes the one that has to wait."""
    try:
        delivery = receive(raw, InboundMail.Door.PIPE)
    except Exception as error:
        logger.exception("Could not handle a mail from the pipe")
        reason = f"{name} was not handled ({type(error).__name__}). Deliver it again later."
        raise CommandError(reason, returncode=os.EX_TEMPFAIL) from None
    return f"repeat of one that was {delivery.outcome}" if delivery.is_repeat else delivery.outcome
