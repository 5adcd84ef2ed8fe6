"""The apps that may open this site's links, as iOS and Android name them."""

import re


def apple_app(text: str) -> str:
    if not re.fullmatch(r"[A-Z0-9]{10}\.[\w.-]+", text):
        raise ValueError(text)
    return text


def android_app(text: str) -> tuple[str, str]:
    """PACKAGE:FINGERPRINT, the SHA-256 of the signing certificate with or without its colons."""
    package, _, fingerprint = text.partition(":")
    digest = bytes.fromhex(fingerprint.replace(":", ""))
    if len(digest) != 32 or not re.fullmatch(r"\w+(\.\w+)+", package):
        raise ValueError(text)
    return package, digest.hex(":").upper()
