"""Sending through a provider's API: what each one takes, and what its answer means."""

import re
from email.utils import parseaddr
from typing import Any

from anymail.exceptions import AnymailAPIError, AnymailRecipientsRefused
from django.conf import settings

from core.retry_after import asked_wait
from outbox.channels import ChannelDown, Failure, Rejected, TryLater
from outbox.mail.errors import Bounced

REFUSED = "The provider did not take the mail"

# Mailjet refuses a mail that brings its own Message-ID, and the rest are not known to take one.
TAKES_OUR_ID = {"amazon_ses", "mailgun", "postal", "postmark", "sendgrid"}
TAKES_ONLY_X_HEADERS = {"brevo", "sendinblue"}
# Only its dearest plans take any.
TAKES_NO_HEADERS = {"mailersend"}
# Our links act for their reader, so they should not pass through anyone's logs.
CAN_STOP_TRACKING = {
    *("mailersend", "mailgun", "mailjet", "mandrill"),
    *("postmark", "sendgrid", "sparkpost"),
}
SCALEWAY_SHORTEST_SUBJECT = 10

_ERROR_CODE = re.compile(r'"(?:ErrorCode|code|name|reject_reason)":\s*"?([\w-]{1,40})["},\s]')


def name_of(connection: object) -> str:
    """Anymail's name for the provider, or nothing for any other backend."""
    package, _dot, name = type(connection).__module__.rpartition(".")
    return name if package == "anymail.backends" else ""


def send(connection: Any, mail: Any) -> None:
    """Raises a Failure unless the provider took it. Anymail itself is silent about some."""
    provider = name_of(connection)
    _fit_headers(provider, mail.extra_headers)
    _fit_options(provider, mail)
    try:
        connection.send_messages([mail])
    except AnymailRecipientsRefused:
        pass  # the status says more
    except AnymailAPIError as error:
        raise _api_failure(provider, error.response) from error
    statuses, response = mail.anymail_status.status, mail.anymail_status.esp_response
    is_ok = getattr(response, "ok", True)
    if not (is_ok and statuses and statuses <= {"sent", "queued", "unknown"}):
        raise _status_failure(provider, statuses or set(), response)


def _fit_headers(provider: str, headers: dict[str, str]) -> None:
    # A reply brings References back, and with them its token, whatever became of the Message-ID.
    # Under another host, since a mail must not descend from itself.
    ancestors = headers.get("References", "").split()
    ancestors.insert(1, headers["Message-ID"].replace("@", "@sent."))
    headers["References"] = " ".join(ancestors)
    if provider == "postmark":
        headers["X-PM-KeepID"] = "true"
    for name in [name for name in headers if not _takes(provider, name)]:
        del headers[name]


def _takes(provider: str, header: str) -> bool:
    if provider in TAKES_NO_HEADERS:
        return False
    if provider in TAKES_ONLY_X_HEADERS:
        return header.startswith("X-")
    return header != "Message-ID" or provider in TAKES_OUR_ID


def _fit_options(provider: str, mail: Any) -> None:
    if provider in CAN_STOP_TRACKING:
        mail.track_clicks = mail.track_opens = False
    if provider == "sparkpost":
        # It would run what players typed as a template, and in headers that cannot be turned off.
        mail.esp_extra = {"options": {"transactional": True, "perform_substitutions": False}}
        mail.subject = re.sub(r"\{(?=\{)", "{ ", mail.subject)
        for name in [name for name, value in mail.extra_headers.items() if "{{" in value]:
            del mail.extra_headers[name]
    if provider == "scaleway":
        mail.subject = mail.subject.ljust(SCALEWAY_SHORTEST_SUBJECT, "\N{NO-BREAK SPACE}")


def _status_failure(provider: str, statuses: set[str], response: Any) -> Failure:
    reason = _reason(response)
    if "invalid" in statuses:
        return Bounced("The provider finds the address invalid.")
    if "rejected" not in statuses:
        return _api_failure(provider, response)
    codes = _codes(response)
    # Postmark makes an address inactive after a hard bounce or a complaint.
    if provider == "postmark" or "hard-bounce" in codes:
        return Bounced("The provider refuses this address.")
    # Mandrill rejects every recipient while our own DNS records are wrong.
    if {"unsigned", "invalid-sender"} & set(codes):
        return ChannelDown(reason)
    return TryLater(reason) if "soft-bounce" in codes else Rejected(reason)


def _api_failure(provider: str, response: Any) -> Failure:
    if response is None:
        return ChannelDown("The provider did not answer, or we have no credentials for it.")
    if provider == "amazon_ses":
        return _amazon_failure(response.get("Error", {}))
    if response.ok or response.status_code in (400, 413, 422):
        return TryLater(_reason(response))
    return ChannelDown(_reason(response), asked_wait(response.headers.get("Retry-After", "")))


def _amazon_failure(error: dict[str, str]) -> Failure:
    """Amazon answers 400 for one bad address and for a paused account alike."""
    code, text = error.get("Code", ""), error.get("Message", "")
    if "not verified" in text and code == "MessageRejected":
        sender = parseaddr(settings.DEFAULT_FROM_EMAIL)[1]
        if sender in re.findall(r"[^\s<>,]+", text):
            return ChannelDown(f"{REFUSED} (our sender is not verified).")
        return TryLater(f"{REFUSED} (the account is in the sandbox).")
    is_about_this_mail = code in ("MessageRejected", "BadRequestException")
    return (Rejected if is_about_this_mail else ChannelDown)(f"{REFUSED} ({code}).")


def _reason(response: Any) -> str:
    # The provider's own text is left out: it can repeat the message, with its tokens.
    return f"{REFUSED} ({', '.join([f'HTTP {response.status_code}', *_codes(response)])})."


def _codes(response: Any) -> list[str]:
    return [code for code in _ERROR_CODE.findall(response.text) if code != "null"][:3]
