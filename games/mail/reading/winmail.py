"""Finds the body in a winmail.dat, as laid out in Microsoft's [MS-OXTNEF]."""

import re
import struct
from collections.abc import Iterator
from contextlib import suppress
from io import BytesIO

from games.mail.reading.charsets import decode
from games.mail.reading.html_text import html_to_text

MAX_RECORDS = 500
MAX_BODY_BYTES = 100_000

_SIGNATURE = b"\x78\x9f\x3e\x22"
_MESSAGE_LEVEL = 1
_BODY_ATTRIBUTE, _PROPERTIES_ATTRIBUTE = 0x800C, 0x9003
_TEXT, _RTF, _HTML = 0x1000, 0x1009, 0x1013
_FIRST_NAMED, _MULTIPLE, _UNICODE = 0x8000, 0x1000, 0x1F
_VARIABLE_TYPES = {0x0D, 0x1E, _UNICODE, 0x102}
_WIDE_TYPES = {0x05: 8, 0x06: 8, 0x07: 8, 0x14: 8, 0x40: 8, 0x48: 16}

_RTF_PIECE = re.compile(r"\\([a-z]+|[*~])(?:-?\d+)? ?|\\'([0-9a-fA-F]{2})|([^\\{}\r\n]+)|\\.|[{}]")
_RTF_HIDDEN = {"*", "fonttbl", "colortbl", "stylesheet", "info", "pict", "pntext", "strike"}
_RTF_SPACES = {"par": "\n", "line": "\n", "row": "\n", "tab": " ", "cell": " ", "~": " "}


def winmail_text(data: bytes) -> str:
    """The body as plain text, or "" if there is none that can be read."""
    bodies: dict[int, bytes] = {}
    # What came before a broken record is still good.
    with suppress(struct.error):
        for name, value in _bodies(data):
            if len(value) <= MAX_BODY_BYTES:
                bodies.setdefault(name, value)
    return (
        decode(bodies.get(_TEXT, b"")).strip()
        or html_to_text(decode(bodies.get(_HTML, b""))).strip()
        or _rtf_text(bodies.get(_RTF, b"")).strip()
    )


def _bodies(data: bytes) -> Iterator[tuple[int, bytes]]:
    stream = BytesIO(data)
    if not stream.read(6).startswith(_SIGNATURE):
        return
    for _ in range(MAX_RECORDS):
        level, name, _kind, size = struct.unpack("<BHHI", stream.read(9))
        value, _checksum = struct.unpack(f"<{size}sH", stream.read(size + 2))
        if (level, name) == (_MESSAGE_LEVEL, _BODY_ATTRIBUTE):
            yield _TEXT, value
        elif (level, name) == (_MESSAGE_LEVEL, _PROPERTIES_ATTRIBUTE):
            yield from _properties(BytesIO(value))
            return


def _properties(stream: BytesIO) -> Iterator[tuple[int, bytes]]:
    for _ in range(min(_count(stream), MAX_RECORDS)):
        kind, name = struct.unpack("<HH", stream.read(4))
        if name >= _FIRST_NAMED:
            stream.read(16)  # the set that its name is from
            is_text_name = _count(stream)
            _padded(stream, _count(stream) if is_text_name else 4)
        single = kind & ~_MULTIPLE
        is_variable = single in _VARIABLE_TYPES
        values = _count(stream) if is_variable or kind & _MULTIPLE else 1
        for _ in range(min(values, MAX_RECORDS)):
            value = _padded(stream, _count(stream) if is_variable else _WIDE_TYPES.get(single, 4))
            yield name, decode(value, "utf-16-le").encode() if single == _UNICODE else value


def _count(stream: BytesIO) -> int:
    return int(struct.unpack("<I", stream.read(4))[0])


def _padded(stream: BytesIO, size: int) -> bytes:
    padding = -size % 4
    return bytes(struct.unpack(f"<{size}s{padding}x", stream.read(size + padding))[0])


def _rtf_text(compressed: bytes) -> str:
    from compressed_rtf import decompress

    try:
        rtf = decompress(compressed).decode("cp1252", "replace")
    except Exception:  # the library raises nothing more specific
        return ""
    # RTF libraries take more than linear time on broken input, and only the words are needed.
    pieces = []
    hidden = [False]
    for piece in _RTF_PIECE.finditer(rtf):
        word, code, text = piece.groups()
        if piece.group() == "{":
            hidden.append(hidden[-1])
        elif piece.group() == "}":
            hidden[-1:] = [] if len(hidden) > 1 else [False]
        elif word in _RTF_HIDDEN:
            hidden[-1] = True
        elif not hidden[-1]:
            escaped = bytes.fromhex(code or "").decode("cp1252", "replace")
            pieces.append(text or escaped or _RTF_SPACES.get(word, ""))
    return decode("".join(pieces).encode())
