"""What an error from a mail server or a provider means.

A 5xx answer is not always about the recipient: "relaying denied" is about us. Taking it for a
bounce would suspend every player for one wrong password.
"""

import re
import smtplib

from anymail.exceptions import AnymailAPIError, AnymailRecipientsRefused

from outbox.channels import ChannelDown, Failure, Rejected, TryLater

AUTHENTICATION_CODES = {530, 534, 535, 538}
# RFC 3463: 5.7.x is policy, 5.1.7 and 5.1.8 are the sender's address.
ABOUT_US = re.compile(
    r"\b5\.7\.\d|\b5\.1\.[78]\b|relay|authenticat|sender|not verified|helo|client host", re.I
)
ABOUT_OUR_ACCOUNT = re.compile(r"authenticat|sender|not verified|quota|limit exceeded", re.I)
NO_SUCH_MAILBOX = re.compile(r"\b5\.1\.(1|2|3|6|10)\b|\b5\.2\.1\b")
MAILBOX_FULL = re.compile(r"\b5\.2\.2\b|quota|mailbox (is )?full", re.I)


class Bounced(Rejected):
    """The address itself is refused for good."""


def classify(error: Exception) -> Failure:
    """For an error raised while one message was being handed over."""
    match error:
        case smtplib.SMTPRecipientsRefused():
            return _at_recipient(*next(iter(error.recipients.values())))
        case smtplib.SMTPDataError():
            return _at_data(error.smtp_code, error.smtp_error)
        case smtplib.SMTPResponseException():
            return ChannelDown(_answer(error.smtp_code, error.smtp_error))
        case AnymailRecipientsRefused():
            return Bounced("The provider refuses this address.")
        case AnymailAPIError():
            return _at_provider(getattr(error, "status_code", None))
    return TryLater(describe(error))


def describe(error: Exception) -> str:
    if isinstance(error, smtplib.SMTPResponseException):
        return _answer(error.smtp_code, error.smtp_error)
    return f"{type(error).__name__}: {error}"


def _at_recipient(code: int, text: bytes | str) -> Failure:
    answer = _answer(code, text)
    if code == 421 or code in AUTHENTICATION_CODES:
        return ChannelDown(answer)
    if code >= 500 and NO_SUCH_MAILBOX.search(answer):
        return Bounced(answer)
    # Servers repeat the address, and relay@example.org says nothing about relaying.
    words = re.sub(r"\S+@\S+", "", answer)
    # Below 550 it is a passing fault, or a fault in the conversation.
    if code < 550 or code == 552 or ABOUT_US.search(words) or MAILBOX_FULL.search(words):
        return TryLater(answer)
    return Bounced(answer)


def _at_data(code: int, text: bytes | str) -> Failure:
    answer = _answer(code, text)
    if code == 421 or code in AUTHENTICATION_CODES:
        return ChannelDown(answer)
    if code >= 500 and NO_SUCH_MAILBOX.search(answer):
        return Bounced(answer)
    return TryLater(answer) if code < 500 or ABOUT_OUR_ACCOUNT.search(answer) else Rejected(answer)


def _at_provider(status: int | None) -> Failure:
    # The provider's own text is left out: it can repeat the message, with its tokens.
    if status is None:
        return ChannelDown("The provider did not answer.")
    failure = TryLater if status in (200, 400, 413, 422) else ChannelDown
    return failure(f"The provider did not take the mail (HTTP {status}).")


def _answer(code: int, text: bytes | str) -> str:
    return f"{code} {text.decode(errors='replace') if isinstance(text, bytes) else text}"
