"""HTML as plain text, with quoted lines marked by ">" as a text mail would have them."""

import re
from collections import Counter
from contextlib import suppress
from enum import Enum, auto
from html.parser import HTMLParser

from games.mail.reading.markers import WRAPPER_NAME

_BLOCKS = {"p", "div", "blockquote", "pre", "li", "ul", "ol", "table", "tr", "address", "center"}
_BLOCKS |= {"h1", "h2", "h3", "h4", "h5", "h6", "section", "article", "footer", "dt", "dd"}
_VOID = {"br", "hr", "img", "meta", "link", "base", "input", "col", "wbr", "area", "source"}
_UNREAD_TAGS = {"style", "script", "title", "template", "xml", "s", "strike", "del"}
# Ids and classes are matched as parts, since webmail puts a prefix such as "x_" on them.
_QUOTE_NAMES = re.compile(f"{WRAPPER_NAME}|gmail_quote|yahoo_quoted|protonmail_quote|zmail_extra")
_QUOTE_FOLLOWS = re.compile("divrplyfwdmsg|olk_src_body_section|reference-message-container")
_SIGNATURE_NAMES = re.compile(r"(gmail_|moz-|\b)signature\b")
_INVISIBLE = re.compile(r"display\s*:\s*none|line-through")
_RULE = "_" * 20
_QUOTE_HEADER = "-----Original Message-----"


class _Role(Enum):
    PLAIN = auto()
    QUOTE = auto()
    SIGNATURE = auto()
    UNREAD = auto()
    PREFORMATTED = auto()


def html_to_text(html: str, *, whole: bool = True) -> str:
    """The visible text. Of HTML that was cut short, the unfinished last line is left out."""
    flattener = _Flattener()
    # The parser asserts on unknown "<![" sections and chokes on endless character references.
    # It is never closed, because closing takes quadratic time on unfinished tags.
    with suppress(AssertionError, ValueError):
        flattener.feed(html + "<br>" if whole else html)
    return "\n".join(flattener.lines)


def _role(tag: str, names: str, style: str) -> _Role:
    if tag == "blockquote" or _QUOTE_NAMES.search(names):
        return _Role.QUOTE
    if tag in _UNREAD_TAGS or _INVISIBLE.search(style):
        return _Role.UNREAD
    if _SIGNATURE_NAMES.search(names):
        return _Role.SIGNATURE
    return _Role.PREFORMATTED if tag == "pre" or "pre-wrap" in style else _Role.PLAIN


class _Flattener(HTMLParser):
    def __init__(self) -> None:
        super().__init__()
        self.lines: list[str] = []
        self._pieces: list[str] = []
        self._open: list[tuple[str, _Role]] = []
        self._tags: Counter[str] = Counter()
        self._roles: Counter[_Role] = Counter()

    def handle_starttag(self, tag: str, attrs: list[tuple[str, str | None]]) -> None:
        values = {name: (value or "").lower() for name, value in attrs}
        names = f"{values.get('id', '')} {values.get('class', '')}"
        role = _role(tag, names, values.get("style", ""))
        self._separate(tag, role)
        if (tag == "hr" or _QUOTE_FOLLOWS.search(names)) and not self._roles[_Role.QUOTE]:
            self._end_line()
            self.lines.append(_RULE if tag == "hr" else _QUOTE_HEADER)
        if role is _Role.SIGNATURE and not self._roles[_Role.QUOTE]:
            self._end_line()
            self.lines.append("--")
        if tag not in _VOID:
            self._open.append((tag, role))
            self._tags[tag] += 1
            self._roles[role] += 1

    def handle_endtag(self, tag: str) -> None:
        while self._tags[tag]:
            closed, role = self._open.pop()
            self._separate(closed, role)
            if role is _Role.SIGNATURE:
                # Like a quote, its end frees what follows from the signature.
                self._separate(closed, _Role.QUOTE)
            self._tags[closed] -= 1
            self._roles[role] -= 1
            if closed == tag:
                return

    def handle_data(self, data: str) -> None:
        if self._roles[_Role.UNREAD]:
            return
        first, *others = data.split("\n") if self._roles[_Role.PREFORMATTED] else [data]
        self._pieces.append(first)
        for line in others:
            self._end_line(keep_blank=True)
            self._pieces.append(line)

    def _separate(self, tag: str, role: _Role) -> None:
        if role is _Role.QUOTE:
            self._end_line()
            self.lines += ["", ">", ""]
        elif tag in _BLOCKS or tag == "br":
            self._end_line(keep_blank=tag in ("br", "p"))
        elif tag in ("td", "th", "img", "sup", "sub") or role is _Role.UNREAD:
            self._pieces.append(" ")

    def _end_line(self, *, keep_blank: bool = False) -> None:
        line = " ".join("".join(self._pieces).split())
        self._pieces.clear()
        if line or keep_blank:
            self.lines.append(f"> {line}" if self._roles[_Role.QUOTE] else line)
