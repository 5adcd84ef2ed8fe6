"""How to reach the IMAP mailbox that replies arrive in."""

from dataclasses import dataclass, field
from urllib.parse import unquote, urlsplit

from take6_project.config import env

SCHEMES = {
    "imaps": ("tls", 993),
    "imap+ssl": ("tls", 993),
    "imap+tls": ("starttls", 143),
    "imap": ("none", 143),
}
TLS_PORT = 993


@dataclass
class ImapAccount:
    host: str
    port: int
    security: str
    user: str
    password: str = field(repr=False)
    folder: str


def imap_account() -> ImapAccount | None:
    expected = (
        "like imaps://USER:PASSWORD@HOST/FOLDER, "
        "with special characters %-encoded and the folder's name in ASCII"
    )
    account = env.parsed("TAKE6_IMAP_URL", _account_at, expected)
    if account and not env.text("TAKE6_REPLY_ADDRESS"):
        raise env.wrong("TAKE6_REPLY_ADDRESS", "is required when TAKE6_IMAP_URL is set")
    return account


def _account_at(url: str) -> ImapAccount:
    parts = urlsplit(url)
    if parts.scheme not in SCHEMES or parts.query or parts.fragment:
        raise ValueError("Not an IMAP URL.")
    security, port = SCHEMES[parts.scheme]
    user, password = unquote(parts.username or ""), unquote(parts.password or "")
    folder = unquote(parts.path.strip("/")) or "INBOX"
    if not (parts.hostname and user and password and folder.isascii()):
        raise ValueError("A part is missing.")
    if not (user + password + folder).isprintable():
        raise ValueError("A part would break the line that it is sent on.")
    if parts.scheme == "imap" and parts.port == TLS_PORT:
        security = "tls"
    return ImapAccount(parts.hostname, parts.port or port, security, user, password, folder)
