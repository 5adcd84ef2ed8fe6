"""Whether our mail reaches a player, in words for staff."""

from dataclasses import dataclass

from accounts.models import User
from games.models import Seat
from outbox import addresses, preferences
from outbox.models import Channel, Notice

REASONS = {
    "ok": "Mail is on.",
    "no_address": "The account has no address.",
    "unverified": "The address is not verified, so it gets no game mail.",
    "bounced": "Their mail server refused our mail, so we stopped.",
    "complained": "They reported our mail as spam, so we stopped.",
    "unsubscribed": "They have switched off all game mail.",
    "not_configured": "This server has no EMAIL_URL, and writes mail to files.",
    "delayed": "This server cannot send mail at the moment.",
}


@dataclass(frozen=True)
class Reach:
    code: str
    reason: str


def of_account(user: User) -> Reach:
    status = addresses.mail_status(user)
    return Reach(status.code, REASONS.get(status.code, status.detail))


def of_seat(seat: Seat, user: User) -> Reach:
    if seat.muted:
        return Reach("muted", "They have muted this game.")
    reach = of_account(user)
    if reach.code != "ok":
        return reach
    if not preferences.of(user.pk).mail["your_turn"]:
        return Reach("unsubscribed", "They have switched off the mail about their turn.")
    mails = Notice.objects.filter(topic=seat.game_id, user=user, channel=Channel.MAIL)
    last = mails.exclude(status=Notice.Status.DROPPED).order_by("pk").last()
    if last and last.last_error and last.attempts:
        code = "failed" if last.status == Notice.Status.FAILED else "delayed"
        return Reach(code, f"The last mail has not gone: {last.last_error}")
    return reach
