"""An SMTP server that, while a file exists, takes a mail and then sits on its answer."""

import asyncio
import os
import time
from contextlib import suppress
from email import message_from_bytes
from pathlib import Path
from typing import Any

from aiosmtpd.handlers import Mailbox

HANDLER = "drill.slow_smtp.SlowMailbox"
MOST_SECONDS = 15


def switch(maildir: Path) -> Path:
    """The file. It collects the ids of the mails that were kept waiting."""
    return maildir.with_name("smtp-is-slow")


class SlowMailbox(Mailbox):
    async def handle_DATA(self, server: Any, session: Any, envelope: Any) -> str:
        answer = await super().handle_DATA(server, session, envelope)
        slow, ends = switch(Path(self.mail_dir)), time.monotonic() + MOST_SECONDS
        uid = message_from_bytes(envelope.content)["X-Take6-Notice"].strip()
        # Opened so that it is never made anew.
        with suppress(FileNotFoundError), open(os.open(slow, os.O_WRONLY), "a") as ids:
            print(uid, file=ids)
        while slow.exists() and time.monotonic() < ends:
            await asyncio.sleep(0.05)
        return answer
