"""Bytes to text, when the declared charset may be missing or wrong."""

import codecs
import re

_BYTE_ORDER_MARKS = (
    (codecs.BOM_UTF8, "utf-8-sig"),
    (codecs.BOM_UTF32_LE, "utf-32"),
    (codecs.BOM_UTF32_BE, "utf-32"),
    (codecs.BOM_UTF16_LE, "utf-16"),
    (codecs.BOM_UTF16_BE, "utf-16"),
)
# Python knows these names, but they are not charsets, and some take quadratic time.
_NOT_CHARSETS = {"idna", "punycode", "unicode-escape", "raw-unicode-escape"}
# These use only ASCII bytes, so they would pass for UTF-8.
_SEVEN_BIT = ("iso2022", "utf-7", "hz")
_UNSTORABLE = re.compile("[\x00-\x08\x0e-\x1f\x7f\ud800-\udfff\ufeff]")


def decode(data: bytes, declared: str | None = None) -> str:
    """Text that any database can store: no control characters and no lone surrogates."""
    for charset in _candidates(data, _codec_name(declared)):
        try:
            return _UNSTORABLE.sub("", data.decode(charset))
        except (LookupError, ValueError):
            continue
    return _UNSTORABLE.sub("", data.decode("cp1252", "replace"))


def _codec_name(declared: str | None) -> str:
    try:
        name = codecs.lookup(declared or "utf-8").name
    except (LookupError, ValueError):
        return "utf-8"
    return "utf-8" if name in _NOT_CHARSETS else name


def _candidates(data: bytes, declared: str) -> list[str]:
    marked = [charset for mark, charset in _BYTE_ORDER_MARKS if data.startswith(mark)]
    if declared.startswith(("utf-16", "utf-32")):
        if b"\0" not in data:
            return [*marked, "utf-8"]
        if declared == "utf-16":
            declared = "utf-16-be" if data.startswith(b"\0") else "utf-16-le"
        return [*marked, declared, "utf-8"]
    if declared.startswith(_SEVEN_BIT):
        return [*marked, declared, "utf-8"]
    # Valid UTF-8 is next to never an accident, so it outranks the label.
    return [*marked, "utf-8", declared]
