"""Addresses that we must not write to: suspended, refusing, or written to often enough."""

import hashlib
from dataclasses import dataclass
from datetime import timedelta

from django.conf import settings
from django.db.models import QuerySet
from django.utils.translation import gettext as _

from core import prepared
from core.ratelimits import RateLimit
from outbox import preferences, upkeep
from outbox.config import FOLDER_BACKEND
from outbox.kinds import Kind, Letter, Person, Recipient, folded
from outbox.models import MAIL, Notice, Outage, Refusal, Suspension

UNVERIFIED_CAP = RateLimit("unverified mail", 10, timedelta(days=1))
# Anyone can ask in a stranger's name, so mail on request is capped too.
REQUESTED_CAP = RateLimit("requested mail", 10, timedelta(days=1))
REQUESTED_CAP_AFTER_REFUSAL = RateLimit("requested after refusal", 3, timedelta(days=30))
# Only whoever has one of our mails can reply, so a stranger's invitations cannot use this up.
ANSWER_CAP = RateLimit("unverified answers", 10, timedelta(days=1))
# Providers that give each mailbox several domains. Those of Microsoft and Yahoo are separate ones.
OTHER_DOMAINS = {
    **dict.fromkeys(("me.com", "mac.com"), "icloud.com"),
    **dict.fromkeys(("protonmail.com", "protonmail.ch", "pm.me"), "proton.me"),
    **dict.fromkeys(("ya.ru", "yandex.com", "yandex.by", "yandex.kz"), "yandex.ru"),
}
STATUS_CODES = (
    *("ok", "no_address", "unverified", "bounced", "complained"),
    *("unsubscribed", "not_configured", "delayed"),
)

REASONS_FOR_STAFF = {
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
class MailStatus:
    """One of STATUS_CODES, and a sentence that says what to do about it."""

    code: str
    detail: str


def mailbox(address: str) -> str:
    """One name for the many spellings that reach one reader, so that none dodges the cap."""
    local, _at, domain = folded(address).rpartition("@")
    local = local.partition("+")[0]
    if domain in ("gmail.com", "googlemail.com"):
        local, domain = local.replace(".", ""), "gmail.com"
    return f"{local}@{domain}"


def writes_for(sender: str, address: str) -> bool:
    """Whether mail from `sender` comes from whoever reads `address`. Both are in lower case."""
    # Whoever gave us ana+games@ replies as ana@.
    return sender == address or ("+" not in sender and _at_home(sender) == _at_home(address))


def _at_home(address: str) -> str:
    """Apart from `mailbox`, whose spelling is fixed by the digests that are stored of it."""
    local, _at, domain = mailbox(address).rpartition("@")
    return f"{local}@{OTHER_DOMAINS.get(domain, domain)}"


def digest(address: str) -> str:
    return hashlib.sha256(mailbox(address).encode(errors="replace")).hexdigest()


def refuse(address: str) -> None:
    """Send nothing unasked to this address while it is unverified."""
    Refusal.objects.get_or_create(digest=digest(address))


def refuses(address: str) -> bool:
    return Refusal.objects.filter(digest=digest(address)).exists()


def cap_on(kind: Kind, to: Recipient, letter: Letter) -> RateLimit:
    if not kind.on_request:
        return ANSWER_CAP if letter.in_reply_to else UNVERIFIED_CAP
    has_refused = not to.verified and refuses(to.address)
    return REQUESTED_CAP_AFTER_REFUSAL if has_refused else REQUESTED_CAP


def suspend(address: str, reason: Suspension.Reason, detail: str = "") -> None:
    Suspension.objects.update_or_create(
        address=folded(address), defaults={"reason": reason, "detail": detail[:500]}
    )
    if reason == Suspension.Reason.COMPLAINED:
        # A stranger who signs up with the address could lift the suspension, but not a refusal.
        refuse(address)


def suspension_of(address: str) -> Suspension | None:
    return next(iter(_suspensions(folded(address))), None)


@prepared.rows
def _suspensions(address: str) -> QuerySet[Suspension]:
    return Suspension.objects.filter(address=address)


def lift_suspension(address: str) -> None:
    Suspension.objects.filter(address=folded(address)).delete()


def mail_status(user: Person) -> MailStatus:
    """The first reason why game mail does not reach this account, or `ok`."""
    if not user.email:
        return MailStatus("no_address", _("This account has no mail address."))
    if stopped := why_stopped(user):
        return stopped
    if user.email_verified_at is None:
        detail = _("Open the link that we sent you. Game mail goes only to verified addresses.")
        return MailStatus("unverified", detail)
    wanted = preferences.of(user.id).kinds["mail"]
    if wanted and not any(wanted.values()):
        return MailStatus("unsubscribed", _("You have switched off every kind of game mail."))
    if settings.EMAIL_BACKEND == FOLDER_BACKEND:
        return MailStatus("not_configured", _("This server is not set up to send mail."))
    if Outage.objects.filter(channel=MAIL).exists() and upkeep.backlog().count:
        return MailStatus("delayed", _("We cannot send mail at the moment. Yours will follow."))
    return MailStatus("ok", _("Mail is on."))


def why_stopped(user: Person) -> MailStatus | None:
    """The status after a bounce or a complaint, if the account may know of one."""
    suspension = suspension_of(user.email) if user.email else None
    if suspension and user.email_verified_at:
        return _suspended(suspension)
    if suspension and _own_mail_bounced(user):
        detail = _("Mail to this address bounced. Correct it, or reset your password to try again.")
        return MailStatus("bounced", detail)
    return None


def _own_mail_bounced(user: Person) -> bool:
    """An account that only claims an address learns nothing else of that address's history."""
    failed = Notice.objects.filter(user_id=user.id, status=Notice.Status.FAILED)
    return failed.filter(sent_to=user.email).exists()


def _suspended(suspension: Suspension) -> MailStatus:
    if suspension.reason == Suspension.Reason.COMPLAINED:
        detail = _("One of our mails was reported as spam, so we stopped. You can turn mail on.")
    else:
        detail = _("Your mail server refused our mail, so we stopped. You can turn mail on.")
    return MailStatus(suspension.reason, detail)


def reach_of(user: Person) -> MailStatus:
    """The same in words for staff."""
    status = mail_status(user)
    return MailStatus(status.code, REASONS_FOR_STAFF.get(status.code, status.detail))
