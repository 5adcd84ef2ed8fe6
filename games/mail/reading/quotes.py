"""Cuts quotes and their headers out of a body."""

import re

from games.mail.reading.folding import fold
from games.mail.reading.markers import QUOTE_GAP, REPLY_MARKERS, SIGNATURE_DELIMITER

MAX_LINES = 2_000
MAX_LINE_CHARS = 500
_ATTRIBUTION_LINES = 4

_MARKERS = [fold(marker) for marker in REPLY_MARKERS.values()]
_RULE = re.compile(r"[-_=]{5,}")
_LABELLED = re.compile(r"\W?[^\W\d][^:\d]{0,20}:.*(\w@\w|take 6|toma 6)")
_GLUED_SEPARATOR = re.compile(r"(?<!-)(-{4,} ?[^\W\d][\w ]{5,40} ?-{4,})")
_SEPARATOR = re.compile(
    r"-{2,} ?\w[\w ]{5,40} ?-{2,}"
    r"|(begin forwarded message|inicio del mensaje reenviado|original message|mensaje original):?"
)
_FIELD = re.compile(
    fold(
        r"\*?(from|sent|date|to|cc|subject|reply-to|de|enviado(?: el)?|fecha|para|asunto"
        r"|von|gesendet|datum|an|betreff|envoyé|à|objet|da|inviato|data|oggetto|risposta"
        r"|enviada em|assunto|van|verzonden|aan|onderwerp|från|fra|skickat|sendt|till|til|od|do"
        r"|от|отправлено|дата|кому|тема|发件人|发送时间|收件人|主题|差出人|送信日時|宛先|件名) ?:"
    )
)
_WROTE = re.compile(
    r"\b(wrote|writes|escribio|escrit|escriure|escreveu|ecrit|schrieb|schreef|geschreven|scritto"
    r"|skrev|napisał|kirjoitti|написала?|пишет)\b|写道"
)
_OPENER = re.compile(r"(on|el|le|am|op|il|em|den) (\w+\.?,? ){0,2}\d")
_DATE_OR_TIME = re.compile(r"\b(19|20)\d\d\b|\d:\d\d|\d[./-]\d\d?[./-]\d")
_ADDRESS = re.compile(r"\w@\w")


def new_text(body: str) -> str:
    """The lines that the sender wrote, with `QUOTE_GAP` where a quote stood between them."""
    lines = [part.rstrip() for line in body.splitlines()[:MAX_LINES] for part in _unglued(line)]
    folded = [fold(line[:MAX_LINE_CHARS]) for line in lines]
    end = _start_of_unmarked_quote(folded)
    quoted = _quoted_lines(folded[:end])
    kept: list[str] = []
    for index in range(end):
        if index in quoted:
            if kept and kept[-1] != QUOTE_GAP:
                kept.append(QUOTE_GAP)
        elif folded[index] or (kept and kept[-1] not in ("", QUOTE_GAP)):
            kept.append(lines[index].strip())
    while kept and (kept[-1] in ("", QUOTE_GAP) or SIGNATURE_DELIMITER.fullmatch(kept[-1])):
        kept.pop()
    return "\n".join(kept)


def _unglued(line: str) -> list[str]:
    """Some phones put the answer, the separator and the quoted header on one line."""
    if _is_marked(line.lstrip()):
        return [line]
    return list(filter(None, _GLUED_SEPARATOR.split(line, maxsplit=1))) or [line]


def _is_marked(line: str) -> bool:
    return line.startswith((">", "|"))


def _next_written(lines: list[str], index: int) -> str:
    return next(filter(None, lines[index + 1 : index + 8]), "")


def _start_of_unmarked_quote(lines: list[str]) -> int:
    """Nothing shows where such a quote ends, so it runs to the end of the mail."""
    for index, line in enumerate(lines):
        if not line or _is_marked(line):
            continue
        following = _next_written(lines, index)
        if _is_marked(following) and not _has_marker(line):
            continue
        if _SEPARATOR.fullmatch(line) or (_FIELD.match(line) and _FIELD.match(following)):
            return index
        # A rule may just as well stand above a signature, or below a banner.
        if _RULE.fullmatch(line) and _LABELLED.match(following):
            return index
        if _has_marker(line) or (not _has_marker(following) and _has_marker(f"{line} {following}")):
            return index
        start = _attribution_start(lines, index)
        if start is not None and _is_surely_attribution(" ".join(lines[start : index + 1])):
            return start
    return len(lines)


def _has_marker(line: str) -> bool:
    return any(marker in line for marker in _MARKERS)


def _is_surely_attribution(text: str) -> bool:
    return bool(_WROTE.search(text) or _DATE_OR_TIME.search(text))


def _attribution_start(lines: list[str], last: int) -> int | None:
    """The first line of an "On Monday, Ana wrote:" that ends at `last`, however it is wrapped."""
    if not lines[last].endswith((":", "wrote", "wrote...", "wrote ----")):
        return None
    start = None
    for index in range(last, max(last - _ATTRIBUTION_LINES, -1), -1):
        line = lines[index]
        if not line or (index < last and _is_marked(line)):
            break
        if _OPENER.match(line) and _is_surely_attribution(" ".join(lines[index : last + 1])):
            return index
        if _WROTE.search(line) or _DATE_OR_TIME.search(line) or _ADDRESS.search(line):
            start = index
    return start


def _quoted_lines(lines: list[str]) -> set[int]:
    quoted = set()
    for index, line in enumerate(lines):
        if _is_marked(line) or _is_wrapped_off_a_quote(lines, index):
            quoted.add(index)
        # An address can be wrapped so that its closing ">" starts a line and looks quoted.
        ends_header = not _is_marked(line) or line in (">:", "> wrote:", "> escribio:")
        if line and ends_header and _is_marked(_next_written(lines, index)):
            start = _attribution_start(lines, index)
            if start is not None:
                quoted.update(range(start, index + 1))
    return quoted


def _is_wrapped_off_a_quote(lines: list[str], index: int) -> bool:
    """Some programs wrap a long quoted line and leave its tail without a mark."""
    if index == 0 or not lines[index] or not _is_marked(above := lines[index - 1]):
        return False
    if index + 1 < len(lines) and _is_marked(lines[index + 1]):
        return len(above) + len(lines[index].split()[0]) >= 45
    return 60 <= len(above) <= 80 and not above.endswith((".", "?", "!")) and "://" not in above
