"""Refusals that come back by mail, as they do when our own mail server has relayed for us."""

from accounts.models import User
from games.mail.reading import HardBounce
from outbox import addresses
from outbox.mail_errors import NO_SUCH_MAILBOX
from outbox.models import Suspension


def suspend_if_ours(bounce: HardBounce) -> None:
    """Our Message-IDs cannot be guessed, so only someone who had the mail can stop further ones."""
    if not NO_SUCH_MAILBOX.fullmatch(bounce.status):
        return
    user = User.objects.verified(bounce.address).first()
    if user and user.notices.filter(uid__in=bounce.quoted_ids, sent_to=user.email).exists():
        detail = f"A delivery report came back with the status {bounce.status}."
        addresses.suspend(user.email, Suspension.Reason.BOUNCED, detail)
