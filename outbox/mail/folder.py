"""Where mail goes when no server is configured: one .eml file each."""

import logging
from collections.abc import Sequence
from pathlib import Path

from django.conf import settings
from django.core.mail import EmailMessage
from django.core.mail.backends.base import BaseEmailBackend
from django.utils import timezone

from core.ids import random_id

logger = logging.getLogger(__name__)


class FolderBackend(BaseEmailBackend):
    def send_messages(self, email_messages: Sequence[EmailMessage]) -> int:
        folder: Path = settings.TAKE6_MAIL_FOLDER
        # The mails hold links that sign in.
        folder.mkdir(mode=0o700, parents=True, exist_ok=True)
        for mail in email_messages:
            path = folder / f"{timezone.now():%Y%m%d-%H%M%S-%f}-{random_id(4)}.eml"
            # Whoever watches the folder never sees half a mail.
            partial = path.with_suffix(".part")
            partial.write_bytes(mail.message().as_bytes())
            partial.rename(path)
            logger.info("EMAIL_URL is unset, so the mail to %s is in %s", ", ".join(mail.to), path)
        return len(email_messages)
