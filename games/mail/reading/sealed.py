"""Recognises the wrappers that hide a mail's text, and opens signed S/MIME.

No signature is checked. The text counts for as much as that of any other mail.
"""

from email.message import Message
from typing import Literal

Seal = Literal["smime", "pgp", "winmail"]

_TYPES: dict[str, Seal] = {
    "application/pkcs7-mime": "smime",
    "application/x-pkcs7-mime": "smime",
    "application/pgp-encrypted": "pgp",
    "application/ms-tnef": "winmail",
    "application/vnd.ms-tnef": "winmail",
}
_FILE_NAMES: dict[str, Seal] = {"smime.p7m": "smime", "winmail.dat": "winmail"}
MAX_SIGNED_BYTES = 256 * 1024
PGP_ARMOUR = "-----BEGIN PGP MESSAGE-----"


def seal_of(part: Message) -> Seal | None:
    name = part.get("Content-Disposition", "") + part.get("Content-Type", "")
    named = (seal for file_name, seal in _FILE_NAMES.items() if file_name in name.lower())
    return _TYPES.get(part.get_content_type()) or next(named, None)


def signed_content(data: bytes) -> bytes:
    """The MIME entity inside signed S/MIME. It is empty if the data is encrypted or broken."""
    from asn1crypto import cms

    try:
        info = cms.ContentInfo.load(data[:MAX_SIGNED_BYTES])
        if info["content_type"].native != "signed_data":
            return b""
        content = info["content"]["encap_content_info"]["content"].native
    except (ValueError, TypeError, KeyError, AttributeError, IndexError, RecursionError):
        return b""
    return content if isinstance(content, bytes) else b""
