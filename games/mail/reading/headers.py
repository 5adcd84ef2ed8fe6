"""Addresses, the subject, the date and the receiving server's verdict."""

import re
from datetime import UTC, datetime
from email.errors import HeaderParseError
from email.header import decode_header
from email.message import Message
from email.utils import getaddresses, parsedate_to_datetime

from games.mail.reading.charsets import decode

MAX_REPEATS = 10
MAX_ADDRESS_CHARS = 254
MAX_SUBJECT_CHARS = 300

# The envelope comes first: it names the address that this copy was really delivered to.
RECIPIENT_HEADERS = (
    "Delivered-To",
    "X-Original-To",
    "Envelope-To",
    "X-Envelope-To",
    "X-Delivered-To",
    "X-Forwarded-To",
    "Resent-To",
    "To",
    "Cc",
    "Bcc",
)

_ADDRESS = re.compile(r"[^\s@<>]+@[^\s@<>]+")
_COMMENT_OR_STRING = re.compile(r'\([^()]*\)|"[^"]*"')
_DMARC_FAILURE = re.compile(r"(^|;) ?dmarc ?= ?fail\b")


def addresses(message: Message, *names: str) -> tuple[str, ...]:
    """The distinct addresses in those headers, in order and in lower case."""
    values = [value for name in names for value in message.get_all(name, [])[:MAX_REPEATS]]
    return tuple(dict.fromkeys(address for value in values for address in _addresses_in(value)))


def _addresses_in(value: str) -> list[str]:
    try:
        # Outlook separates addresses with semicolons.
        pairs = getaddresses([value.replace(";", ",").strip(", ")])
    except RecursionError:  # comments nested a thousand deep
        return []
    found = [address.lower() for _, address in pairs if len(address) <= MAX_ADDRESS_CHARS]
    return [address for address in found if _ADDRESS.fullmatch(address)]


def subject(message: Message) -> str:
    value = message.get("Subject", "")
    try:
        chunks = decode_header(value) if value.isascii() else [(value, None)]
    except (HeaderParseError, ValueError):
        chunks = [(value, None)]
    text = "".join(
        decode(chunk, charset) if isinstance(chunk, bytes) else chunk for chunk, charset in chunks
    )
    return " ".join(text.split())[:MAX_SUBJECT_CHARS]


def date(message: Message) -> datetime | None:
    try:
        stated = parsedate_to_datetime(message.get("Date", ""))
        moment = stated.replace(tzinfo=stated.tzinfo or UTC).astimezone(UTC)
    except (ValueError, OverflowError, IndexError):
        return None
    # Showing a time in another zone must not overflow.
    return moment if 1970 <= moment.year < 9999 else None


def dmarc_failed(message: Message) -> bool:
    """Any failure counts: a forger can add a header that says "pass", but cannot remove one."""
    return any(
        _DMARC_FAILURE.search(_COMMENT_OR_STRING.sub("", value.lower()))
        for value in message.get_all("Authentication-Results", [])[:MAX_REPEATS]
    )
